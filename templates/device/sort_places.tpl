@-- Merges the sorted chunks of each segment. A thread finds its item's place by searching all the other chunks, which its
@-- block brings into shared memory, ROOM keys at a time.
@local K, V, O, BATCH, LOADS = order.T, shape.V, order.O, 4, 8
@local pick = order.compares and use("thread/pick", { T = K })
typedef struct {
    $O ordinal[$ROOM];
    int begin, end;
@if guard then
        ${guard}_shared guard;
@end
} ${self}_shared;

// How many ordinals from `begin` to `end` go before x, in the chunks from `first` on but its `own`. Equal ones do if their
// chunk does. Places are counted in bytes, and stand before the next ordinal.
DEVICE int ${self}_before(SHARED const $O *ordinal, $O x, int begin, int end, int chunk, int first, int own)
{
    const int size = sizeof($O);
    int at[$BATCH], last[$BATCH], sum = 0;
    UNROLLED for (int k = 0; k < $BATCH; k++) {
        const int start = first + k * chunk;
        last[k] = ((start + chunk < end ? start + chunk : end) - 1) * size;
        at[k] = start == own || start >= end ? last[k] : ((start > begin ? start : begin) - 1) * size;
        sum -= at[k];
@if not order.compares then
            at[k] = start < own && x + 1 == 0 ? last[k] : at[k];
@end
    }
    ROLLED for (int step = (end - begin < chunk ? 1 << highest_bit((u32)(end - begin)) : chunk) * size; step >= size; step /= 2) {
        UNROLLED for (int k = 0; k < $BATCH; k++) {
            const int next = at[k] + step < last[k] ? at[k] + step : last[k];
            const $O other = *(SHARED const $O *)((SHARED const char *)ordinal + next);
            const bool earlier = first + k * chunk < own;
@if order.compares then
                const bool less = ${order}_before($pick(earlier, x, other), $pick(earlier, other, x));
                at[k] = less != earlier ? next : at[k];
@else
                at[k] = other < x + earlier ? next : at[k];
@end
        }
    }
    UNROLLED for (int k = 0; k < $BATCH; k++)
        sum += at[k];
    return (int)((u32)sum / size);
}
@local list = concat({ arrays, span.bundle, "i64 chunk" }, { guard and "u64 *guard_word" or nil })
@self.kernel = kernel("places", BLOCK, list, function()
    const int thread = thread_index(), own = (int)block_index() * $BLOCK + thread, items = (int)bounds.total, mask = -(int)chunk;
    const $K key = arrays.from_keys[own < items ? own : 0];
    @if V then
        const $V value = arrays.from_values[own < items ? own : 0];
    @end
    const ${span}_t segment = $span(bounds, own);
    if (thread == 0)
        s->begin = segment.begin & mask;
    if (thread == ${BLOCK - 1})
        s->end = segment.end < items ? segment.end : items;
    @if guard then
        ${guard}_open(&s->guard);
    @end
    sync_block();

    int place = segment.begin < (own & mask) ? segment.begin + (own & ~mask) : own;
    ROLLED for (int start = s->begin; start < s->end && s->end - s->begin > chunk; start += $ROOM) {
        const int count = s->end - start < $ROOM ? s->end - start : $ROOM;
        ROLLED for (int first = thread; first < count; first += ${LOADS * BLOCK}) {
            $K other[$LOADS];
            UNROLLED for (int k = 0; k < $LOADS; k++)
                other[k] = first + k * $BLOCK < count ? arrays.from_keys[start + first + k * $BLOCK] : key;
            UNROLLED for (int k = 0; k < $LOADS; k++)
                if (first + k * $BLOCK < count)
                    s->ordinal[first + k * $BLOCK] = ${order.of("other[k]")};
        }
        sync_block();
        const int begin = segment.begin > start ? segment.begin - start : 0, end = segment.end - start < count ? segment.end - start : count;
        ROLLED for (int first = begin & mask; begin < end && first < end; first += $BATCH * (int)chunk)
            place += ${self}_before(s->ordinal, ${order.of("key")}, begin, end, (int)chunk, first, (own & mask) - start);
        sync_block();
    }
    if (own < segment.end) {
        arrays.to_keys[place] = key;
    @if V then
            arrays.to_values[place] = value;
    @end
    }
    @if guard then
        $guard(&s->guard, guard_word, arrays, bounds.total, 0, own, place);
    @end
@end, { shared = { type = self.name .. "_shared", bytes = ROOM * O.size + 32 } })
