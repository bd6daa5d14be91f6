@-- Votes on each bit find the lanes with the same digit, and the last of them adds them all to its counter.
@local BATCHES = (ITEMS + 5) // 6
@local BATCH, union = (ITEMS + BATCHES - 1) // BATCHES, use("warp/total", { kind = "union", T = types.u32 })
@need("votes") need("shuffle") need("counters") need("bits") need("fresh_index")
// Puts above each digit how many like it came before: in earlier items, then in earlier lanes. The counters are the 16
// bits of their words from `half_word` on. The lane's `spare` one takes what a branch would skip.
DEVICE void $self(SHARED u32 *counter, int half_word, u32 spare, u32 *digit)
{
    const int lane = (int)((u32)fresh_thread_index() % WARP);
    const lanes earlier = ((lanes)1 << lane) - 1;
    u32 ones = 0, zeros = 0;
    UNROLLED for (int k = 0; k < $ITEMS; k++)
        ones |= digit[k], zeros |= ~digit[k];
    // Four bits at a time, and only where the warp's digits differ.
    const u32 mixed = $union(ones) & $union(zeros);
    const int lowest = mixed ? highest_bit(mixed & (0 - mixed)) : 0;
    // The digits rotate through the batch, which keeps the code short and them in registers.
    u32 ring[${BATCH * BATCHES}];
    UNROLLED for (int k = 0; k < ${BATCH * BATCHES}; k++)
        ring[k] = k < $ITEMS ? digit[k] : 0;
    ROLLED for (int first = 0; first < $ITEMS; first += $BATCH) {
        lanes peers[$BATCH];
        u32 counted[$BATCH];
        UNROLLED for (int k = 0; k < $BATCH; k++)
            peers[k] = ~(lanes)0;
        ROLLED for (int shift = lowest; mixed >> shift; shift += 4) {
            UNROLLED for (int k = 0; k < $BATCH; k++) {
                const u32 x = ring[k] >> shift;
                peers[k] &= lanes_alike(x, 1) & lanes_alike(x, 2) & lanes_alike(x, 4) & lanes_alike(x, 8);
            }
        }
        UNROLLED for (int k = 0; k < $BATCH; k++) {
            const int last = last_lane(peers[k]), adds = lane == last && (${BATCH * BATCHES - BATCH} + k < $ITEMS || first + k < $ITEMS);
            const u32 ahead = (u32)count_lanes(peers[k] & earlier);
            const u32 before = add_shared(counter + (adds ? ring[k] : spare), (ahead + 1) << half_word);
            counted[k] = low_halves(ring[k], (shuffle_word(before, last) >> half_word) + ahead);
        }
        UNROLLED for (int k = 0; k < ${BATCH * BATCHES}; k++)
            ring[k] = k < ${BATCH * BATCHES - BATCH} ? ring[(k + $BATCH) % ${BATCH * BATCHES}] : counted[k % $BATCH];
    }
    UNROLLED for (int k = 0; k < $ITEMS; k++)
        digit[k] = ring[k];
}
