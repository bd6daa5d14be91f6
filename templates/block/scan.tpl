@local T, prefixes = op.T, not parameters.total_only
@local leader = parameters.leader
@local PARTS = target.shuffles and ("(%d + WARP - 1) / WARP"):format(BLOCK) or BLOCK
typedef struct {
    $T part[$PARTS];
} ${self}_shared;

// Combines the x of the first `count` threads, at least one, in order, and gives ${leader and "thread 0" or "all threads"} the total.
@if prefixes then
    // Each of those threads but the first also gets the combination of the ones before it.
@end
// Put a barrier before the next use of s.
DEVICE $T $self(SHARED ${self}_shared *s, $T x, int count${prefixes and ", " .. T.name .. " *before" or ""})
{
@if BLOCK == 1 then
        (void)s, (void)count;
        return ${prefixes and "*before = " or ""}x;
@elseif target.shuffles then
    @local warp_scan = use("warp/scan", { op = op })
        const int thread = thread_index(), lane = (u32)thread % WARP, warp = (u32)thread / WARP;
        ${prefixes and "" or "if (warp * WARP < count) "}x = $warp_scan(x, count - warp * WARP);
        if (thread < count && (lane == WARP - 1 || thread == count - 1))
            s->part[warp] = x;
        sync_block();
    @if leader then
            if (thread > 0)
                return x;
    @end

        $T total = s->part[0]${prefixes and ", earlier = total" or ""};
        ${warp_scan.loop} for (int k = 1; ${warp_scan.loop == "ROLLED" and "k * WARP < count" or "k < " .. PARTS}; k++) {
    @if prefixes then
                if (k == warp)
                    earlier = total;
    @end
            ${warp_scan.loop == "ROLLED" and "" or "if (k * WARP < count) "}total = $op(total, s->part[k]);
        }
    @if prefixes then
            x = ${use("warp/shuffle", { T = T })}(x, lane ? lane - 1 : 0);
            *before = warp == 0 || thread >= count ? x : lane == 0 ? earlier : $op(earlier, x);
    @end
        return total;
@else
        const int thread = thread_index();
        s->part[thread] = x;
        sync_block();
        ROLLED for (int distance = 1; distance < $BLOCK; distance *= 2) {
            if (thread >= distance && thread < count)
                x = $op(s->part[thread - distance], x);
            sync_block();
            s->part[thread] = x;
            sync_block();
        }
    @if prefixes then
            *before = s->part[thread ? thread - 1 : 0];
    @end
        return s->part[count - 1];
@end
}
