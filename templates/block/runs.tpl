@-- Finds the items of a thread/bucket.
@local BLOCK, TILE = shape.BLOCK, shape.TILE
@local sum, notes = use("block/sum", { shape = shape }), use("block/notes", { shape = shape })
@use("thread/bucket")
typedef struct {
    ${sum}_shared begins, lengths;
} ${self}_shared;

DEVICE int ${self}_scattered(bucket from)
{
    return !from.runs ? NO_RUNS : (from.start + (i64)(from.runs + 2) * $TILE) >> ${notes.LOW_BITS} ? FAR_RUNS : NEAR_RUNS;
}

// Notes for each of up to `limit` items, after the first `skip`, how far it is from a tile before its position. It ends with a barrier,
// or does nothing if there are no runs. The result is right if `whole`; otherwise it stops at the last run that is needed.
DEVICE extent $self(SHARED ${self}_shared *s, $notes notes, GLOBAL const u16 *table, bucket from, i64 skip, int limit, int whole)
{
    extent seen = {from.start, from.runs ? 0 : from.entry};
    if (from.runs)
        ${notes}_clear(notes);
    ROLLED for (int first = 0; first < from.runs && (whole || seen.count < skip + limit); first += $BLOCK) {
        const int index = first + fresh_thread_index();
        const tile_run run = read_run(table, from, index);
        const u32 posted = ${sum}_post(&s->lengths, run.length, from.runs - first);
        if (whole)
            ${sum}_post_for_total(&s->begins, run.begin);
        sync_block();
        const u32 before = ${sum}_before(&s->lengths, posted);
        if (run.length) {
            const i64 at = seen.count - skip + before;
            if (at < limit && at + run.length > 0)
                ${notes}_mark(notes, at < 0 ? 0 : (int)at, (int)at + (int)run.length < limit ? (int)at + (int)run.length : limit,
                              (u64)(from.start + (i64)(index + 1) * $TILE + run.begin - at), ${self}_scattered(from) == FAR_RUNS);
        }
        seen.count += ${sum}_total(&s->lengths);
        if (whole)
            seen.start += ${sum}_total(&s->begins);
        sync_block();
    }
    return seen;
}
