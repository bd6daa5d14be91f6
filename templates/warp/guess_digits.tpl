@-- Counts a warp's digits by plain atomics, and checks that lanes with the same digit were served in order. Hardware
@-- tends to, but nothing promises it. Above the count, each lane adds a weight, and a later lane's is lower. So if all
@-- who were served after a lane weigh no more than it does, they are all later lanes. Weights grow like Fibonacci's
@-- numbers, so that any three lanes in order pass, and twice the greatest still fits.
@local weights = { 0, 1, 2, 3, 4 }
@while #weights < 32 do weights[#weights + 1] = weights[#weights] + weights[#weights - 1] end
@self.COUNT_BITS = 10
@need("votes") need("counters") need("fresh_index")
CONSTANT u32 ${self}_weight[32] = {${join(weights, function(_, index) return ("%d"):format(weights[33 - index]) end)}};

// As warp/count_digits, if it gives 1. Only the counters' lowest ${self.COUNT_BITS} bits count.
DEVICE int $self(SHARED u32 *counter, u32 *digit)
{
    const u32 own = ${self}_weight[(u32)fresh_thread_index() % 32] << ${self.COUNT_BITS} | 1;
    u32 heaviest = 0;
    UNROLLED for (int k = 0; k < $ITEMS; k++) {
        const u32 before = add_shared(counter + digit[k], own);
        sync_warp();
        const u32 later = counter[digit[k]] - before - own;
        sync_warp();
        heaviest = later > heaviest ? later : heaviest;
        digit[k] = low_halves(digit[k], before & ${(1 << self.COUNT_BITS) - 1});
    }
    return !vote(heaviest >> ${self.COUNT_BITS} > own >> ${self.COUNT_BITS});
}
