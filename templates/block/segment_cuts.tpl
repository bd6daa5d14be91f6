@-- Merge path: cuts the list of items and ends of `segments` into equal shares for the blocks of a grid.
@local BLOCK, TILE = tile.BLOCK, tile.BLOCK * tile.ITEMS
@local search = use("thread/search", { by_warp = target.shuffles and BLOCK % (target.warp or 64) == 0 or false })
@local SLACK, ALIGN = TILE // 4, 1
@while ALIGN < 128 and 2 * ALIGN <= SLACK and ALIGN * size < 128 do ALIGN = 2 * ALIGN end
@self.LEAST, self.ALIGN = math.max(1, TILE // 2 - ALIGN), ALIGN
typedef struct {
    i64 segment, item;
    int open; // it lies inside the segment
} ${self}_t;

typedef struct {
    ${self}_t side[2];
} ${self}_shared;

// Rounds down to where a cache line begins, if one does at item `lead`.
DEVICE i64 ${self}_aligned(i64 item, i64 lead) { return item - ((item - lead) & ${ALIGN - 1}); }

// Finds both ends of this block's share. A cut moves to a segment's end if that is near, so most segments stay whole.
DEVICE void $self(SHARED ${self}_shared *s, ${segments.handle}cuts, i64 lead)
{
    const i64 share = most(${self.LEAST}, div_up(cuts.high - cuts.low + cuts.count, block_count()));
    ROLLED for (int side = thread_index() / ${search.THREADS}; side < 2; side += $BLOCK / ${search.THREADS}) {
        const i64 steps = cuts.low + (block_index() + side) * share;
        @search.find("cuts.count", function(index) return ("%s(cuts, %s + 1) + %s < steps"):format(segments.name, index, index) end)
        const i64 item = least(steps - found, cuts.high);
        const i64 behind = most(0, item - $segments(cuts, found)), ahead = most(0, $segments(cuts, least(found + 1, cuts.count)) - item);
        ${self}_t cut = {found, item, 0};
        if (found == cuts.count || behind <= least(ahead, $SLACK))
            cut.item -= least(behind, $SLACK);
        else if (ahead <= $SLACK)
            cut.segment++, cut.item += ahead;
        else
            cut.item = ${self}_aligned(item, lead), cut.open = 1;
        if (thread_index() % ${search.THREADS} == 0)
            s->side[side] = cut;
    }
}
