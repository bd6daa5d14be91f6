@-- Sorts keys of 1 or 2 bytes by an exact `order`: it counts each pattern of bits, and fills the output from the counts.
@-- The ordinals come in groups of 256, so that no block needs to scan more counts than that. The keys are `counted`
@-- as by thread/counted.
@local T, tuning = order.T, tune("counting_sort", order.T.size)
@local U, BINS, GROUP = T.size == 1 and types.u8 or types.u16, 1 << 8 * T.size, 256
@local BLOCK, GROUPS = math.min(tuning.block, GROUP), BINS // GROUP
@local PER_THREAD = (GROUP + BLOCK - 1) // BLOCK
@local scan = use("block/scan", { op = use("thread/sum", { T = types.i64 }), BLOCK = BLOCK })
@local tally = use("device/tally", { U = U, tuning = tuning, counted = counted })
@local fill = use("block/fill_runs", { U = U, RUNS = GROUP, BLOCK = BLOCK })
@self.above = tuning.count_above
typedef struct {
    ${scan}_shared scan;
    ${fill}_shared runs;
    i64 start, end; // of the block's group in the output
    int group;
} ${self}_shared;

DEVICE $U ${self}_pattern(u32 ordinal)
{
    union { $T key; $U bits; } both = {${order}_key(ordinal)};
    return both.bits;
}

// Gives the sum of the earlier threads' counts.
DEVICE i64 ${self}_before(SHARED ${scan}_shared *s, const i64 *count)
{
    i64 sum = 0, before;
    for (int k = 0; k < $PER_THREAD; k++)
        sum += count[k];
    $scan(s, sum, $BLOCK, &before);
    return thread_index() > 0 ? before : 0;
}
@-- Each block finds where the ordinals of a group end within it, adds the ends from earlier portions of the input, and
@-- zeroes the counts for their next use.
@local list = { "u32 *counts", "i64 *ends", "i64 *totals", "i64 earlier" }
@local sum = kernel("sum_counts", BLOCK, list, function()
    BLOCK_SHARED ${scan}_shared s;
    const int own = thread_index() * $PER_THREAD, first = (int)block_index() * $GROUP + own;
    i64 count[$PER_THREAD];
    for (int k = 0; k < $PER_THREAD; k++)
        count[k] = own + k < $GROUP ? counts[${self}_pattern(first + k)] : 0;
    i64 end = ${self}_before(&s, count);
    for (int k = 0; k < $PER_THREAD && own + k < $GROUP; k++) {
        counts[${self}_pattern(first + k)] = 0;
        end += count[k];
        const i64 all = end + (earlier ? ends[first + k] : 0);
        ends[first + k] = all;
        if (own + k == ${GROUP - 1})
            totals[block_index()] = all;
    }
@end)
@list = { U.name .. " *sorted", "const i64 *ends", "const i64 *totals", "i64 shift" }
@list = concat(list, counted.any and { counted, "i64 n" } or {})
@local write = kernel("fill", BLOCK, list, function()
    // The output is cut at each multiple of 2^shift and each group's end, and a block takes one piece.
    BLOCK_SHARED ${self}_shared s;
    @if counted.any then
        if (block_index() >= $GROUPS + (${counted.cut("n")} >> shift))
            return;
    @end
    const int own = thread_index() * $PER_THREAD;
    i64 total[$PER_THREAD];
    for (int k = 0; k < $PER_THREAD; k++)
        total[k] = own + k < $GROUPS ? totals[own + k] : 0;
    i64 start = ${GROUPS > 1 and self.name .. "_before(&s.scan, total)" or 0};
    for (int k = 0; k < $PER_THREAD && own + k < $GROUPS; start += total[k++]) {
        const i64 tile = block_index() - (own + k);
        if (tile >= start >> shift && tile <= (start + total[k]) >> shift)
            s.group = own + k, s.start = start, s.end = start + total[k];
    }
    sync_block();

    const i64 tile = block_index() - s.group, first = most(s.start, tile << shift);
    const int count = (int)(least(s.end, (tile + 1) << shift) - first);
    ROLLED for (int k = thread_index(); k < $GROUP; k += $BLOCK) {
        s.runs.end[k] = (int)most(0, least(s.start + ends[s.group * $GROUP + k] - first, count));
        s.runs.item[k] = ${self}_pattern(s.group * $GROUP + k);
    }
    sync_block();
    $fill(&s.runs, sorted + first, count);
@end)
@local counts = state(4 * BINS)
@-- `call` has host-logic expressions for the buffers `keys` and `sorted`, which may be the same, and the name `n` of their count.
@function self.host(call)
    @local n = call.n
    if ($n > 0) {
        buffer ends = scratch(${8 * BINS}), totals = scratch(${8 * GROUPS});
        @tally.reserve(n)
        // The counters have 32 bits, so a long input is counted in portions.
        for (i64 counted = 0; counted < $n; counted += ${tuning.portion}) {
            i64 portion = least($n - counted, ${tuning.portion});
            @tally.host(("at(%s, counted * %d)"):format(call.keys, T.size), "portion", counts, "counted")
            launch($sum, $GROUPS, $counts, ends, totals, counted);
        }
        // The pieces grow until they all run at once or hide a block's start, and then only to keep the grid small.
        i64 piece_shift = ${tuning.piece_bits + 1 - T.size};
        for (i64 step = 0; step < 18; step += 1) {
            if (($n >> piece_shift) > (step < 4 ? 6 * processors() : 1048576))
                piece_shift += 1;
        }
        launch($write, $GROUPS + ($n >> piece_shift), ${call.sorted}, ends, totals, piece_shift${counted.any and counted.arguments .. ", " .. n or ""});
    }
@end
