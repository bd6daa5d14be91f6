@-- Sorts up to MOST keys, not in place, by counting the keys that go before each one. That is quadratic work, but all
@-- multiprocessors share it, and it takes the same time on any keys. A block places a warp's worth of them.
@local K, V, O, BLOCK, MOST = order.T, shape.V, order.O, 512, shape.tuning.compare_all
@local segment = segments and use("thread/segment_bounds", { segments = segments })
@local count_before = use("block/count_before", { O = O, BLOCK = BLOCK })
typedef struct {
    $O ordinal[${(MOST + 31) // 32 * 32}] __attribute__((aligned(16)));
    u32 before[WARP], span[WARP]; // a span is a segment's begin, and above it its end
} ${self}_shared;
@self.kernel = kernel("few", BLOCK, { arrays, segment and segment.bundle or "i64 total", "i64 numbered" }, function()
    const int count = (int)${segment and "bounds.total" or "total"}, thread = thread_index(), lane = (int)((u32)thread % WARP);
    const int first = (int)block_index() * WARP, own = first + lane, at = own < count ? own : 0;
    const $K key = arrays.from_keys[at];
    @if V then
        const $V value = ${shape.numbers and "numbered ? 0 : " or ""}arrays.from_values[at];
    @end
    if (thread < WARP)
        s->before[thread] = s->span[thread] = 0;
    $K other[${(MOST + BLOCK - 1) // BLOCK}];
    UNROLLED for (int k = 0; k * $BLOCK < $MOST; k++)
        other[k] = arrays.from_keys[k * $BLOCK + thread < count ? k * $BLOCK + thread : 0];
    @if segment and not segment.rows then
        sync_block();
        UNROLLED_BY_4 for (int index = thread; index < bounds.segments; index += $BLOCK) {
            const int begin = (int)$segment(bounds, index), end = (int)$segment(bounds, index + 1);
            ROLLED for (int i = begin > first ? begin : first; i < end && i < first + WARP; i++)
                max_shared(s->span + (i - first), (u32)end << 16 | (u32)begin);
        }
    @end
    UNROLLED for (int k = 0; k * $BLOCK < $MOST; k++)
        if (k * $BLOCK + thread < $MOST)
            s->ordinal[k * $BLOCK + thread] = $order(other[k]);
    sync_block();

    @if not segment then
        const int begin = 0, end = count;
    @elseif segment.rows then
        const int begin = at - at % (int)bounds.row_items, end = (int)least(begin + bounds.row_items, count);
    @else
        const int begin = (int)(s->span[lane] & 0xffff), end = (int)(s->span[lane] >> 16);
    @end
    $count_before(s->before + lane, s->ordinal, count, $order(key), own, begin, end);
    sync_block();
    if (thread < WARP && own < count && own < end) {
        const int place = begin + (int)s->before[lane];
        arrays.to_keys[place] = key;
    @if V then
            arrays.to_values[place] = ${shape.numbers and ("numbered ? (%s)(own - begin) : "):format(V.name) or ""}value;
    @end
    }
    (void)numbered;
@end, { shared = { type = self.name .. "_shared", bytes = (MOST + 32) * O.size + 512 } })
