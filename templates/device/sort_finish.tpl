@-- Sorts each bucket of the last level in one block, or with `direct` items, the whole input.
@local TILE, HALF, runs = shape.TILE, shape.TILE // 2, use("block/runs", { shape = shape })
@local sort = use("block/sort_tile", { order = order, shape = shape, arrays = arrays, segmented = false })
typedef struct {
    ${sort}_shared sort;
    ${runs}_shared runs;
    extent oversized;
} ${self}_shared;

// Chance makes a few buckets larger than a tile. Their halves of a tile are sorted in pairs, the even and the odd pairs
// in turn, for as many phases as there are halves. This moves on to the next pair, and gives 0 after the last.
DEVICE int ${self}_oversized(i64 count, int *phase, int *halves)
{
    *halves += 2;
    // The first phase also brings the items to the output, so it needs a lone last half.
    if ((i64)(*halves + (*phase > 0)) * $HALF >= count)
        *halves = ++*phase % 2;
    return (i64)*phase * $HALF < count;
}
@local list = concat({ arrays, level.counts, "const bucket *buckets" }, level.earlier, { "i64 direct", "i64 numbered" })
@self.kernel = kernel("finish", shape.BLOCK, list, function()
    const u32 tasks = direct ? 1 : counts->buckets;
    int phase = 0, halves = 0;
    ROLLED for (u32 task = (u32)block_index(); task < tasks;) {
        bucket from = plain_bucket(0, direct);
        $arrays own = arrays;
        if (phase) {
            from = plain_bucket(s->oversized.start, s->oversized.count);
            own.from_keys = own.to_keys${shape.V and ", own.from_values = own.to_values" or ""};
        } else if (!direct) {
            from = buckets[task];
        }
        const i64 skip = (i64)halves * $HALF;
        const extent all = $runs(&s->runs, ${sort}_open(&s->sort), earlier_table, from, skip, $TILE, 1);
        const int oversized = all.count > $TILE, count = (int)(oversized ? least(all.count - skip, ${2 * HALF}) : all.count);
        if (from.runs == 0)
            sync_block();
        if (oversized && thread_index() == 0)
            s->oversized = all;
        if (count)
            $sort(&s->sort, own, (int)numbered, from.runs != 0, all.start + skip, count);
        sync_block_global();
        if (!oversized || !${self}_oversized(s->oversized.count, &phase, &halves))
            task += (u32)block_count(), phase = halves = 0;
    }
@end, shape.wishes("finish", self.name .. "_shared"))
