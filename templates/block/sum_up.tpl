@-- block/scan for sums of unsigned T over the whole block, which is quicker where a warp adds in one step.
@local op = use("thread/sum", { T = T })
@local total = target.warp_totals and BLOCK % target.warp == 0 and use("warp/total", { kind = "sum", T = T })
@local scan = total and use("warp/scan", { op = op }) or use("block/scan", { op = op, BLOCK = BLOCK })
@if total then
    typedef struct {
        $T part[$BLOCK / WARP];
    } ${self}_shared;
@else
    typedef ${scan}_shared ${self}_shared;
@end

// Gives the sum of all threads' x and, if asked, of those before this one. Put a barrier before the next use of s.
DEVICE $T $self(SHARED ${self}_shared *s, $T x, $T *before)
{
@if total then
        const u32 lane = (u32)thread_index() % WARP, warp = (u32)thread_index() / WARP;
        const $T through = before ? $scan(x, WARP) : $total(x);
        if (lane == WARP - 1)
            s->part[warp] = through;
        sync_block();
        const $T part = lane < $BLOCK / WARP ? s->part[lane] : 0;
        if (before)
            *before = $total(lane < warp ? part : 0) + through - x;
        return $total(part);
@else
        $T earlier;
        x = $scan(s, x, $BLOCK, &earlier);
        if (before)
            *before = thread_index() ? earlier : 0;
        return x;
@end
}
