@-- Sorts each bucket of the last level in one block, or with `direct` items, the whole input.
@local TILE, HALF, runs = shape.TILE, shape.TILE // 2, use("block/runs", { shape = shape })
@local sort = use("block/sort_tile", { order = order, shape = shape, arrays = arrays, segmented = false })
@local tickets = use("block/tickets")
typedef struct {
    extent all;
    int phase, halves; // the pair being sorted begins after so many halves of a tile
} ${self}_job;

typedef struct {
    ${sort}_shared sort;
    ${runs}_shared runs;
    ${self}_job job; // registers are too scarce to hold it meanwhile
    ${tickets}_shared tickets;
} ${self}_shared;

// Chance makes a few buckets larger than a tile. Their halves of a tile are sorted in pairs, the even and the odd pairs
// in turn, for as many phases as there are halves. This moves on to the next pair, or to no items after the last.
DEVICE ${self}_job ${self}_oversized(${self}_job job)
{
    job.halves += 2;
    // The first phase also brings the items to the output, so it needs a lone last half.
    if ((i64)(job.halves + (job.phase > 0)) * $HALF >= job.all.count)
        job.halves = ++job.phase % 2;
    if ((i64)job.phase * $HALF >= job.all.count)
        job.all.count = job.phase = job.halves = 0;
    return job;
}
@local list = concat({ arrays, level.counts, "const bucket *buckets" }, level.earlier, { "i64 direct", "i64 numbered", counted })
@self.kernel = kernel("finish", shape.BLOCK, list, function()
    ${self}_job job = {{0, 0}, 0, 0};
    ${sort}_begin(&s->sort);
    ROLLED for (int task = ${tickets}_open(&s->tickets, direct ? 1 : counts->buckets); task >= 0;
                task = job.all.count ? task : ${tickets}_next(&s->tickets)) {
        const int is_new = job.all.count == 0;
        const u32 drawn = is_new && !direct ? ${tickets}_draw(&s->tickets, &counts->tickets) : 0;
        bucket from = plain_bucket(0, ${counted.cut("direct")});
        $arrays own = arrays;
        if (job.phase) {
            from = plain_bucket(job.all.start, job.all.count);
            own.from_keys = own.to_keys${shape.V and ", own.from_values = own.to_values" or ""};
        } else if (!direct) {
            from = buckets[task];
        }
        const i64 skip = (i64)job.halves * $HALF;
        const extent all = $runs(&s->runs, ${sort}_open(&s->sort), earlier_table, from, skip, $TILE, 1);
        const int count = (int)(all.count > $TILE ? least(all.count - skip, ${2 * HALF}) : all.count);
        if (from.runs == 0)
            sync_block();
        if (is_new)
            ${tickets}_keep(&s->tickets, drawn);
        if (fresh_thread_index() == 0) {
            job.all = all;
            if (all.count > $TILE)
                job = ${self}_oversized(job);
            else
                job.all.count = 0;
            s->job = job;
        }
        if (count)
            $sort(&s->sort, own, (int)numbered, ${runs}_scattered(from), all.start + skip, count);
        sync_block_global();
        job = s->job;
    }
@end, shape.wishes("finish", self.name .. "_shared"))
