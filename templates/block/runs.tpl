@-- A partition leaves each tile sorted by digit, and a table of where the digits begin: a row for each digit and a
@-- column for each tile. A bucket is thus one run from each of its parent's tiles, and is gathered when it is read.
@local BLOCK, TILE = shape.BLOCK, shape.TILE
@local scan, notes = shape.scan(types.u64), use("block/notes", { shape = shape })
@self.scan = scan
typedef struct {
    i64 start;  // of the first tile
    i64 size;   // if there are no runs, so many items lie together from `start` on
    i64 entry;  // the first run's, in the table
    u32 slot;   // where its own tiles' slots begin, less one for each tile's worth of earlier siblings' items
    int runs;
} bucket;

typedef struct {
    GLOBAL const u16 *entries;
    i64 pitch;
} run_table;

// The items of a bucket, once it is sorted.
typedef struct {
    i64 start, count;
} extent;

DEVICE bucket plain_bucket(i64 start, i64 size)
{
    const bucket whole = {start, size, 0, 0, 0};
    return whole;
}

// Where a run begins in its tile, shifted up by 32, and its length.
DEVICE u64 ${self}_read(run_table table, bucket from, int run)
{
    if (run >= from.runs)
        return 0;
    const u32 begin = table.entries[from.entry + run], end = table.entries[from.entry + table.pitch + run];
    return (u64)begin << 32 | (end - begin);
}

// Notes for each of up to `limit` items, after the first `skip`, how far it is from its position. It ends with a barrier.
// The result is right if `whole`; otherwise it stops at the last run that is needed.
DEVICE extent $self(SHARED ${scan}_shared *s, $notes notes, run_table table, bucket from, i64 skip, int limit, int whole)
{
    extent seen = {from.start, from.size};
    if (${BLOCK == 1 and "from.runs == 0" or "1"})
        ${notes}_fill(notes, from.start + skip);
    ROLLED for (int first = 0; first < from.runs && (whole || seen.count < skip + limit); first += $BLOCK) {
        const int run = first + thread_index();
        const u64 own = ${self}_read(table, from, run);
        u64 before;
        const u64 total = $scan(s, own, $BLOCK, &before);
        const i64 at = seen.count - skip + (thread_index() ? (u32)before : 0);
        const i64 begin = most(at, 0), end = least(at + (u32)own, limit);
        if (begin < end)
            ${notes}_mark(notes, (int)begin, (int)end, from.start + (i64)run * $TILE + (i64)(own >> 32) - at);
        seen.start += (i64)(total >> 32), seen.count += (u32)total;
        sync_block();
    }
    if (from.runs == 0)
        sync_block();
    return seen;
}
