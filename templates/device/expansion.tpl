@-- The kernel that writes run_length_decode's `out`, given where each tile of `columns` of lengths ends there.
@local tile, tuning = columns.tile, columns.tuning
@local TILE, CHUNK = tile.BLOCK * tile.ITEMS, 1 << 20
@local values = use("thread/arrays", { role = "repeated", operands = { request.inputs[1] } })
@local outputs = use("thread/arrays", { role = "outputs", operands = { out } })
@local scan, finder = use("block/scan", { op = sum, BLOCK = tile.BLOCK }), use("thread/run_finder", { values = values, MOST = TILE })
@local shapes = use("thread/shape", { types = { out.type }, tuning = { items = 16, vectors = tuning.vectors } })
@local fill = use("block/copy", {
@    name = "fill", tuning = { block = tile.BLOCK, items = CHUNK }, shapes = shapes, LARGEST = out.type.size, vectors = 1, scalars = 1,
@    source = function(shape) return use("thread/repeated", { values = values, finder = finder, shape = shape }) end,
@    sink = outputs.sink(out.type),
@})
@local search = use("thread/search", { by_warp = false })
typedef struct {
    ${tile}_shared tile;
    ${scan}_shared scan;
} ${self}_shared;
@local function add_up(items)
    ${items[1]} = end = $sum(end, ${sum}_term(${items[1]}));
@end

// Turns a tile of lengths into the ends of their runs, from item `start` on.
DEVICE void ${self}_ends(SHARED ${self}_shared *s, int held, i64 start)
{
    ${tile.handle}tile = &s->tile;
    i64 end = 0, before;
    @tile.walk(tile.fields, add_up, { changes = true })
    $scan(&s->scan, end, ${tile.BLOCK}, &before);
    start += thread_index() > 0 ? before : 0;
    ROLLED for (int k = 0; k < length; k++)
        tile->c0[base + k] += start;
}
@local list = { columns.inputs, values, outputs, length, use("thread/length", { size = "room" }), "const i64 *tile_ends" }
@self.arguments = arguments(table.unpack(list))
@self.kernel = kernel("items", tile.BLOCK, list, function()
    // Merge path over the tiles of runs, each of which counts as $TILE steps, and their output items.
    const i64 tiles = div_up(n, $TILE), written = least(tile_ends[most(0, tiles - 1)], room), lead = ${outputs.lead(shapes.vector) or 0};
    const i64 share = div_up(written + tiles * $TILE, block_count()), from = block_index() * share, to = from + share;
    @search.find("tiles", function(index) return ("least(tile_ends[%s], room) + (%s + 1) * %d <= from"):format(index, index, TILE) end)
    ROLLED for (i64 tile = found; tile < tiles; tile++) {
        const i64 start = tile > 0 ? tile_ends[tile - 1] : 0, passed = (tile + 1) * $TILE;
        const i64 low = most(start, from - passed), high = least(least(tile_ends[tile], written), to - passed);
        if (start >= least(written, to - passed))
            break;
        if (low < high) {
            const int held = (int)least($TILE, n - tile * $TILE);
            ${columns.load}(inputs, &s->tile, tile * $TILE, held);
            sync_block();
            ${self}_ends(s, held, start);
            sync_block();
            const ${finder}_t runs = {repeated, s->tile.c0, tile * $TILE, held};
            ROLLED for (i64 at = low, next; at < high; at = next) {
                const i64 skew = (at - lead) & 127;
                next = least(high, at + (skew ? 128 - skew : $CHUNK));
                $fill(runs, outputs, at, (int)(next - at));
            }
            sync_block();
        }
    }
@end, { shared = { type = self.name .. "_shared", bytes = columns.bytes }, resident = tuning.resident })
