@-- The scan for blocks of many threads: each takes a run of a tile in shared memory.
@local T = op.T
@local staging = use("block/staging", { table_name = "scan", inputs = inputs, outputs = outputs, mapper = mapper, op = op })
@local tuning, tile = staging.tuning, staging.tile
@local BLOCK, ITEMS, TILE = tuning.block, tuning.items, tuning.block * tuning.items
@local scan = use("block/scan", { op = op, BLOCK = BLOCK })
@local prefix = use("device/tile_prefix", { op = op, tuning = tuning, length = length, inputs = inputs })
@local store = use("block/copy", {
@    name = "store_tile", tuning = tuning, shapes = staging.shapes, LARGEST = staging.largest,
@    vectors = 2, scalars = math.min(4, tuning.scalars),
@    source = function(shape) return use("block/tile_source", { tile = tile, op = op, shape = shape, exclusive = exclusive }) end,
@    sink = outputs.sink(T),
@})
@local prefetch = target.prefetch and target.progress and use("block/prefetch", { inputs = inputs, TILE = TILE })
typedef struct {
    ${tile}_shared tile;
    ${scan}_shared scan;
    ${prefix}_shared prefix;
} scan_shared;
@-- What both passes start with.
@local function total_of_tile(runs)
    BLOCK_SHARED scan_shared s;
    @if prefetch then
        // Some block takes this tile soon, most likely this one once it has its ticket.
        if (n > ${tuning.prefetch_above // T.size})
            $prefetch(inputs, (link.launched + block_index()) * $TILE, n);
    @end
    const i64 tile = ${prefix}_claim(&s.prefix, link, n), first = tile * $TILE;
    if (first >= n)
        return;
    const int count = (int)least($TILE, n - first), runs = (int)div_up(count, $ITEMS);
    ${staging.load}(inputs, &s.tile, first, count);
    sync_block();

    // Each thread takes a run of the tile, and the block scans the runs' totals.
    $T before;
    $T total = $scan(&s.scan, $runs(&s.tile, count), runs, &before);
    @if start then
        if (tile == 0)
            total = $op($start, total);
    @end
@end
@local list = { inputs, outputs, length, prefix.link }
@local totals = prefix.two_passes and kernel("totals", BLOCK, list, function()
    @total_of_tile(staging.runs(false))
    ${prefix}_keep(link, tile, total);
@end)
@local main = kernel("tiles", BLOCK, list, function()
    @total_of_tile(staging.runs(exclusive and "exclusive" or "inclusive"))

    // What comes before each run is put in front of its items on their way out.
    $T carry = $prefix(&s.prefix, link, tile, total);
    @if start then
        if (tile == 0)
            carry = $start;
    @end
    if (thread_index() > 0 && thread_index() < runs)
        carry = ${start and "" or "tile == 0 ? before : "}$op(carry, before);
    s.tile.carry[thread_index()] = carry;
    if (thread_index() == 0)
        s.tile.bare = ${start and "0" or ("tile == 0 ? %d : 0"):format(ITEMS)};
    sync_block();
    $store(&s.tile, outputs, first, count);
@end)
@host(function() prefix.host(main, arguments(inputs, outputs, length), totals) end)
