@-- Loads up to a tile of keys and values, sorts them and stores them. Each position's note says how far from it the item
@-- is in the input, unless the notes are `segmented` and the items lie where they will go.
@local K, V, BLOCK, ITEMS = order.T, shape.V, shape.BLOCK, shape.ITEMS
@local sort = use("block/sort", { order = order, shape = shape, V = V or nil, tagged = shape.tagged or segmented, segmented = segmented })
@local stripes, notes, word = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape }), sort.word
@local exact = order.lossy and use("thread/order", { T = K, descending = order.descending, exact = true, whole = true })
@local address = segmented and "start + at" or ("at + %s_at(notes, at)"):format(notes.name)
@self.sort = sort
@need("global_barrier")
typedef struct {
    ${sort}_shared sort;
    u32 inexact;
} ${self}_shared;

// Call it before the barrier that follows the notes.
DEVICE $notes ${self}_open(SHARED ${self}_shared *s)
{
    if (thread_index() == 0)
        s->inexact = 0;
    return ${sort}_notes(&s->sort);
}

// Put a barrier after it. If `numbered`, an item's value is its position${segmented and " in its segment" or ""}.
DEVICE void $self(SHARED ${self}_shared *s, ${arrays} arrays, int numbered, i64 start, int count)
{
    const $notes notes = ${sort}_notes(&s->sort);
    SHARED $word *tile = s->sort.tile.word;
    $K key[$ITEMS];
    u32 place[$ITEMS];
    (void)notes, (void)numbered;
    @stripes.each(function()
        const int at = i < count ? i : count - 1;
        key[k] = arrays.from_keys[$address];
    @end)
@if exact then
        int inexact = 0;
        @stripes.each(function()
            inexact |= $exact(key[k]) != $order(key[k]);
        @end)
        if (inexact)
            max_shared(&s->inexact, 1);
@end
    ${sort}_plan plan = ${sort}_measure(&s->sort, key, count);
    ${sort}_place(&s->sort, &plan, key, place, count);
@if V then
        $V value[$ITEMS];
        @stripes.each(function()
            const int at = i < count ? i : count - 1;
            value[k] = ${shape.numbers and ("numbered ? (%s)(at%s) : "):format(V.name, segmented and " - (int)(place[k] >> 16)" or "") or ""}arrays.from_values[$address];
        @end)
@end
    sync_block();
@if exact then
        // Keys that their ordinals would not give back, such as -0.0, wait in the output.
        inexact = (int)s->inexact;
        if (inexact) {
            @stripes.each(function()
                if (i < count)
                    arrays.to_keys[start + i] = key[k];
            @end)
        }
@end
@if V then
        @stripes.each(function()
            s->sort.side.value[i] = value[k];
        @end)
@end
    ${sort}_finish(&s->sort, plan, key, place, count);
@if exact then
        if (inexact) {
            sync_block_global();
            ROLLED for (int i = thread_index(); i < count; i += $BLOCK) {
                const int position = ${word}_position(tile[i]);
                tile[i] = ${word}_of($exact(arrays.to_keys[start + position]), position, 0);
            }
            sync_block_global();
        }
@end

    ${BLOCK > 1 and "UNROLLED_BY_4 " or ""}for (int i = thread_index(); i < count; i += $BLOCK) {
        const $word one = tile[i];
        arrays.to_keys[start + i] = ${order.compares and "" or (exact or order).name .. "_key"}(${word}_ordinal(one));
@if V then
            arrays.to_values[start + i] = s->sort.side.value[${word}_position(one)];
@end
    }
}
