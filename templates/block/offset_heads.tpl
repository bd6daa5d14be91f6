@-- Marks the items of a `tile` that begin one of the `segments`.
@local BLOCK, ITEMS = tile.BLOCK, tile.ITEMS
@local search = use("thread/search", { by_warp = target.shuffles and BLOCK % (target.warp or 64) == 0 or false })
@local alone = use("thread/search", { by_warp = false })
@local function is_before(item) return function(index) return ("%s(cuts, %s) < %s"):format(segments.name, index, item) end end
@-- The lines before and after the tile is loaded.
@function self.prepare()
    ${self}_prepare(&s->first, &s->heads, cuts, begin);
@end
@function self.mark()
    $self(&s->heads, cuts, s->first.segment, begin, held);
    sync_block();
@end
typedef struct {
    i64 segment;
} ${self}_shared;

// Finds the first segment that begins at item `begin` or later. Thread 0 may have the tile to ask for meanwhile.
DEVICE void ${self}_prepare(SHARED ${self}_shared *s, ${marks.handle}heads, ${segments.handle}cuts, i64 begin)
{
    ${marks}_clear(heads);
    if (thread_index() >= $BLOCK - ${search.THREADS}) {
        @search.find("cuts.count", is_before("begin"))
        if (thread_index() == ${BLOCK - 1})
            s->segment = found;
    }
}

DEVICE void $self(${marks.handle}heads, ${segments.handle}cuts, i64 first, i64 begin, int held)
{
    const i64 end = begin + held, far = least(first + ${8 * BLOCK * ITEMS}, cuts.count);
    if (far == cuts.count || $segments(cuts, far) >= end) {
        ROLLED for (i64 segment = first + thread_index(); segment < far; segment += ${2 * BLOCK}) {
            const i64 head[2] = {$segments(cuts, segment), $segments(cuts, least(segment + $BLOCK, far))};
            UNROLLED for (int k = 0; k < 2; k++)
                if (head[k] < end)
                    ${marks}_set(heads, (u32)most(0, head[k] - begin));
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
