@-- Finds an item by its rank in a histogram of BINS bins. T holds any count. `counts` declares the parameters that
@-- the histogram comes in, and `count` is the expression for its bin b.
@local scan, EACH = use("block/scan", { op = use("thread/sum", { T = T }), BLOCK = BLOCK }), (BINS + BLOCK - 1) // BLOCK
@local sum = T.size == 4 and target.warp_totals and BLOCK % target.warp == 0 and use("warp/total", { kind = "sum", T = T })
@self.scan = scan
typedef struct {
    $T before, inside; // the items in earlier bins, and in this one
    u32 bin;
} ${self}_found;

typedef struct {
    ${scan}_shared scan;
    ${self}_found found;
} ${self}_shared;

// Gives the bin of the item that has `rank` others before it. Put a barrier before the next use of s.
DEVICE ${self}_found $self(SHARED ${self}_shared *s, $counts, $T rank)
{
    const int first = thread_index() * $EACH;
    $T total = 0, before;
    ${EACH <= 8 and "UNROLLED" or "ROLLED"} for (int b = first; b < first + $EACH; b++)
        total += ${BINS % BLOCK == 0 and count or ("b < %d ? %s : 0"):format(BINS, count)};
@if sum then
        // Only the warp that has the item scans.
        const u32 lane = (u32)thread_index() % WARP, warp = (u32)thread_index() / WARP, of_warp = $sum(total);
        if (lane == 0)
            s->scan.part[warp] = of_warp;
        sync_block();
        before = $sum(lane < warp ? s->scan.part[lane] : 0);
        if (rank - before < of_warp)
            before += ${use("warp/scan", { op = use("thread/sum", { T = T }) })}(total, WARP) - total;
@else
        $scan(&s->scan, total, $BLOCK, &before);
        before = thread_index() ? before : 0;
@end
    if (rank - before < total) {
        int b = first;
@if EACH > 1 then
            ROLLED for (; rank - before >= $count; b++)
                before += $count;
@end
        const ${self}_found found = {before, ${EACH > 1 and count or "total"}, (u32)b};
        s->found = found;
    }
    sync_block();
    return s->found;
}
