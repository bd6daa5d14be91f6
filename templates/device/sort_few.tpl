@-- Sorts each `chunk` of up to MOST keys, within their segments, by counting the keys that go before each one. That is
@-- quadratic work, but all multiprocessors share it, and it takes the same time on any keys. A block places `each` of them.
@local K, V, O = order.T, shape.V, order.O
@local count_before = use("block/count_before", { order = order })
@local LOADS = (MOST + BLOCK - 1) // BLOCK
typedef struct {
    $O ordinal[${LOADS * BLOCK}] __attribute__((aligned(16)));
    ${span}_t span[$BLOCK];
    u32 before[$BLOCK];
@if guard then
        ${guard}_shared guard;
@end
} ${self}_shared;
@local list = concat({ arrays, span.bundle, "i64 chunk", "i64 each", "i64 numbered" }, { guard and "u64 *guard_word" or nil },
@    check and { check, "i64 checked" } or {})
@self.kernel = kernel("few", BLOCK, list, function()
    // Both are powers of two.
    const int thread = thread_index(), slot = thread & ((int)each - 1), own = (int)block_index() * (int)each + slot;
    const int start = own & -(int)chunk, count = (int)least(bounds.total - start, chunk), at = own < start + count ? own : start;
    const $K key = arrays.from_keys[at];
    @if V then
        $V value = ${types.zero(V)};
        if (thread == slot${shape.numbers and " && !numbered" or ""})
            value = arrays.from_values[at];
    @end
    $K other[$LOADS];
    UNROLLED for (int k = 0; k < $LOADS; k++)
        other[k] = k * $BLOCK + thread < count ? arrays.from_keys[start + k * $BLOCK + thread] : key;
    @if check then
        $check(faults, bounds, checked, $BLOCK);
    @end
    if (thread == slot)
        s->span[slot] = $span(bounds, own), s->before[slot] = 0;
    UNROLLED for (int k = 0; k < $LOADS; k++)
        if (k * $BLOCK < count)
            s->ordinal[k * $BLOCK + thread] = ${order.of("other[k]")};
    @if guard then
        ${guard}_open(&s->guard);
    @end
    sync_block();

    const ${span}_t segment = s->span[slot];
    const int begin = segment.begin > start ? segment.begin : start, end = own < segment.end ? (int)least(segment.end, start + count) : start;
    const int shift = highest_bit((u32)each);
    $count_before(s->before + slot, s->ordinal, ${order.of("key")}, own - start, begin - start, end - start, thread >> shift, $BLOCK >> shift);
    sync_block();
    int place = own;
    if (thread == slot && own < end) {
        place = begin + (int)s->before[slot];
        arrays.to_keys[place] = key;
    @if V then
            arrays.to_values[place] = ${shape.numbers and ("numbered ? (%s)(own - segment.begin) : "):format(V.name) or ""}value;
    @end
    }
    @if guard then
        $guard(&s->guard, guard_word, arrays, bounds.total, (int)numbered, own, place);
    @end
    (void)numbered;
@end, { shared = { type = self.name .. "_shared", bytes = LOADS * BLOCK * O.size + 12 * BLOCK + 16 } })
