@local T = op.T
@local shuffle = use("warp/shuffle", { T = T })
// Gives each of the first `count` lanes the combination of its x with those before. The whole warp calls it.
DEVICE $T $self($T x, int count)
{
    const int lane = thread_index() % WARP;
    ROLLED for (int distance = 1; distance < WARP; distance *= 2) {
        const $T earlier = $shuffle(x, lane < distance ? lane : lane - distance);
        if (lane >= distance && lane < count)
            x = $op(earlier, x);
    }
    return x;
}
