@-- Sorts each bucket of the last level in one block, or with `direct` items, the whole input.
@local TILE, HALF, runs = shape.TILE, shape.TILE // 2, level.runs
@local sort = use("block/sort_tile", { order = order, shape = shape, arrays = arrays, segmented = false })
@local notes = use("block/notes", { shape = shape })
typedef struct {
    ${sort}_shared sort;
    ${runs.scan}_shared runs;
} ${self}_shared;

// Chance makes a few buckets larger than a tile. Their halves of a tile are sorted in pairs, the even and the odd pairs
// in turn, for as many phases as there are halves. This moves on to the next pair, and gives 0 after the last.
DEVICE int ${self}_oversized(i64 count, i64 *phase, i64 *skip)
{
    *skip += ${2 * HALF};
    // The first phase also brings the items to the output, so it needs a lone last half.
    if (*skip + (*phase ? $HALF : 0) >= count)
        *skip = ++*phase % 2 * $HALF;
    return *phase * $HALF < count;
}
@local list = concat({ arrays, level.counts, "const bucket *buckets" }, level.earlier, { "i64 direct", "i64 numbered" })
@self.kernel = kernel("finish", shape.BLOCK, list, function()
    const run_table earlier = {earlier_table, earlier_pitch};
    const i64 tasks = direct ? 1 : counts[0];
    ROLLED for (i64 task = block_index(); task < tasks; task += block_count()) {
        bucket from = plain_bucket(0, direct);
        if (!direct)
            from = buckets[task];
        $arrays own = arrays;
        ROLLED for (i64 phase = 0, skip = 0;;) {
            const extent all = $runs(&s->runs, ${sort}_open(&s->sort), earlier, from, skip, $TILE, 1);
            const int count = (int)(all.count > $TILE ? least(all.count - skip, ${2 * HALF}) : all.count);
            if (count)
                $sort(&s->sort, own, (int)numbered, all.start + skip, count);
            sync_block_global();
            if (all.count <= $TILE || !${self}_oversized(all.count, &phase, &skip))
                break;
            if (phase) {
                from = plain_bucket(all.start, all.count);
                own.from_keys = own.to_keys${shape.V and ", own.from_values = own.to_values" or ""};
            }
        }
    }
@end, shape.wishes("finish", self.name .. "_shared"))
