@local T = op.T
@-- Unrolling takes more time to compile than it saves on a single word, unless it `counts` a compaction's items, and too many registers for a large item.
@self.loop = (T.size > 4 or op.counts) and T.size <= 32 and "UNROLLED" or "ROLLED"
@local shuffle = use("warp/shuffle", { T = T })
// Gives each of the first `count` lanes the combination of its x with those before. The whole warp calls it.
DEVICE $T $self($T x, int count)
{
    const int lane = (u32)thread_index() % WARP;
    rejoin_warp();
    ${self.loop} for (int distance = 1; distance < WARP; distance *= 2) {
        const $T earlier = $shuffle(x, lane < distance ? lane : lane - distance);
        if (lane >= distance && lane < count)
            x = $op(earlier, x);
    }
    return x;
}
