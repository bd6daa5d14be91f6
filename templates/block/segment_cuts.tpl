@-- Merge path: cuts the list of items and ends of `segments` into equal shares of at least LEAST, one for each block. A cut
@-- moves by up to SLACK items to keep a segment whole.
@local WEIGHT = 4 -- of an end, in items
@local search = use("thread/search", { by_warp = segments.checked and target.votes(BLOCK) or false })
@local ALIGN = 1
@while ALIGN < 128 and 2 * ALIGN <= SLACK and ALIGN * size < 128 do ALIGN = 2 * ALIGN end
@self.ALIGN = ALIGN
@self.blocks = ("div_up(n + %d * (%s), %d)"):format(WEIGHT, segments.count, LEAST)
typedef struct {
    i64 segment, item;
    int open; // it lies inside the segment
} ${self}_t;

typedef struct {
    ${self}_t side[2];
} ${self}_shared;

// Rounds down to where a cache line begins, if one does at item `lead`.
DEVICE i64 ${self}_aligned(i64 item, i64 lead) { return item - ((item - lead) & ${ALIGN - 1}); }

// Finds both ends of a block's `own` share.
DEVICE void $self(SHARED ${self}_shared *s, ${segments.handle}cuts, i64 lead, i64 own, i64 shares)
{
    const i64 work = cuts.high - cuts.low + $WEIGHT * cuts.count;
    const i64 share = work <= shares * $LEAST ? $LEAST : div_up(work, shares);
    ROLLED for (int side = thread_index() / ${search.THREADS}; side < 2; side += $BLOCK / ${search.THREADS}) {
        const i64 steps = cuts.low + (own + side) * share;
@if segments.checked then
            @search.find("cuts.count", function(index) return ("%s(cuts, %s + 1) + %d * %s < steps"):format(segments.name, index, WEIGHT, index) end)
@else
            const i64 found = steps >= work ? cuts.count : least(cuts.count, (i64)((u64)(steps + ${WEIGHT - 1}) / (u64)(${segments.row_length} + $WEIGHT)));
@end
        const i64 head = $segments(cuts, found), reached = steps - $WEIGHT * found;
        const i64 item = most(cuts.low, least(most(reached, least(head, reached + $WEIGHT)), cuts.high));
        const i64 behind = most(0, item - head), ahead = most(0, $segments(cuts, least(found + 1, cuts.count)) - item);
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
