@-- A partition leaves each tile sorted by digit, and a table of where the digits begin: a row for each digit and a
@-- column for each tile. A bucket is thus one run from each of its parent's tiles, and is gathered when it is read.
typedef struct {
    i64 start;  // of the first tile
    i64 entry;  // the first run's, in the table; without runs, so many items lie together from `start` on
    u32 slot;   // where its own tiles' slots begin, less one for each tile's worth of earlier siblings' items
    int runs;
    u32 pitch;  // from one row of the table to the next
} bucket;

// How a bucket's items lie. The places of far runs need wide notes.
enum { NO_RUNS, NEAR_RUNS, FAR_RUNS };

// The items of a bucket, once it is sorted.
typedef struct {
    i64 start, count;
} extent;

DEVICE bucket plain_bucket(i64 start, i64 size)
{
    const bucket whole = {start, size, 0, 0, 0};
    return whole;
}

typedef struct {
    u32 begin, length;
} tile_run;

DEVICE tile_run read_run(GLOBAL const u16 *table, bucket from, int index)
{
    tile_run run = {0, 0};
    if (index < from.runs) {
        run.begin = table[from.entry + index];
        run.length = table[from.entry + from.pitch + index] - run.begin;
    }
    return run;
}
