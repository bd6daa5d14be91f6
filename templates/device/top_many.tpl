@-- Top-k for any k, by radix selection, with the winners in the order of their indices. One block takes a short segment
@-- through all passes. A long one takes a launch for each, and its slices add up their counts in scratch.
@need("counters")
@local O, BLOCK, RUN = order.O, tuning.block, runs.RUN
@local best = use("block/best_many", { runs = runs, order = order, BLOCK = BLOCK, winners = winners })
@local PASSES, BINS, LAST, SUMMARY = best.PASSES, best.BINS, best.LAST_BINS, best.SUMMARY
@local work = bundle("work", {
@    "u32 *counts", "i64 copies", "i64 sharers", best.name .. "_cut *cuts", "u32 *ranks", SUMMARY.name .. " *summaries",
@})
@local total = use("thread/column_sum", { PITCH = BINS })
@local find = use("block/find_bin", {
@    T = types.u64, BLOCK = BLOCK, BINS = BINS, counts = "GLOBAL const u32 *counts, int copies", count = total.name .. "(counts + b, copies)",
@})
typedef struct {
    ${best}_shared best;
    ${find}_shared find;
} ${self}_shared;

// A segment's counts of one pass. They come in copies, each for so few `sharers` that 32 bits hold its counts.
DEVICE GLOBAL u32 *${self}_counts(const $work work, ${slices}_segment one, int pass)
{
    return work.counts + (${slices.number("one")} * $PASSES + pass) * work.copies * $BINS;
}

DEVICE GLOBAL $SUMMARY *${self}_summaries(const $work work, ${slices}_segment one, i64 slot)
{
    // In a slice of one tile they would cost more time than they save.
    return one.each <= ${BLOCK * RUN} ? 0 : work.summaries + (u64)(one.begin + (slot - one.slot) * one.each) / $RUN + 2 * slot;
}

// Takes a slot's cut past a pass that all slices have counted. With offsets that go backwards the counts can be anything.
DEVICE ${best}_cut ${self}_advance(SHARED ${self}_shared *s, const $work work, ${slices}_segment one, i64 slot, int pass, i64 k)
{
    ${best}_cut cut = {0, (u64)least(k, one.length) - 1};
    if (pass > 0)
        cut = work.cuts[slot];
    if (pass >= 0) {
        const ${find}_found found = $find(&s->find, ${self}_counts(work, one, pass), (int)work.copies, cut.rank);
        cut.low += (u64)(found.bin % (pass < ${PASSES - 1} ? $BINS : $LAST)) << ${best}_shift(pass);
        cut.rank -= found.before;
    }
    return cut;
}

