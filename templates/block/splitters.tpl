@-- Chooses how a group's keys become digits, from a striped tile of samples: by even cells if the samples fill those
@-- evenly, and otherwise by splitters. Splitter d is the sample of rank (d + 1) * count / digits.
@local K, BLOCK, scale, CELLS = order.T, shape.BLOCK, level.scale, level.CELLS
@local sort = use("block/sort", { order = order, shape = shape, tagged = true, segmented = false })
@local stripes, sum, word = use("block/stripes", { shape = shape }), use("block/sum", { shape = shape }), sort.word
@local count_before = together and use("block/count_before", { O = order.O, BLOCK = BLOCK })
@local EACH = (DIGITS + BLOCK - 1) // BLOCK
@need("counters")
typedef struct {
    ${sort}_shared sort;
@if scale then
        ${sum}_shared misfit, samples;
        u32 cell[${CELLS * DIGITS}], span;
@end
} ${self}_shared;
@if scale then

    // How many splitters are among the first so many sorted samples.
    DEVICE u32 ${self}_among(u32 samples, int count, int digits)
    {
        return samples ? (samples * (u32)digits - 1) / (u32)count : 0;
    }

    // Counts the samples in $CELLS cells for each digit. Sets the group's span, unless they are even, and the cells' first splitters.
    DEVICE void ${self}_count_cells(SHARED ${self}_shared *s, sort_group *group, const $K *key, int count, GLOBAL u8 *cells, int writes)
    {
        const int digits = group->digits, own = fresh_thread_index() * $EACH, end = own + $EACH < digits ? own + $EACH : digits;
        @stripes.each(function(exists)
            add_shared(s->cell + ($exists ? ${scale}_inner_cell(group->scale, key[k]) : 0), $exists);
        @end)
        sync_block();
        // Pearson's test: chance alone makes each digit's term about 1.
        const float expected = (float)count / (float)digits, weight = 16 / expected;
        u32 sixteenths = 0, samples = 0;
        ROLLED for (int d = own; d < end; d++) {
            u32 found = 0;
            UNROLLED for (int k = 0; k < $CELLS; k++)
                found += s->cell[d * $CELLS + k];
            const float off = (float)found - expected, term = off * off * weight;
            sixteenths += term > 20 * 16 ? 1 << 16 : (u32)term, samples += found;
        }
        ${sum}_post_for_total(&s->misfit, sixteenths);
        samples = ${sum}_post(&s->samples, samples, $DIGITS);
        sync_block();
        // The sum's variance is twice its mean. This allows three and a half deviations.
        const float excess = (float)${sum}_total(&s->misfit) / 16 - (float)digits;
        if (excess <= 0 || excess * excess <= (float)(24 * digits))
            return;

        // Every key searches as many splitters as the fullest cell has. If those are many, the cells are no help.
        samples = ${sum}_before(&s->samples, samples);
        u32 below = ${self}_among(samples, count, digits), span = 0;
        ROLLED for (int cell = own * $CELLS; cell < end * $CELLS; cell++) {
            samples += s->cell[cell];
            s->cell[cell] = below;
            below = ${self}_among(samples, count, digits);
            span = below - s->cell[cell] > span ? below - s->cell[cell] : span;
        }
        if (span)
            max_shared(&s->span, span);
        sync_block();
        group->span = s->span < 16 ? (int)s->span : digits - 1;
        ROLLED for (int cell = fresh_thread_index(); writes && group->span < digits - 1 && cell < $CELLS * digits; cell += $BLOCK)
            cells[cell] = (u8)least(s->cell[cell], digits - 1 - group->span);
    }
@end

DEVICE void ${self}_sort_splitters(SHARED ${self}_shared *s, ${sort}_plan plan, int digits, const $K *key, sampling samples,
                                   GLOBAL sort_splitter *splitters)
{
    const int count = samples.count;
    @stripes.declare(types.u32, "place")
    ${sort}_place(&s->sort, &plan, key, place, count);
    sync_block();
    ${sort}_finish(&s->sort, plan, key, place, count);
    ROLLED for (int d = fresh_thread_index(); d < digits - 1; d += $BLOCK) {
        const $word one = s->sort.tile.word[(d + 1) * count / digits];
        const sort_splitter splitter = {${word}_ordinal(one), ${sample}_position(samples, ${word}_position(one))};
        splitters[d] = splitter;
    }
}
@if together then

    // All blocks have the same samples, and each finds the ranks of some. It takes the same time on any keys.
    DEVICE void ${self}_count_splitters(SHARED ${self}_shared *s, int digits, const $K *key, sampling samples,
                                        GLOBAL sort_splitter *splitters)
    {
        const int count = samples.count, lane = ${stripes}_lane();
        SHARED ${order.O} *ordinal = (SHARED ${order.O} *)s->sort.tile.word;
        SHARED u32 *before = s->sort.side.bin; // which measuring has cleared
        @stripes.each(function()
            (ordinal + first)[step] = $order(key[k]);
        @end)
        sync_block();
        ROLLED for (int first = (int)block_index() * WARP; first < count; first += (int)block_count() * WARP) {
            const int own = first + lane < count ? first + lane : count - 1;
            $count_before(before + own, ordinal, count, ordinal[own], own, 0, first + lane < count ? count : 0);
        }
        sync_block();
        ROLLED for (int own = fresh_thread_index(); own < count; own += $BLOCK) {
            const sort_splitter splitter = {ordinal[own], ${sample}_position(samples, own)};
            if ((u32)own / WARP % (u32)block_count() == block_index()) {
                ROLLED for (u32 d = ${self}_among(before[own], count, digits); d < ${self}_among(before[own] + 1, count, digits); d++)
                    splitters[d] = splitter;
            }
        }
    }
@end

// Fills in a group of two or more digits, perhaps `together` with all other blocks. Put a barrier after it.
DEVICE void $self(SHARED ${self}_shared *s, sort_group *group, $K *key, sampling samples, GLOBAL sort_splitter *splitters,
                  GLOBAL u8 *cells, int together)
{
@if scale then
        ROLLED for (int cell = fresh_thread_index(); cell < $CELLS * group->digits; cell += $BLOCK)
            s->cell[cell] = 0;
        if (fresh_thread_index() == 0)
            s->span = 0;
@end
    const ${sort}_plan plan = ${sort}_measure(&s->sort, key, samples.count);
@if scale then
        group->scale = ${scale}_of(plan.range.low, plan.range.high, $CELLS * group->digits);
        ${self}_count_cells(s, group, key, samples.count, cells, !together || block_index() == 0);
        if (group->span == 0) {
            group->scale = ${scale}_of(plan.range.low, plan.range.high, group->digits);
            return;
        }
@else
        (void)cells, (void)together;
        group->span = group->digits - 1;
@end
@if together then
        if (together) {
            ${self}_count_splitters(s, group->digits, key, samples, splitters);
            return;
        }
@end
    ${self}_sort_splitters(s, plan, group->digits, key, samples, splitters);
}
