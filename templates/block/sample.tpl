@-- Walks a bucket's runs once, to find its samples and where its tiles begin. There is a sample at a random place in each
@-- stretch of `stride` items.
@local BLOCK, sum, EACH = shape.BLOCK, use("block/sum", { shape = shape }), 8
@need("bits")
typedef struct {
    ${sum}_shared begins, lengths;
} ${self}_shared;

typedef struct {
    i64 stride;
    u64 seed;
    int count;
} ${self}_sampling;

DEVICE i64 ${self}_position(${self}_sampling samples, int index)
{
    u32 x = ((u32)samples.seed + (u32)index) * 0x9e3779b1u;
    x = (x ^ x >> 15 ^ (u32)(samples.seed >> 32)) * 0x85ebca6bu;
    x = (x ^ x >> 13) * 0xc2b2ae35u;
    return index * samples.stride + multiply_high(x ^ x >> 16, (u32)samples.stride);
}

// It ends with a barrier.
DEVICE extent ${self}_measure(SHARED ${self}_shared *s, GLOBAL const u16 *table, bucket from)
{
    extent all = {from.start, from.runs ? 0 : from.entry};
    // Sums of so many runs fit 32 bits.
    ROLLED for (int first = 0; first < from.runs; first += 1 << 16) {
        u32 begins = 0, lengths = 0;
        ROLLED for (int next = first + fresh_thread_index(); next < from.runs && next < first + (1 << 16); next += ${BLOCK * EACH}) {
            UNROLLED for (int k = 0; k < $EACH; k++) {
                const tile_run run = read_run(table, from, next + k * $BLOCK < first + (1 << 16) ? next + k * $BLOCK : from.runs);
                begins += run.begin, lengths += run.length;
            }
        }
        ${sum}_post_for_total(&s->begins, begins);
        ${sum}_post_for_total(&s->lengths, lengths);
        sync_block();
        all.start += ${sum}_total(&s->begins), all.count += ${sum}_total(&s->lengths);
        sync_block();
    }
    return all;
}

DEVICE void ${self}_add_task(GLOBAL sort_tile_task *tasks, i64 tile, bucket from, int skip, i64 count, u32 group)
{
    const sort_tile_task task = {from, skip, (int)least(count - tile * $TILE, $TILE), group, (u32)tile};
    tasks[tile] = task;
}

// Gives the samples' addresses, and writes a task for each tile. It ends with a barrier.
DEVICE void $self(SHARED ${self}_shared *s, SHARED i64 *address, GLOBAL sort_tile_task *tasks, GLOBAL const u16 *table, bucket from,
                  i64 count, ${self}_sampling samples, u32 group)
{
    if (from.runs == 0) {
        ROLLED for (int index = fresh_thread_index(); index < samples.count; index += $BLOCK)
            address[index] = from.start + ${self}_position(samples, index);
@if segmented then
            ROLLED for (i64 tile = fresh_thread_index(); tile * $TILE < count; tile += $BLOCK)
                ${self}_add_task(tasks, tile, plain_bucket(from.start + tile * $TILE, 0), 0, count, group);
@end
        sync_block();
    }
    const float density = 0.9999f / (float)samples.stride;
    i64 done = 0;
    const int each = from.runs < ${BLOCK * EACH} ? (from.runs + ${BLOCK - 1}) / $BLOCK : $EACH;
    ROLLED for (int first = 0; first < from.runs; first += ${BLOCK * EACH}) {
        const int own = first + fresh_thread_index() * each;
        u32 length = 0;
        UNROLLED for (int k = 0; k < $EACH; k++)
            length += read_run(table, from, k < each ? own + k : from.runs).length;
        const u32 posted = ${sum}_post(&s->lengths, length, $BLOCK);
        sync_block();
        i64 at = done + ${sum}_before(&s->lengths, posted), tile = div_up(at, $TILE);
        // This estimate is never past the thread's first sample.
        int index = (int)((float)at * density);
        i64 position = ${self}_position(samples, index);
        ROLLED for (int run = own; length && run < own + each; run++) {
            const tile_run one = read_run(table, from, run);
            const i64 end = at + one.length, tile_start = from.start + (i64)run * $TILE;
            ROLLED for (; position < end && index < samples.count; position = ${self}_position(samples, ++index))
                if (position >= at)
                    address[index] = tile_start + one.begin + position - at;
            if (tile * $TILE < end) {
                const bucket rest = {tile_start, from.entry + run, 0, from.runs - run, from.pitch};
                ${self}_add_task(tasks, tile, rest, (int)(tile * $TILE - at), count, group);
                tile++;
            }
            at = end;
        }
        done += ${sum}_total(&s->lengths);
        sync_block();
    }
}