// Turns the last pass's counts into how many of the slice's keys come before each bin.
DEVICE void ${self}_rank(SHARED ${best}_shared *s, GLOBAL u32 *ranks)
{
@local EACH = (LAST + BLOCK - 1) // BLOCK
    const int first = thread_index() * $EACH, end = (int)least(first + $EACH, $LAST);
    u32 sum = 0, before;
    ROLLED for (int b = first; b < end; b++)
        sum += s->use.bins[b];
    sum = ${best.scan}(&s->find.scan, sum, &before);
    before += s->use.bins[$BINS];
    ROLLED for (int b = first; b < end; before += s->use.bins[b++])
        ranks[b] = before;
    if (thread_index() == 0)
        ranks[$LAST] = s->use.bins[$BINS] + sum;
}
@local wishes = { shared = { type = self.name .. "_shared", bytes = target.shared_bytes }, resident = tuning.blocks_per_processor }
@-- Unlike the verb clear, a kernel lets the next one launch early.
@local zero = kernel("zero", BLOCK, { "u32 *counts", "i64 words" }, function()
    ROLLED for (i64 word = block_index() * $BLOCK + thread_index(); word < words; word += block_count() * $BLOCK)
        counts[word] = 0;
@end)
@local tally = kernel("tally", BLOCK, { input, slices, work, "i64 k", "i64 pass" }, function()
    ROLLED for (i64 slot = block_index(); slot < slots; slot += block_count()) {
        const ${slices}_segment one = $slices(segments, n, ${slices}_owner(segments, slot));
        if (!${slices}_has(one, slot))
            continue;
        const i64 slice = slot - one.slot;
        const ${best}_cut cut = ${self}_advance(s, work, one, slot, (int)pass - 1, k);
        const ${runs}_range range = ${runs}_of_keys(inputs, one.begin + slice * one.each, ${slices}_items(one, slice));
        ${best}_tally(&s->best, inputs, range, ${self}_summaries(work, one, slot), (int)pass, ($O)cut.low);

        GLOBAL u32 *to = ${self}_counts(work, one, (int)pass) + slice / sharers * $BINS;
        ROLLED for (int b = thread_index(); b < $BINS; b += $BLOCK)
            if (s->best.use.bins[b])
                add_global(to + b, s->best.use.bins[b]);
        if (thread_index() == 0)
            cuts[slot] = cut;
        if (pass == ${PASSES - 1})
            ${self}_rank(&s->best, ranks + slot * ${LAST + 1});
        sync_block();
    }
@end, wishes)
@local gather = kernel("gather", BLOCK, { input, slices, work, winners, "i64 k", "i64 fillers" }, function()
    // After the slots, each segment has jobs that share out its unfilled places. The first also takes a short segment.
    ROLLED for (i64 job = block_index(); job < slots + m * fillers; job += block_count()) {
        const int of_slot = job < slots;
        const i64 filler = of_slot ? 0 : (job - slots) % fillers;
        const ${slices}_segment one = $slices(segments, n, of_slot ? ${slices}_owner(segments, job) : (job - slots) / fillers);
        const i64 filled = least(k, one.length), slice = of_slot ? job - one.slot : 0;
        ROLLED for (i64 place = of_slot ? k : filled + filler * $BLOCK + thread_index(); place < k; place += fillers * $BLOCK)
            $winners(${winners.variable}, one.index * k + place, ${winners}_filler(), -1);
        if (of_slot ? !${slices}_has(one, job) : one.slices > 1 || filler > 0)
            continue;

        const ${runs}_range range = ${runs}_of_keys(inputs, one.begin + slice * one.each, ${slices}_items(one, slice));
        ${best}_cut cut = {~($O)0, (u64)range.count};
        u64 place = 0, ties = cut.rank, wanted = (u64)filled;
        if (of_slot) {
            cut = ${self}_advance(s, work, one, job, ${PASSES - 1}, k);
            GLOBAL const u32 *rank = ranks + one.slot * ${LAST + 1} + cut.low % $LAST;
            const u32 own_sure = rank[slice * ${LAST + 1}], own_tied = rank[slice * ${LAST + 1} + 1] - own_sure;
            u64 sure = 0, tied = 0;
            ROLLED for (i64 earlier = thread_index(); earlier < slice; earlier += $BLOCK) {
                sure += rank[earlier * ${LAST + 1}];
                tied += rank[earlier * ${LAST + 1} + 1] - rank[earlier * ${LAST + 1}];
            }
            sure = ${find.scan}(&s->find.scan, sure, 0);
            sync_block();
            tied = ${find.scan}(&s->find.scan, tied, 0);
            tied = tied <= cut.rank ? tied : cut.rank + 1;
            ties = cut.rank + 1 - tied < own_tied ? cut.rank + 1 - tied : own_tied;
            place = sure + tied < (u64)k ? sure + tied : (u64)k;
            wanted = (u64)least(k - (i64)place, (i64)(own_sure + ties));
        } else if (k < range.count) {
            cut = ${best}_search(&s->best, inputs, range, k);
            ties = cut.rank + 1;
        }
        sync_block();
        $best(&s->best, inputs, range, of_slot ? ${self}_summaries(work, one, job) : 0, ($O)cut.low, (int)least((i64)ties, range.count),
            ${winners.variable}, one.index * k + (i64)place, (int)least((i64)wanted, range.count), slice * one.each);
        sync_block();
    }
@end, wishes)
@local COUNT_BYTES, RANK_BYTES, resident = PASSES * BINS * 4, (LAST + 1) * 4, "processors() * " .. tuning.blocks_per_processor
@-- Twice the slices halve the wait for winners that lie together. Only where both are many does that cost little.
@local blocks = ("%s * (1 + (least(k, n / (%s)) >= %d))"):format(resident, resident, 1 << 18)
@-- Raises `room_bytes` to what any call of up to these sizes needs.
@function self.reserve()
    i64 most_slots = ${slices.most_slots(blocks, BLOCK * RUN)}, most_copies = least(2 * n / ${tuning.counted} + 1, most_slots);
    room_bytes = most(room_bytes, ${slices.numbers("most_slots")} * most_copies * $COUNT_BYTES + most_slots * ${16 + RANK_BYTES}
                                      + (n / $RUN + 2 * most_slots + 2) * ${SUMMARY.size});
@end
@function self.host()
    i64 blocks = $blocks, shortest = longest > ${tuning.whole * BLOCK * RUN} ? 1 : most(1, longest);
    @slices.host("blocks", BLOCK * RUN)
    i64 sharers = most(1, ${tuning.counted} / span), copies = div_up(div_up(longest, span), sharers);
    i64 count_bytes = slots ? ${slices.rows and "m" or slices.numbers("slots")} * copies * $COUNT_BYTES : 0;
    buffer counts = room, cuts = at(counts, count_bytes), ranks = at(cuts, slots * 16), summaries = at(ranks, slots * $RANK_BYTES);
    launch($zero, least(div_up(count_bytes, ${16 * BLOCK}), ${tuning.max_blocks}), counts, count_bytes / 4);
    for (i64 pass = 0; pass < $PASSES; pass++)
        launch($tally, least(slots, ${tuning.max_blocks}), ${arguments(input, slices, work)}, k, pass);
    i64 fillers = most(1, least(k / ${BLOCK * RUN}, $resident / m));
    launch($gather, least(slots + m * fillers, ${tuning.max_blocks}), ${arguments(input, slices, work, winners)}, k, fillers);
@end
