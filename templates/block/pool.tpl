@-- Up to ROOM candidates in shared memory, in no order. Each is an ordinal of O and a position, which breaks ties.
@need("bits")
@local BINS, WAYS = 256, 4
@local extent, count_up = use("thread/join_ranges", { O = O }), use("thread/count_up", { BLOCK = BLOCK })
@local reduce = use("block/reduce", { op = extent, BLOCK = BLOCK, to_all = true })
@local find = use("block/find_bin", { T = types.u32, BLOCK = BLOCK, BINS = BINS, counts = "SHARED u32 *bins", count = "bins[b]" })
@self.count_up = count_up
@function self.field(name, place) return (O.size == 4 and "s->entry[%s]." .. name or "s->" .. name .. "[%s]"):format(place) end
@if O.size == 4 then
    typedef struct __attribute__((aligned(8))) {
        u32 position, ordinal;
    } ${self}_entry;

    DEVICE int ${self}_before(${self}_entry a, ${self}_entry b) { return ((u64)a.ordinal << 32 | a.position) < ((u64)b.ordinal << 32 | b.position); }
@else
    typedef struct {
        u32 position;
        $O ordinal;
    } ${self}_entry;

    DEVICE int ${self}_before(${self}_entry a, ${self}_entry b) { return a.ordinal < b.ordinal || (a.ordinal == b.ordinal && a.position < b.position); }
@end

typedef struct {
@if O.size == 4 then
        ${self}_entry entry[$ROOM];
@else
        $O ordinal[$ROOM];
        u32 position[$ROOM];
@end
    u32 count, bins[$BINS];
    ${reduce}_shared reduce;
    ${find}_shared find;
} ${self}_shared;

DEVICE ${self}_entry ${self}_get(SHARED ${self}_shared *s, int place)
{
@if O.size == 4 then
        return s->entry[place];
@else
        const ${self}_entry entry = {s->position[place], s->ordinal[place]};
        return entry;
@end
}

DEVICE void ${self}_put(SHARED ${self}_shared *s, int place, ${self}_entry entry)
{
@if O.size == 4 then
        s->entry[place] = entry;
@else
        s->position[place] = entry.position;
        s->ordinal[place] = entry.ordinal;
@end
}

// Gives a limit that `k` to `goal` of the `count` candidates are within. Each round bins those that are in doubt over
// their own extent: by ordinal, and by position once all are tied.
DEVICE ${self}_entry ${self}_limit(SHARED ${self}_shared *s, int count, u32 k, u32 goal)
{
    ${extent.T} doubt = {0, ~($O)0};
    ${self}_entry limit = {~0u, 0};
    u32 sure = 0;
    ROLLED for (int tied = 0;;) {
@local function each_in_doubt(step)
        ROLLED for (int place = thread_index(); place < count; place += $BLOCK) {
            const ${self}_entry entry = ${self}_get(s, place);
            const $O x = tied ? entry.position : entry.ordinal;
            if (x >= doubt.low && x <= doubt.high && (!tied || entry.ordinal == limit.ordinal))
                $step;
        }
@end
        ${extent.T} seen = {~($O)0, 0};
@each_in_doubt("seen.low = x < seen.low ? x : seen.low, seen.high = x > seen.high ? x : seen.high")
        ROLLED for (int b = thread_index(); b < $BINS; b += $BLOCK)
            s->bins[b] = 0;
        doubt = $reduce(&s->reduce, seen, $BLOCK);

        const int shift = ${O.size * 8 - 8} - leading_zeros_$O((doubt.high - doubt.low) | ${BINS - 1});
@each_in_doubt(count_up.name .. "(&s->bins[(x - doubt.low) >> shift], 1)")
        sync_block();
        const ${find}_found found = $find(&s->find, s->bins, k - 1 - sure);
        const $O width = (($O)1 << shift) - 1;
        doubt.low += ($O)found.bin << shift;
        doubt.high = doubt.high - doubt.low > width ? doubt.low + width : doubt.high;
        sure += found.before;
        if (tied)
            limit.position = (u32)doubt.high;
        else
            limit.ordinal = doubt.high;
        if (sure + found.inside <= goal)
            return limit;
        if (shift == 0)
            tied = 1, doubt.low = 0, doubt.high = ~0u;
    }
}

// Keeps those of the first `count` candidates that are within a limit.
DEVICE void ${self}_keep(SHARED ${self}_shared *s, int count, ${self}_entry limit)
{
    if (thread_index() == 0)
        s->count = 0;
    ROLLED for (int first = 0; first < count; first += $BLOCK) {
        const int place = first + thread_index();
        const ${self}_entry entry = ${self}_get(s, place < count ? place : first);
        sync_block();
        if (place < count && !${self}_before(limit, entry))
            ${self}_put(s, (int)$count_up(&s->count, 1), entry);
    }
    sync_block();
}

// Sorts at most ${ROOM // 2} candidates, and gives the place where they then start. Each round merges $WAYS sorted runs: a
// candidate's rank among them is the sum of its ranks in each.
DEVICE int ${self}_sort(SHARED ${self}_shared *s, int count)
{
    int from = 0;
    ROLLED for (int run = 1; run < count; run *= $WAYS) {
        ROLLED for (int place = thread_index(); place < count; place += $BLOCK) {
            const ${self}_entry entry = ${self}_get(s, from + place);
            const int first = place & -($WAYS * run);
            int next[$WAYS], rank = first;
            UNROLLED for (int way = 0; way < $WAYS; way++)
                next[way] = first + way * run;

            // The steps are run / 2 down to 1, and 1 again.
            ROLLED for (int left = run; left > 0; left /= 2) {
                const int step = (left + 1) >> 1;
                UNROLLED for (int way = 0; way < $WAYS; way++) {
                    const int probe = next[way] + step - 1, inside = probe < count;
                    const ${self}_entry other = ${self}_get(s, from + (inside ? probe : place));
                    next[way] += ${self}_before(other, entry) ? step : 0;
                }
            }
            UNROLLED for (int way = 0; way < $WAYS; way++)
                rank += next[way] - first - way * run;
            ${self}_put(s, ${ROOM // 2} - from + rank, entry);
        }
        from = ${ROOM // 2} - from;
        sync_block();
    }
    return from;
}
