@-- A partition leaves each tile sorted by digit, and a table of where the digits begin: a row for each digit and a
@-- column for each tile. A bucket is thus one run from each of its parent's tiles, and is gathered when it is read.
@local BLOCK, TILE = shape.BLOCK, shape.TILE
@local sum, notes = use("block/sum", { shape = shape }), use("block/notes", { shape = shape })
@self.sum = sum
typedef struct {
    i64 start;  // of the first tile
    i64 entry;  // the first run's, in the table; without runs, so many items lie together from `start` on
    u32 slot;   // where its own tiles' slots begin, less one for each tile's worth of earlier siblings' items
    int runs;
    u32 pitch;  // from one row of the table to the next
} bucket;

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

typedef struct {
    ${sum}_shared begins, lengths;
} ${self}_shared;

DEVICE tile_run ${self}_read(GLOBAL const u16 *table, bucket from, int index)
{
    tile_run run = {0, 0};
    if (index < from.runs) {
        run.begin = table[from.entry + index];
        run.length = table[from.entry + from.pitch + index] - run.begin;
    }
    return run;
}

// Notes for each of up to `limit` items, after the first `skip`, how far it is from its position. It ends with a barrier.
// The result is right if `whole`; otherwise it stops at the last run that is needed.
DEVICE extent $self(SHARED ${self}_shared *s, $notes notes, GLOBAL const u16 *table, bucket from, i64 skip, int limit, int whole)
{
    extent seen = {from.start, from.runs ? 0 : from.entry};
    if (${BLOCK == 1 and "from.runs == 0" or "1"})
        ${notes}_fill(notes, from.start + skip);
    ROLLED for (int first = 0; first < from.runs && (whole || seen.count < skip + limit); first += $BLOCK) {
        const int index = first + fresh_thread_index();
        const tile_run run = ${self}_read(table, from, index);
        const u32 posted = ${sum}_post(&s->lengths, run.length, from.runs - first);
        if (whole)
            ${sum}_post_for_total(&s->begins, run.begin);
        sync_block();
        const u32 before = ${sum}_before(&s->lengths, posted);
        if (run.length) {
            const i64 at = seen.count - skip + before;
            if (at < limit && at + run.length > 0)
                ${notes}_mark(notes, at < 0 ? 0 : (int)at, (int)at + (int)run.length < limit ? (int)at + (int)run.length : limit,
                              from.start + (i64)index * $TILE + run.begin - at);
        }
        seen.count += ${sum}_total(&s->lengths);
        if (whole)
            seen.start += ${sum}_total(&s->begins);
        sync_block();
    }
    if (from.runs == 0)
        sync_block();
    return seen;
}
