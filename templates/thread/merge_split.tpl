@-- Searches the `keys` (a thread/either) for where a merge by `order` stands. Each round tries several places at once:
@-- one for each lane if `by_warp`, or else three in one thread. The first rounds try only multiples of UNIT, so searches
@-- for multiples of UNIT share their loads.
@local RADIX = by_warp and 32 or 4
@if by_warp then need("votes") end
// Whether the first `place` items of the merge include `taken` of the first array. Needs low < high.
DEVICE bool ${self}_takes(i64 place, i64 taken, i64 low, i64 high)
{
    const i64 i = most(low + 1, least(taken, high));
    const bool less = ${order}_before($keys(true, 0, place - i, 0), $keys(false, i - 1, 0, 0));
    return (taken <= low) | ((taken <= high) & !less);
}

// Gives how many of the merge's first `place` items are among the n of the first array, and not the m of the second.
// The answer is possible even if they are not sorted.${by_warp and " The whole warp calls it." or ""}
DEVICE i64 $self(i64 place, i64 n, i64 m)
{
    const i64 low = most(0, place - m), high = least(place, n);
    if (low == high)
        return low;
    i64 taken = 0, range = $UNIT;
    ROLLED while (range <= high)
        range *= $RADIX;
    ROLLED while (range > 1) {
        range = div_up(range, $RADIX);
@if by_warp then
            const u32 k = (u32)thread_index() % WARP + 1;
            taken += range * count_lanes(vote(k < $RADIX && ${self}_takes(place, taken + k * range, low, high)));
@else
            int steps = 0;
            UNROLLED for (int k = 1; k < $RADIX; k++)
                steps += ${self}_takes(place, taken + k * range, low, high);
            taken += range * steps;
@end
    }
    return taken;
}
