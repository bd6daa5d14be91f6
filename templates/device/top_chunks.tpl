@-- Reads long segments at memory speed, and notes the best key of each chunk of 1 << shift `runs`. The first k keys of a
@-- segment lie in its first k chunks by those notes.
@local K, O, BLOCK, RUN, GROUP_BITS = order.T, order.O, tuning.block, runs.RUN, 0
@while GROUP_BITS < 4 and 2 << GROUP_BITS <= BLOCK do GROUP_BITS = GROUP_BITS + 1 end
@self.list = { self.name .. "_note *others", K.name .. " *bests", "i64 shift" }
// The chunk's run that has its best key, and the least ordinal in its other runs.
typedef struct {
    $O second;
    u32 run;
} ${self}_note;

typedef struct {
    $O best[$BLOCK], second[$BLOCK];
    u32 run[$BLOCK];
} ${self}_shared;

DEVICE int ${self}_count(${runs}_range range, i64 shift) { return (${runs}_count(range) + (1 << shift) - 1) >> shift; }
// Where a segment's notes start.
DEVICE i64 ${self}_first(${slices}_segment one, i64 shift) { return (i64)((u64)one.begin / $RUN >> shift) + 2 * one.slot; }

DEVICE void ${self}_add($O *best, ${self}_note *note, $O ordinal, u32 run)
{
    const $O worse = ordinal < *best ? *best : ordinal;
    note->second = worse < note->second ? worse : note->second;
    note->run = ordinal < *best ? run : note->run;
    *best = ordinal < *best ? ordinal : *best;
}
@local main = kernel("chunks", BLOCK, concat({ input, slices }, self.list), function()
    // A group of neighbouring threads takes a chunk.
    const int group_bits = (int)least(shift, $GROUP_BITS), groups = $BLOCK >> group_bits;
    const int group = thread_index() >> group_bits, lane = thread_index() - (group << group_bits);
    ROLLED for (i64 slot = block_index(); slot < slots; slot += block_count()) {
        const ${slices}_segment one = $slices(segments, n, ${slices}_owner(segments, slot));
        if (!${slices}_has(one, slot))
            continue;
        const ${runs}_range range = ${runs}_of_keys(inputs, one.begin, (int)one.length);
        const int runs = ${runs}_count(range), chunks = ${self}_count(range, shift);
        ROLLED for (int first = (int)(slot - one.slot) * groups; first < chunks; first += one.slices * groups) {
            const int begin = (first + group) << shift, end = group < groups ? (int)least(begin + (1 << shift), runs) : 0;
            $O best = ~($O)0;
            ${self}_note note = {best, 0};
            ROLLED for (int run = begin + lane; run < end; run += 1 << group_bits) {
                $O ordinal[$RUN];
                $runs(inputs, range, run, ordinal);
                ${self}_add(&best, &note, ${runs}_least(ordinal), (u32)(run - begin));
            }
            if (group_bits > 0) {
                const int own = lane * groups + group;
                sync_block();
                if (group < groups)
                    s->best[own] = best, s->second[own] = note.second, s->run[own] = note.run;
                sync_block();
                best = note.second = ~($O)0;
                for (int other = thread_index(); thread_index() < groups && other < groups << group_bits; other += groups) {
                    ${self}_add(&best, &note, s->best[other], s->run[other]);
                    note.second = s->second[other] < note.second ? s->second[other] : note.second;
                }
            }
            if (thread_index() < groups && first + thread_index() < chunks) {
                const i64 place = ${self}_first(one, shift) + first + thread_index();
                bests[place] = ${order}_key(best);
                others[place] = note;
            }
        }
    }
@end, { shared = { type = self.name .. "_shared", bytes = BLOCK * (2 * O.size + 4) + 8 }, resident = tuning.blocks_per_processor })
@-- Fewer chunks in all would leave multiprocessors idle.
@local FEWEST = 16 * BLOCK
@local blocks = "processors() * " .. tuning.blocks_per_processor
@-- Sets `chunks` to the most that a segment is cut into: enough to tell the first k apart, and more in a long one, to
@-- balance their notes against the k chunks that may have to be read again.
@local function most_chunks(k)
    i64 chunks = 1;
    for (i64 square = longest * $k / 2; square > 3; square = square / 4)
        chunks += chunks;
    chunks = most(chunks, $k * ${6 * RUN});
@end
@-- Raises `room_bytes` to what any call of up to these sizes needs.
@function self.reserve(k)
    {
        @most_chunks(k)
        i64 most_slots = ${slices.most_slots(blocks, RUN)};
        i64 most_notes = (least(chunks, longest / $RUN) + 1)${slices.rows and " * least(m, most_slots / 2 + 1)" or ""};
        room_bytes = (most_notes + least($FEWEST, n / $RUN) + 2 * most_slots + 2) * ${2 * O.size + K.size};
    }
@end
@-- Leaves segments of up to `whole` keys alone.
@function self.host(whole)
    @most_chunks("k")
    chunks = most(chunks, $FEWEST / ${slices.rows and "m" or 1});
    i64 shift = 0, blocks = $blocks;
    for (i64 found = longest / $RUN; found > chunks; found = found / 2)
        shift += 1;
    i64 shortest = longest > $whole ? ${slices.offsets and whole or 1} : most(1, longest);
    @slices.host("blocks", ("(%d << most(0, shift - %d))"):format(BLOCK * RUN, GROUP_BITS))
    buffer others = room, bests = at(room, slots ? ((n / $RUN >> shift) + 2 * slots + 2) * ${2 * O.size} : 0);
    launch($main, least(slots, ${tuning.max_blocks}), ${arguments(input, slices, table.unpack(self.list))});
@end
