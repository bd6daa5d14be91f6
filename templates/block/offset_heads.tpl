@-- Marks the items of a `tile` that begin one of the `segments`.
@local BLOCK, ITEMS = tile.BLOCK, tile.ITEMS
@local votes = target.votes(BLOCK) or false
@local search, alone = use("thread/search", { by_warp = votes }), use("thread/search", { by_warp = false })
@local function is_before(item) return function(index) return ("%s(cuts, %s) < %s"):format(segments.name, index, item) end end
@-- The lines before the block has its tile, and before and after that is loaded.
@function self.early()
    const i64 sampled = ${self}_sample(cuts);
@end
@function self.prepare()
    ${self}_prepare(&s->first, &s->heads, cuts, sampled, begin);
@end
@function self.mark()
    $self(&s->heads, cuts, ${self}_first(&s->first, cuts), begin, held);
    sync_block();
@end
typedef struct {
    i64 segment;
@if votes then
        int passed[$BLOCK / WARP];
@end
} ${self}_shared;

// Few segments need no search. Each thread samples one, so many apart, and need not know the tile for that.
DEVICE int ${self}_stride(${segments.handle}cuts) { return cuts.count < ${votes and BLOCK * BLOCK or 0} ? (int)((u32)cuts.count / $BLOCK) + 1 : 0; }
DEVICE i64 ${self}_sample(${segments.handle}cuts) { return $segments(cuts, least(thread_index() * ${self}_stride(cuts), cuts.count)); }

// Looks for the first segment that begins at item `begin` or later. Thread 0 may have the tile to ask for meanwhile.
DEVICE void ${self}_prepare(SHARED ${self}_shared *s, ${marks.handle}heads, ${segments.handle}cuts, i64 sampled, i64 begin)
{
    ${marks}_clear(heads);
@if votes then
        const int passed = count_lanes(vote(sampled < begin));
        if ((u32)thread_index() % WARP == 0)
            s->passed[(u32)thread_index() / WARP] = passed;
@else
        (void)sampled;
@end
    if (!${self}_stride(cuts) && thread_index() >= $BLOCK - ${search.THREADS}) {
        @search.find("cuts.count", is_before("begin"))
        if (thread_index() == ${BLOCK - 1})
            s->segment = found;
    }
}

// That segment, or one a little before it.
DEVICE i64 ${self}_first(SHARED ${self}_shared *s, ${segments.handle}cuts)
{
@if votes then
        int passed = 0;
        UNROLLED for (int k = 0; k < $BLOCK / WARP; k++)
            passed += s->passed[k];
        if (${self}_stride(cuts))
            return passed ? (passed - 1) * ${self}_stride(cuts) : 0;
@else
        (void)cuts;
@end
    return s->segment;
}

DEVICE void $self(${marks.handle}heads, ${segments.handle}cuts, i64 first, i64 begin, int held)
{
    const i64 end = begin + held, far = least(first + ${8 * BLOCK * ITEMS}, cuts.count);
    if (far == cuts.count || $segments(cuts, far) >= end) {
        ROLLED for (i64 segment = first + thread_index(); segment < far; segment += ${2 * BLOCK}) {
            const i64 head[2] = {$segments(cuts, segment), $segments(cuts, least(segment + $BLOCK, far))};
            UNROLLED for (int k = 0; k < 2; k++)
                if (head[k] >= begin && head[k] < end)
                    ${marks}_set(heads, (u32)(head[k] - begin));
            if (head[1] >= end)
                break;
        }
        return;
    }
    // Among so many empty segments, each thread searches for the heads of its own run.
    const i64 own = begin + thread_index() * $ITEMS, own_end = least(own + $ITEMS, end);
    ROLLED for (i64 item = own; item < own_end; item++) {
        @alone.find("cuts.count", is_before("item"))
        item = most(item, $segments(cuts, found));
        if (item < own_end)
            ${marks}_set(heads, (u32)(item - begin));
    }
}
