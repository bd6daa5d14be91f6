@-- Chooses how a group's keys become digits, from a striped tile of samples. If the samples are spread evenly, a digit is
@-- an even cell; if no finer cell is crowded, a table gives its digit; otherwise keys search among splitters. Splitter d
@-- is the sample of rank (d + 1) * count / digits.
@local K, BLOCK, scale, CELLS = order.T, shape.BLOCK, level.scale, level.CELLS
@local word = not scale and use("thread/sort_word", { order = order, shape = shape, tagged = true, segmented = false })
@local sort = word and use("block/merge_sort", { W = word.W, order = word, BLOCK = BLOCK, ITEMS = shape.ITEMS })
@local stripes, sum = use("block/stripes", { shape = shape }), use("block/sum", { shape = shape })
@local range = scale and use("block/range", { order = order, shape = shape })
@local ranks = scale and use("block/find_ranks", { O = order.O, shape = shape })
@local count_before = together and use("block/count_before", { order = order })
@local radix = radix_bits and use("block/plan_radix", { order = order, shape = shape, BITS = radix_bits })
@local EACH = (DIGITS + BLOCK - 1) // BLOCK
@need("counters")
typedef struct {
    union {
        ${scale and ranks.name .. "_shared ranks" or ("%s word[%d]"):format(word.name, sort.room)};
        i64 address[${shape.TILE}]; // for the caller
    } tile;
@if scale then
        ${range}_shared range;
        ${sum}_shared misfit, samples;
        u32 cell[$CELLS][$DIGITS], span, crowded, varying;
@else
        ${sort}_shared sort;
@end
} ${self}_shared;
@if scale then

    // How many splitters are among the first so many sorted samples.
    DEVICE u32 ${self}_among(u32 samples, int count, int digits)
    {
        return samples ? (samples * (u32)digits - 1) / (u32)count : 0;
    }

    // Counts the samples in $CELLS cells for each digit. Unless they are even, it gives each cell its first splitter, and the
    // group its span. A bucket has `spare` sixteenths of its size to spare.
    DEVICE void ${self}_count_cells(SHARED ${self}_shared *s, sort_group *group, const $K *key, int count, int spare, GLOBAL u32 *cells,
                                    int writes)
    {
        const int digits = group->digits, own = fresh_thread_index() * $EACH, end = own + $EACH < digits ? own + $EACH : digits;
        @stripes.each(function(exists)
            const u32 cell = $exists ? (u32)${scale}_inner_cell(group->scale, key[k]) : 0;
            add_shared(&s->cell[cell % $CELLS][cell / $CELLS], $exists);
        @end)
        sync_block();
        // Pearson's test: chance alone makes each digit's term about 1.
        const float expected = (float)count / (float)digits, weight = 16 / expected;
        u32 sixteenths = 0, samples = 0, fullest = 0;
        ROLLED for (int d = own; d < end; d++) {
            u32 found = 0;
            UNROLLED for (int k = 0; k < $CELLS; k++)
                found += s->cell[k][d], fullest = s->cell[k][d] > fullest ? s->cell[k][d] : fullest;
            const float off = (float)found - expected, term = off * off * weight;
            sixteenths += term > 20 * 16 ? 1 << 16 : (u32)term, samples += found;
        }
        if (fullest * 16 > (u32)((float)spare * expected))
            max_shared(&s->crowded, fullest);
        ${sum}_post_for_total(&s->misfit, sixteenths);
        samples = ${sum}_post(&s->samples, samples, $DIGITS);
        sync_block();
        // The sum's variance is twice its mean. This allows three and a half deviations.
        const float excess = (float)${sum}_total(&s->misfit) / 16 - (float)digits;
        if (excess <= 0 || excess * excess <= (float)(24 * digits))
            return;
        // Every key searches as many splitters as the fullest cell has. If those are many, the cells are no help.
        if ((float)s->crowded > 12 * expected) {
            group->span = digits - 1;
            return;
        }

        samples = ${sum}_before(&s->samples, samples);
        u32 below = ${self}_among(samples, count, digits), span = 0;
        ROLLED for (int d = own; d < end; d++) {
            ROLLED for (int quarter = 0; quarter < $CELLS; quarter += 4) {
                u32 four = 0;
                UNROLLED for (int k = 0; k < 4; k++) {
                    const u32 after = ${self}_among(samples += s->cell[quarter + k][d], count, digits);
                    four |= below << 8 * k, span = after - below > span ? after - below : span, below = after;
                }
                if (writes)
                    cells[(d * $CELLS + quarter) / 4] = four;
            }
        }
        group->has_cells = 1;
        if (s->crowded) {
            if (span)
                max_shared(&s->span, span);
            sync_block();
            group->span = (int)s->span;
        }
    }
@end

