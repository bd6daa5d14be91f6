@-- The merge of keys, and of values if there are any. A block finds the parts of both inputs that make its tile of the
@-- output, and merges their keys in shared memory. Values, and keys that are structs, are then gathered from the inputs.
@local columns = #request.outputs
@local sides = map(request.inputs, ambient)
@local K, V = request.type, columns > 1 and request.outputs[2].type
@local order = use("thread/order", { T = K, descending = options.descending == true })
@local items = map(request.outputs, function(_, c)
@    return use("thread/either", { name = c == 1 and "either_key" or "either_value", first = sides[c], second = sides[columns + c] })
@end)
@-- The tile has the places of large keys instead of the keys.
@local by_place, keeps_keys = K.size > 32, K.class ~= "struct"
@local W, tile_order = by_place and types.i64 or K, by_place and use("thread/place_order", { keys = items[1], order = order }) or order
@local gathers, SIZE = V or not keeps_keys, K.size + (V and V.size or 0)
@local tuning = tune("merge", SIZE, function(block, count) return block * count * (W.size + (gathers and 2 or 0)) + 32 end)
@local BLOCK, ITEMS, TILE = tuning.block, tuning.items, tuning.block * tuning.items
@local outputs = use("thread/arrays", { role = "outputs" })
@local n, m = use("thread/length", { size = "n" }), use("thread/length", { size = "m" })
@local merge, batches = use("thread/merge_run", { W = W, order = tile_order, ITEMS = ITEMS }), use("block/batches", { BLOCK = BLOCK })
@local gather = map(request.outputs, function(one, c)
@    return (c > 1 or not keeps_keys) and use("block/gather", {
@        name = "gather_" .. one.name, items = items[c], outputs = outputs, one = one, BLOCK = BLOCK, TILE = TILE,
@    })
@end)
@-- What is only gathered is fetched while the keys are merged, unless the running tiles would crowd the cache.
@local prefetched = map(sides, function(one, index)
@    local later = (index - 1) % columns == 1 or by_place
@    return target.prefetch and later and one.kind == "array" and TILE * SIZE <= 32768 and { array = one, second = index > columns }
@end)
@if #prefetched > 0 then need("prefetch") end
@local function load_key(x, k)
    $x = ${items[1]}($k >= split, i, j, $k);
@end
@local function put_key(k, x)
    s->key[$k] = $x;
@end
typedef struct {
    i64 split[2];
    $W key[$TILE];
@if gathers then
        u16 from[$TILE];
@end
} ${self}_shared;

// Writes `count` items from `first` on. The merge has taken `i` items of the first input before them, and `next` after.
DEVICE void $self(SHARED ${self}_shared *s, ${outputs.handle}outputs, i64 first, int count, i64 i, i64 next)
{
    // Place k of the tile has item i + k of the first input, or from `split` on item j + k of the second.
    // Only unsorted inputs need the clamp.
    const int split = (int)most(0, least(next - i, count));
    const i64 j = first - i - split;
@if #prefetched > 0 then
        if (thread_index() == 0) {
    @for _, one in ipairs(prefetched) do
                prefetch_range(${one.array} + ${one.second and "(j + split)" or "i"}, ${one.array} + ${one.second and "(j + count)" or "(i + split)"});
    @end
        }
@end
@if by_place then
        ROLLED for (int k = thread_index(); k < count; k += $BLOCK)
            s->key[k] = k < split ? i + k : ~(j + k);
@else
        @batches.loop("count", TILE, K, load_key, put_key, { roomy = true })
@end
    sync_block();

    const ${merge}_share share = ${merge}_own(thread_index(), count);
    $W x[$ITEMS];
    // Left undefined, it would take scratch memory under ROCm 5.
    int from[$ITEMS]${BLOCK > 1 and " = {0}" or ""};
    if (share.any)
        $merge(s->key, 0, split, count, share, x, from);
@if keeps_keys then
        sync_block();
@end
    if (share.any) {
        ${merge.loop} for (int k = 0; k < $ITEMS; k++) {
            if (${merge}_has(share, k)) {
@if keeps_keys then
                    s->key[share.start + k] = x[k];
@end
@if gathers then
                    s->from[share.start + k] = (u16)from[k];
@end
            }
        }
    }
    sync_block();

@if keeps_keys then
        ${merge.loop} for (int k = 0; k < $TILE; k += $BLOCK)
            if (k < count - thread_index())
                ${outputs.item(request.outputs[1], "first", "thread_index() + k")} = s->key[thread_index() + k];
@end
@for _, one in ipairs(gather) do
        $one(outputs, first, count, s->from, split, i, j);
@end
}
@local function own_tile(tile)
    BLOCK_SHARED ${self}_shared s;
    const i64 first = least(n + m, $tile * $TILE);
    const int count = (int)least($TILE, n + m - first);
@end
@local by_warp = target.shuffles and BLOCK % 64 == 0 or false
@local search = use("thread/merge_split", { keys = items[1], order = order, by_warp = by_warp, UNIT = 1 })
@local alone = kernel("search_tiles", BLOCK, { outputs, n, m }, function()
    @own_tile("block_index()")
    @local UNIT = by_warp and "WARP" or 1
    ROLLED for (int end = thread_index() / $UNIT; end < 2; end += $BLOCK / $UNIT) {
        const i64 taken = $search(first + end * count, n, m);
        if (thread_index() % $UNIT == 0)
            s.split[end] = taken;
    }
    sync_block();
    $self(&s, outputs, first, count, s.split[0], s.split[1]);
@end)
@local SEARCHERS = math.min(BLOCK, 64)
@search = use("thread/merge_split", { keys = items[1], order = order, by_warp = false, UNIT = TILE })
@local split = kernel("splits", SEARCHERS, { n, m, "i64 *splits", "i64 tiles" }, function()
    ROLLED for (i64 tile = block_index() * $SEARCHERS + thread_index(); tile <= tiles; tile += block_count() * $SEARCHERS)
        splits[tile] = $search(least(n + m, tile * $TILE), n, m);
@end)
@local main = kernel("tiles", BLOCK, { outputs, n, m, "const i64 *splits", "i64 launched" }, function()
    const i64 tile = launched + block_index();
    @own_tile("tile")
    $self(&s, outputs, first, count, splits[tile], splits[tile + 1]);
@end)
@host(function()
    i64 tiles = div_up(n + m, $TILE);
    // While all tiles run at once, each searches for itself. Later ones would leave the memory idle as they searched.
    if (tiles <= least(${tuning.blocks_per_processor} * processors(), ${tuning.max_blocks})) {
        launch($alone, tiles, ${arguments(outputs, n, m)});
        return;
    }
    buffer splits = scratch((tiles + 1) * 8);
    launch($split, least(div_up(tiles + 1, $SEARCHERS), ${tuning.max_blocks}), ${arguments(n, m)}, splits, tiles);
    for (i64 launched = 0; launched < tiles; launched += ${tuning.max_blocks})
        launch($main, least(tiles - launched, ${tuning.max_blocks}), ${arguments(outputs, n, m)}, splits, launched);
@end)
