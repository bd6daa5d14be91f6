@-- Sorts a tile of keys, dealt out by block/stripes, into words in shared memory. It has steps, so that a caller can
@-- work between them: `measure`, `place`, a barrier, and `finish`. Until that barrier the words' memory holds the
@-- caller's block/notes; after it, `side` is free for an array of V. If `segmented`, each position's note is its
@-- segment's first position, shifted up by 16, and its length.
@local K, TILE, V = order.T, shape.TILE, parameters.V
@local word = use("thread/sort_word", { order = order, shape = shape, tagged = tagged, segmented = segmented })
@local stripes, notes = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape })
@local bins = not order.compares and use("block/bin_sort", { order = order, word = word, shape = shape, segmented = segmented })
@local merges = order.compares and use("block/merge_sort", { W = word.W, order = word, BLOCK = shape.BLOCK, ITEMS = shape.ITEMS })
@local short = bins and bins.windows and word.tagged and word.W.size == 8
@    and not segmented and use("thread/short_word", { word = word })
@local short_windows = short and use("block/windows", { name = "short_windows", word = short, shape = shape })
@self.word, self.short, self.bins = word, short, bins
typedef struct {
    union {
        $word word[${(bins or merges).room}];
        ${notes}_shared note;
@if short then
            $short brief[${bins.room}];
@end
    } tile;
@if bins or V then
        union {
    @if bins then
                u32 bin[${shape.ALL_BINS}];
    @end
    @if V then
                $V value[$TILE];
    @end
        } side;
@end
@if bins then
        ${bins}_shared bins;
@else
        ${merges}_shared merges;
@end
    u32 heads[${notes.WORDS}];
} ${self}_shared;

typedef ${bins and bins.name .. "_plan" or "int"} ${self}_plan;

DEVICE $notes ${self}_notes(SHARED ${self}_shared *s)
{
    const $notes notes = {s->heads, &s->tile.note};
    return notes;
}

DEVICE ${self}_plan ${self}_measure(SHARED ${self}_shared *s, $K *key, int count)
{
    return ${bins and bins.name .. "_measure(&s->bins, s->side.bin, key, count)" or "(void)s, (void)key, count"};
}

DEVICE void ${self}_place(SHARED ${self}_shared *s, ${self}_plan *plan, const $K *key, u32 *place, int count)
{
@if bins then
        ${bins}_place(&s->bins, s->side.bin, ${segmented and self.name .. "_notes(s), " or ""}plan, key, place, count);
@else
        (void)s, (void)plan, (void)key, (void)place, (void)count;
@end
@if segmented then
        // Above each place goes where its segment begins.
        @stripes.each(function()
            place[k] = (place[k] & 0xffff) | (${notes}_at(${self}_notes(s), first, step) & 0xffff0000u);
        @end)
@end
}

@local place = merges and "first + step" or segmented and "place[k] & 0xffff" or "place[k]"
// It ends with a barrier.
DEVICE void ${self}_finish(SHARED ${self}_shared *s, ${self}_plan plan, const $K *key, const u32 *place, int count)
{
    (void)place;
    @stripes.each(function(exists)
        if ($exists)
            s->tile.word[$place] = ${word.of("key[k]", "first + step", segmented and "(int)(place[k] >> 16)" or "0")};
    @end)
@if bins then
    @if bins.windows then
            ${bins.windows}_pad(s->tile.word, count);
    @end
        sync_block();
        $bins(&s->bins, s->tile.word, plan, count);
@else
        (void)plan;
        sync_block();
        $merges(&s->merges, s->tile.word, count);
@end
}
@if short then

    // Does as _finish with short words, if they can hold the tile's.
    DEVICE int ${self}_finish_short(SHARED ${self}_shared *s, ${self}_plan plan, const $K *key, const u32 *place, int count)
    {
        if (!plan.binned || plan.range.high - plan.range.low >= ${short.SPREAD})
            return 0;
        @stripes.each(function(exists)
            if ($exists)
                s->tile.brief[place[k]] = ${short}_of((u32)($order(key[k]) - plan.range.low), first + step);
        @end)
        ${bins}_begin(&s->bins);
        ${short_windows}_pad(s->tile.brief, count);
        sync_block();
        $short_windows(&s->bins.unsorted_after, s->tile.brief, count, plan.fullest, ~0u);
        return 1;
    }
@end
