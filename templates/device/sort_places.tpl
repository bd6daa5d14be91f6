@-- Merges the sorted chunks of each segment. A thread finds its item's place by searching all the other chunks.
@local K, V, BATCH, pick = order.T, shape.V, 8, use("thread/pick", { T = order.T })
// How many items of some chunks go before a key. The chunks count from `first`, without the key's `own`.
DEVICE int ${self}_before(GLOBAL const $K *keys, $K key, ${span}_t segment, int shift, int first, int own)
{
    int at[$BATCH], last[$BATCH], sum = 0;
    UNROLLED for (int k = 0; k < $BATCH; k++) {
        const int chunk = first + k + (first + k >= own);
        at[k] = chunk << shift > segment.begin ? chunk << shift : segment.begin;
        last[k] = ((chunk + 1) << shift < segment.end ? (chunk + 1) << shift : segment.end) - 1;
        sum -= at[k] <= last[k] ? at[k] : last[k] + 1;
    }
    // An equal key goes first if its chunk does.
@if not order.compares then
        const ${order.O} ordinal = $order(key);
@end
    ROLLED for (int step = 1 << shift; step; step /= 2) {
        UNROLLED for (int k = 0; k < $BATCH; k++) {
            const $K other = keys[(u32)(at[k] + step - 1 < last[k] ? at[k] + step - 1 : last[k])];
            const bool earlier = first + k < own;
@if order.compares then
                if ((bool)${order}_before($pick(earlier, key, other), $pick(earlier, other, key)) != earlier)
@else
                if (($order(other) < ordinal) | (earlier & ($order(other) == ordinal)))
@end
                at[k] += step;
        }
    }
    UNROLLED for (int k = 0; k < $BATCH; k++)
        sum += at[k] <= last[k] ? at[k] : last[k] + 1;
    return sum;
}
@local list = concat({ arrays, span.bundle, "i64 chunk" }, { guard and "u64 *guard_word" or nil })
@self.kernel = kernel("places", BLOCK, list, function()
    const int own = (int)block_index() * $BLOCK + thread_index(), shift = highest_bit((u32)chunk);
    const ${span}_t segment = $span(bounds, own);
    @if guard then
        ${guard}_open(s);
        sync_block();
    @end
    int place = own;
    if (own < segment.end) {
        const $K key = arrays.from_keys[own];
    @if V then
            const $V value = arrays.from_values[own];
    @end
        if (segment.begin >> shift < own >> shift)
            place = segment.begin + (own & ((int)chunk - 1));
        ROLLED for (int first = segment.begin >> shift; first < (segment.end - 1) >> shift; first += $BATCH)
            place += ${self}_before(arrays.from_keys, key, segment, shift, first, own >> shift);
        arrays.to_keys[place] = key;
    @if V then
            arrays.to_values[place] = value;
    @end
    }
    @if guard then
        $guard(s, guard_word, arrays, bounds.total, 0, own, place);
    @end
@end, { shared = guard and { type = guard.name .. "_shared", bytes = 8 } or nil })
