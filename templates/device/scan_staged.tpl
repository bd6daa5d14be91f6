@-- The scan for blocks of many threads: each takes a run of a tile in shared memory.
@local T = op.T
@local staging = use("block/staging", { table_name = "scan", inputs = inputs, outputs = outputs, mapper = mapper, op = op })
@local tuning, tile = staging.tuning, staging.tile
@local BLOCK, ITEMS = tuning.block, tuning.items
@local scan = use("block/scan", { op = op, BLOCK = BLOCK })
@local prefix = use("device/tile_prefix", { op = op, tuning = tuning, length = length, inputs = inputs })
@local store = use("block/copy", {
@    name = "store_tile", tuning = tuning, shapes = staging.shapes, LARGEST = staging.largest,
@    vectors = 2, scalars = math.min(4, tuning.scalars),
@    source = function(shape) return use("block/tile_source", { tile = tile, op = op, shape = shape, exclusive = exclusive }) end,
@    sink = outputs.sink(T),
@})
typedef struct {
    ${tile}_shared tile;
    ${scan}_shared scan;
    ${prefix}_shared prefix;
} scan_shared;
@-- What both passes start with.
@local function total_of_tile(runs)
    BLOCK_SHARED scan_shared s;
    @prefix.claim("&s.prefix")
    const int runs = (int)div_up(held, $ITEMS);
    ${staging.load}(inputs, &s.tile, begin, held);
    sync_block();

    // Each thread takes a run of the tile, and the block scans the runs' totals.
    $T before;
    $T total = $scan(&s.scan, $runs(&s.tile, held), runs, &before);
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
    ${prefix}_post(&s.prefix, link, tile, total);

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
    $store(&s.tile, outputs, begin, held);
@end)
@host(function() prefix.host(main, arguments(inputs, outputs, length), totals) end)
