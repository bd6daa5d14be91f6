@-- Loads up to a tile of keys and values, sorts them and stores them. The items lie where they will go, unless they are
@-- `scattered` and each position's note says how far from it its item is. If `segmented`, the notes are block/sort's.
@local K, V, BLOCK = order.T, shape.V, shape.BLOCK
@local exact = order.lossy and use("thread/order", { T = K, descending = order.descending, exact = true, whole = true })
@-- Exact ordinals are cheaper, and do for floats once all zeros and NaNs are alike.
@local plain = order.float and exact or order
@local sort = use("block/sort", {
@    order = plain, shape = shape, V = V or nil, tagged = shape.tagged or segmented, segmented = segmented,
@})
@local stripes, notes, word = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape }), sort.word
@local function gather(T) return use("block/load_stripes", { T = T, shape = shape }) end
@local keys, values = gather(K), V and gather(V)
@need("global_barrier")
typedef struct {
    ${sort}_shared sort;
    i64 start; // registers are too scarce to hold it meanwhile
    u32 inexact;
} ${self}_shared;

// Call it before the first tile.
DEVICE void ${self}_begin(SHARED ${self}_shared *s) { ${order.compares and "(void)s" or sort.bins.name .. "_begin(&s->sort.bins)"}; }

// Call it before the barrier that follows the notes.
DEVICE $notes ${self}_open(SHARED ${self}_shared *s)
{
    if (thread_index() == 0)
        s->inexact = 0;
    return ${sort}_notes(&s->sort);
}

@local function store(from)
    @stripes.each_aligned("start", function(exists)
        const $word one = $from;
        const $K sorted = ${order.compares and "" or (exact or order).name .. "_key"}(${word}_ordinal(one));
        if ($exists)
            (arrays.to_keys + start + first)[step] = sorted;
        @if V then
            const $V moved = s->sort.side.value[$exists ? ${word}_position(one) : 0];
            if ($exists)
                (arrays.to_values + start + first)[step] = moved;
        @end
    @end)
@end
// Put a barrier after it. If `numbered`, an item's value is its position${segmented and " in its segment" or ""}.
DEVICE void $self(SHARED ${self}_shared *s, ${arrays} arrays, int numbered, int scattered, i64 start, int count)
{
    const $notes notes = ${sort}_notes(&s->sort);
    SHARED $word *tile = s->sort.tile.word;
    (void)numbered;
    if (fresh_thread_index() == 0)
        s->start = start;
    @stripes.declare(K, "key")
    $keys(key, arrays.from_keys, notes, scattered, start, count);
@if exact then
        // Keys that their ordinals would not give back, such as zeros and NaNs, wait in the output.
        int shared = 0;
        @stripes.each(function()
            shared |= ${order}_is_shared(key[k]);
        @end)
        if (shared) {
            shared = 0;
            @stripes.each(function(exists)
                if ($exists && ${order}_is_shared(key[k]))
                    (arrays.to_keys + start + first)[step] = key[k], key[k] = ${order}_key($order(key[k])), shared = 1;
            @end)
            max_shared(&s->inexact, (u32)shared);
        }
@end
    ${sort}_plan plan = ${sort}_measure(&s->sort, key, count);
    @stripes.declare(types.u32, "place")
    ${sort}_place(&s->sort, &plan, key, place, count);
@if V then
        @stripes.declare(V, "value")
    @if shape.numbers then
            @stripes.each(function()
                value[k] = ($V)(first + step${segmented and " - (int)(place[k] >> 16)" or ""});
            @end)
    @end
        $values(value, arrays.from_values, notes, scattered, ${order.compares and "start" or "s->start"},
                ${shape.numbers and "numbered ? 0 : " or ""}count);
@end
    sync_block();
@if V then
        @stripes.each(function()
            (s->sort.side.value + first)[step] = ${stripes.held(V, "value[k]")};
        @end)
@end
@if sort.short then
        if (${exact and "!s->inexact && " or ""}${sort}_finish_short(&s->sort, plan, key, place, count)) {
            start = s->start;
            @store(("%s_widen(s->sort.tile.brief[at], plan.range.low)"):format(sort.short.name))
            return;
        }
@end
    ${sort}_finish(&s->sort, plan, key, place, count);
    start = s->start;
@if exact then
        if (s->inexact) {
            sync_block_global();
            ROLLED for (int i = fresh_thread_index(); i < count; i += $BLOCK) {
                const int position = ${word}_position(tile[i]);
                if (${order}_is_shared(${plain}_key(${word}_ordinal(tile[i]))))
                    tile[i] = ${word}_of($exact(arrays.to_keys[start + position]), position, 0);
            }
            sync_block_global();
        }
@end

    @store("tile[at]")
}