@if scale then
    DEVICE void ${self}_offer_splitters(SHARED ${self}_shared *s, int digits, ${sample}_sampling samples, u32 index, u32 rank,
                                        GLOBAL sort_splitter *splitters)
    {
        ROLLED for (u32 d = ${self}_among(rank, samples.count, digits); d < ${self}_among(rank + 1, samples.count, digits); d++) {
            const sort_splitter splitter = {s->tile.ranks.ordinal[index], ${sample}_position(samples, (int)index)};
            splitters[d] = splitter;
        }
    }

    DEVICE void ${self}_select_splitters(SHARED ${self}_shared *s, int digits, ${sample}_sampling samples, int alike, GLOBAL sort_splitter *splitters)
    {
        if (!alike)
            ${ranks}_group(&s->tile.ranks, samples.count, (u32)(samples.seed >> 16));
        ROLLED for (int i = fresh_thread_index(); i < samples.count; i += $BLOCK) {
            const u32 index = alike ? (u32)i : s->tile.ranks.grouped[i];
            SHARED const u32 *border = ${ranks}_borders(&s->tile.ranks, alike ? 0 : index);
            if (alike || ${self}_among(border[0], samples.count, digits) < ${self}_among(border[1], samples.count, digits))
                ${self}_offer_splitters(s, digits, samples, index, alike ? index : $ranks(&s->tile.ranks, index), splitters);
        }
    }
@else
    DEVICE void ${self}_sort_splitters(SHARED ${self}_shared *s, int digits, const $K *key, ${sample}_sampling samples, GLOBAL sort_splitter *splitters)
    {
        const int count = samples.count;
        sync_block();
        @stripes.each(function(exists)
            if ($exists)
                (s->tile.word + first)[step] = ${word.of("key[k]", "first + step", "0")};
        @end)
        sync_block();
        $sort(&s->sort, s->tile.word, count);
        ROLLED for (int d = fresh_thread_index(); d < digits - 1; d += $BLOCK) {
            const $word one = s->tile.word[(d + 1) * count / digits];
            const sort_splitter splitter = {${word}_ordinal(one), ${sample}_position(samples, ${word}_position(one))};
            splitters[d] = splitter;
        }
    }
@end
@if together then

    // All blocks have the same samples, and each finds the ranks of some.
    DEVICE void ${self}_count_splitters(SHARED ${self}_shared *s, int digits, ${sample}_sampling samples, GLOBAL sort_splitter *splitters)
    {
        const int count = samples.count, lane = ${stripes}_lane();
        SHARED const ${order.O} *ordinal = s->tile.ranks.ordinal;
        SHARED u32 *before = s->cell[0];
        ROLLED for (int first = (int)block_index() * WARP; first < count; first += (int)block_count() * WARP) {
            const int own = first + lane < count ? first + lane : count - 1;
            if (thread_index() < WARP)
                before[lane] = 0;
            sync_block();
            $count_before(before + lane, ordinal, ordinal[own], own, 0, first + lane < count ? count : 0, ${stripes}_row(), $BLOCK / WARP);
            sync_block();
            if (thread_index() < WARP && first + lane < count)
                ${self}_offer_splitters(s, digits, samples, (u32)own, before[lane], splitters);
        }
    }
@end

// Fills in a group of two or more digits, perhaps `together` with all other blocks${radix and ", and any `plan`" or ""}. Put a barrier after it.
DEVICE void $self(SHARED ${self}_shared *s, sort_group *group, $K *key, ${sample}_sampling samples, int spare, GLOBAL sort_splitter *splitters,
                  GLOBAL u32 *cells, int together${radix and ", GLOBAL radix_plan *plan" or ""})
{
@if scale then
        ${BLOCK > 1 and "UNROLLED_BY_4 " or ""}for (int cell = fresh_thread_index(); cell < ${CELLS * DIGITS}; cell += $BLOCK)
            s->cell[(u32)cell / $DIGITS][(u32)cell % $DIGITS] = 0;
        if (fresh_thread_index() == 0)
            s->span = s->crowded = s->varying = 0;
        const int count = samples.count, writes = !together || block_index() == 0;
        const ${range.T} range = $range(&s->range, key, count);
        @stripes.each(function()
            (s->tile.ranks.ordinal + first)[step] = $order(key[k]);
        @end)
        group->scale = ${scale}_of(range.low, range.high, $CELLS * group->digits);
        ${self}_count_cells(s, group, key, count, spare, cells, writes);
    @if radix then
            if (plan) {
                const radix_plan judged = $radix(&s->varying, s->tile.ranks.ordinal, count, range.low, range.high);
                if (writes && thread_index() == 0)
                    *plan = judged;
            }
    @end
        if (!group->has_cells)
            group->scale = ${scale}_of(range.low, range.high, group->digits);
        if (group->span == 0)
            return;
    @if together then
            if (together) {
                ${self}_count_splitters(s, group->digits, samples, splitters);
                return;
            }
    @end
        ${self}_select_splitters(s, group->digits, samples, range.low == range.high, splitters);
@else
        (void)spare, (void)cells, (void)together;
        group->span = group->digits - 1;
        ${self}_sort_splitters(s, group->digits, key, samples, splitters);
@end
}
