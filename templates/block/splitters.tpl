@-- Chooses how a group's keys become digits, from a striped tile of samples: by even cells if the samples fill those
@-- evenly, and otherwise by splitters from the sorted samples.
@local K, BLOCK, scale, CELLS = order.T, shape.BLOCK, level.scale, level.CELLS
@local sort = use("block/sort", { order = order, shape = shape, tagged = true, segmented = false })
@local stripes, scan, word = use("block/stripes", { shape = shape }), use("block/sum", { shape = shape }), sort.word
@need("counters")
typedef struct {
    ${sort}_shared sort;
    ${scan}_shared scan;
    u32 cell[${DIGITS}], span;
} ${self}_shared;
@if scale then

    // Pearson's test: chance alone makes each cell's term about 1.
    DEVICE int ${self}_are_even(SHARED ${self}_shared *s, $scale scale, const $K *key, int count, int digits)
    {
        @stripes.each(function(exists)
            if ($exists)
                add_shared(s->cell + ${scale}_inner_cell(scale, key[k]), 1);
        @end)
        sync_block();
        const float expected = (float)count / (float)digits, weight = 16 / expected;
        u32 sixteenths = 0;
        ROLLED for (int d = fresh_thread_index(); d < digits; d += $BLOCK) {
            const float off = (float)s->cell[d] - expected, term = off * off * weight;
            sixteenths += term > 20 * 16 ? 1 << 16 : (u32)term;
        }
        ${scan}_post_for_total(&s->scan, sixteenths);
        sync_block();
        return ${scan}_total(&s->scan) <= (u32)digits * 20 + 64;
    }

    // How many splitters lie in earlier cells.
    DEVICE int ${self}_below(SHARED ${self}_shared *s, int digits, int cell)
    {
        int below = 0;
        ROLLED for (int left = digits; left > 1; left -= left / 2)
            below += (int)s->cell[below + left / 2 - 1] < cell ? left / 2 : 0;
        return below;
    }
@end

DEVICE void ${self}_pick_splitters(SHARED ${self}_shared *s, ${sort}_plan plan, sort_group *group, const $K *key, sampling samples,
                                   GLOBAL sort_splitter *splitters, GLOBAL u8 *cells)
{
    const int count = samples.count, digits = group->digits;
    @stripes.declare(types.u32, "place")
    ${sort}_place(&s->sort, &plan, key, place, count);
    sync_block();
    ${sort}_finish(&s->sort, plan, key, place, count);
@if scale then
        group->scale = ${scale}_of(plan.range.low, plan.range.high, $CELLS * digits);
@end
    ROLLED for (int d = fresh_thread_index(); d < digits - 1; d += $BLOCK) {
        const $word one = s->sort.tile.word[(d + 1) * count / digits];
        const sort_splitter splitter = {${word}_ordinal(one), ${sample}_position(samples, ${word}_position(one))};
        splitters[d] = splitter;
@if scale then
            s->cell[d] = (u32)${scale}_inner_cell(group->scale, ${order}_key(splitter.ordinal));
@end
    }
@if scale then
        sync_block();
        // Every key searches as many splitters as the fullest cell has. If those are many, the cells are no help.
        ROLLED for (int d = fresh_thread_index(); d < digits - 1; d += $BLOCK) {
            if (d == digits - 2 || s->cell[d + 1] != s->cell[d])
                max_shared(&s->span, (u32)(d + 1 - ${self}_below(s, digits, (int)s->cell[d])));
        }
        sync_block();
        group->span = s->span < 16 ? (int)s->span : digits - 1;
        ROLLED for (int cell = fresh_thread_index(); group->span < digits - 1 && cell < $CELLS * digits; cell += $BLOCK)
            cells[cell] = (u8)least(${self}_below(s, digits, cell), digits - 1 - group->span);
@else
        (void)cells;
        group->span = digits - 1;
@end
}

// Fills in a group of two or more digits. Put a barrier after it.
DEVICE void $self(SHARED ${self}_shared *s, sort_group *group, $K *key, sampling samples, GLOBAL sort_splitter *splitters,
                  GLOBAL u8 *cells)
{
@if scale then
        ROLLED for (int d = fresh_thread_index(); d < group->digits; d += $BLOCK)
            s->cell[d] = 0;
        if (fresh_thread_index() == 0)
            s->span = 0;
@end
    const ${sort}_plan plan = ${sort}_measure(&s->sort, key, samples.count);
@if scale then
        group->scale = ${scale}_of(plan.range.low, plan.range.high, group->digits);
        if (!${self}_are_even(s, group->scale, key, samples.count, group->digits))
    @end
    ${scale and "    " or ""}${self}_pick_splitters(s, plan, group, key, samples, splitters, cells);
}
