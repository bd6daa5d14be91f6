@-- Up to ROOM candidates in shared memory, in no order. Each is an ordinal of O and a position, which breaks ties.
@need("bits")
@local BINS, STEP = 256, ROOM < 16 and 1 or 8
@local extent, count_up = use("block/extent", { O = O, BLOCK = BLOCK }), use("thread/count_up", { BLOCK = BLOCK })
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
        __attribute__((aligned(16))) ${self}_entry entry[$ROOM];
@else
        $O ordinal[$ROOM];
        u32 position[$ROOM];
@end
    u32 count, bins[${math.max(BINS, RANKED + STEP)}];
    ${extent}_shared extent;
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
        doubt = $extent(&s->extent, seen);
        if (!tied && doubt.low == doubt.high) {
            limit.ordinal = doubt.low, tied = 1, doubt.low = 0, doubt.high = ~0u;
            sync_block();
            continue;
        }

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

// Sets s->bins to the ranks of at most $RANKED candidates, by comparing all with all. Spare threads share that out.
DEVICE void ${self}_rank(SHARED ${self}_shared *s, int count)
{
    const u32 padded = (u32)(count + ${STEP - 1}) / $STEP * $STEP;
    ROLLED for (u32 place = (u32)thread_index(); place < padded; place += $BLOCK) {
        const ${self}_entry last = {~0u, ~($O)0};
        s->bins[place] = 0;
        if (place >= (u32)count)
            ${self}_put(s, (int)place, last);
    }
    sync_block();
    const u32 sharers = padded && padded < $BLOCK ? $BLOCK / padded : 1;
    ROLLED for (u32 turn = (u32)thread_index(); turn < sharers * padded; turn += $BLOCK) {
        const u32 sharer = ${BLOCK > STEP and "turn / padded" or "0"}, place = turn - sharer * padded;
        const ${self}_entry entry = ${self}_get(s, (int)place);
        u32 rank = 0;
        ROLLED for (u32 first = sharer * $STEP; first < padded; first += sharers * $STEP)
            UNROLLED for (int k = 0; k < $STEP; k++)
                rank += (u32)${self}_before(${self}_get(s, (int)first + k), entry);
        $count_up(&s->bins[place], rank);
    }
    sync_block();
}
