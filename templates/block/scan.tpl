@local T = op.T
@local PARTS = target.shuffles and ("(%d + WARP - 1) / WARP"):format(BLOCK) or BLOCK
typedef struct {
    $T part[$PARTS];
} ${self}_shared;

// Combines the x of the first `count` threads, at least one, in order. All threads get the total, and those among the
// first `count`, thread 0 apart, the combination of the ones before them. Put a barrier before the next use of s.
DEVICE $T $self(SHARED ${self}_shared *s, $T x, int count, $T *before)
{
@if BLOCK == 1 then
        (void)s, (void)count;
        return *before = x;
@elseif target.shuffles then
    @local warp_scan, shuffle = use("warp/scan", { op = op }), use("warp/shuffle", { T = T })
        const int thread = thread_index(), lane = thread % WARP, warp = thread / WARP;
        x = $warp_scan(x, count - warp * WARP);
        if (thread < count && (lane == WARP - 1 || thread == count - 1))
            s->part[warp] = x;
        x = $shuffle(x, lane ? lane - 1 : 0);
        sync_block();

        $T total = s->part[0], earlier = total;
        ROLLED for (int k = 1; k * WARP < count; k++) {
            if (k == warp)
                earlier = total;
            total = $op(total, s->part[k]);
        }
        *before = warp == 0 || thread >= count ? x : lane == 0 ? earlier : $op(earlier, x);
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
        *before = s->part[thread ? thread - 1 : 0];
        return s->part[count - 1];
@end
}
