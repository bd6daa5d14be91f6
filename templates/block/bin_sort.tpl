@-- Sorts a striped tile by ordinals. Atomics drop the keys into thousands of even bins, which leaves each key near
@-- its place, and block/windows does the rest. Keys that crowd into few bins take radix passes instead.
@local K, BLOCK, ITEMS, TILE = order.T, shape.BLOCK, shape.ITEMS, shape.TILE
@local stripes, scan = use("block/stripes", { shape = shape }), use("block/sum", { shape = shape })
@local scale = use("thread/key_scale", { order = order })
@local range, notes = use("block/range", { order = order, shape = shape }), use("block/notes", { shape = shape })
@local radix = use("block/radix_passes", { word = word, shape = shape, segmented = segmented })
@local windows = BLOCK > 1 and ITEMS > 1 and ITEMS <= 32 and use("block/windows", { word = word, shape = shape })
@-- A few rounds of windows sort a bin of CROWD keys.
@local NEAR, CROWD = windows and windows.NEAR or 0, windows and 3 * ITEMS or BLOCK == 1 and 32 or 0
@local BINS = shape.BINS
@local cells = segmented and "1 << 15" or BINS == ITEMS and "count" or ("(count * %d + %d) / %d"):format(BINS, ITEMS - 1, ITEMS)
@self.room, self.windows = windows and windows.room or TILE, windows
typedef struct {
    ${radix}_shared radix;
    ${range}_shared range;
    ${scan}_shared scan;
    u32 fullest, unsorted_after;
    int failures, skips; // after tiles whose bins were crowded, some next ones go without
} ${self}_shared;

typedef struct {
    ${range.T} range;
    int binned, fullest;
} ${self}_plan;

@local function own_bins(body)
    if (own * $ITEMS < count) {
        ${shape.loop} for (int k = 0; k < $BINS; k++) {
            SHARED u32 *bin = bins + own * $BINS + k;
            @body()
        }
    }
@end
// Forgets earlier tiles.
DEVICE void ${self}_begin(SHARED ${self}_shared *s)
{
    if (thread_index() == 0)
        s->failures = s->skips = 0;
}

// The first step. It has a barrier.
DEVICE ${self}_plan ${self}_measure(SHARED ${self}_shared *s, SHARED u32 *bins, $K *key, int count)
{
    const int own = fresh_thread_index();
    @own_bins(function()
        *bin = 0;
    @end)
    if (own == 0)
        s->unsorted_after = 0, s->fullest = s->skips ? s->fullest : 0;
    const ${self}_plan plan = {$range(&s->range, key, count), 0, 0};
    return plan;
}

// Gives each key its first place. After the next barrier, the bins are free.
DEVICE void ${self}_place(SHARED ${self}_shared *s, SHARED u32 *bins, ${segmented and notes.name .. " segments, " or ""}${self}_plan *plan,
                          const $K *key, u32 *place, int count)
{
    // A narrow range is sure to crowd, and takes few passes.
    if (s->skips) {
        plan->fullest = (int)s->fullest;
    } else if (${CROWD > 0 and "plan->range.high - plan->range.low > (u32)count / 8" or "0"}) {
        const $scale scale = ${scale}_of(plan->range.low, plan->range.high, $cells);
        @stripes.each(function(exists)
            u32 bin = (u32)${scale}_inner_cell(scale, key[k]);
            @if segmented then
                const u32 segment = ${notes}_at(segments, first, step);
                bin = (segment >> 16) + (bin * (segment & 0xffff) >> 15);
            @end
            // A branch would cost more than counting items past the end in later bins. Offsets in bytes save shifts.
            const u32 offset = ($exists ? bin : ${BINS < ITEMS and BINS * BLOCK .. " + (u32)first % 64" or "(u32)(first + step)"}) * 4;
            place[k] = offset + (${BLOCK == 1 and "bins[bin]++" or "add_shared((SHARED u32 *)((SHARED char *)bins + offset), 1)"} << 16);
        @end)
        sync_block();

        const int own = fresh_thread_index();
        u32 sum = 0, fullest = 0;
        @own_bins(function()
            sum += *bin, fullest = *bin > fullest ? *bin : fullest;
        @end)
        if (fullest > $NEAR)
            max_shared(&s->fullest, fullest);
        sum = ${scan}_post(&s->scan, sum, (count + ${ITEMS - 1}) / $ITEMS);
        sync_block();
        sum = ${scan}_before(&s->scan, sum);
        @own_bins(function()
            const u32 keys = *bin;
            *bin = sum;
            sum += keys;
        @end)
        sync_block();
        plan->fullest = (int)s->fullest;
    @if word.tagged or not windows then
            plan->binned = plan->fullest <= $CROWD;
    @else
            // Full bins may hold copies of one key, which need no sorting.
            plan->binned = 1;
    @end
    }
    if (plan->binned) {
        @stripes.each(function()
            place[k] = *(SHARED u32 *)((SHARED char *)bins + (place[k] & 0xffff)) + (place[k] >> 16);
        @end)
    } else {
        @stripes.each(function()
            place[k] = (u32)(first + step);
        @end)
    }
}

// Sorts the placed words. It needs a barrier before it, and ends with one.
DEVICE void $self(SHARED ${self}_shared *s, SHARED $word *tile, ${self}_plan plan, int count)
{
    int unsorted = plan.range.low != plan.range.high;
@if windows then
        if (plan.binned)
            unsorted = $windows(&s->unsorted_after, tile, count, plan.fullest, plan.fullest <= $CROWD ? ~0u : 1);
@elseif BLOCK == 1 then
        for (int next = 1; plan.binned && next < count; next++) {
            const $word one = tile[next];
            int at = next;
            for (; at > 0 && ${word}_before(one, tile[at - 1]); at--)
                tile[at] = tile[at - 1];
            tile[at] = one;
        }
        unsorted = unsorted && !plan.binned;
@end
    if (fresh_thread_index() == 0) {
        if (s->skips) {
            s->skips--;
        } else {
            s->failures = unsorted && plan.fullest ? s->failures + 1 : 0;
            s->skips = (int)least(most(2 * s->failures - 2, 0), 15);
        }
    }
    if (unsorted)
        $radix(&s->radix, tile, count, plan.range.low, plan.range.high, plan.fullest > count / 24);
}
