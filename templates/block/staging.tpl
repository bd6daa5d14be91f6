@-- Tunes a tile of op's type that is read from the `inputs` through a `mapper`, and exports its pieces.
@local T = op.T
@local stored = concat({ T }, inputs.types, parameters.outputs and parameters.outputs.types or {})
@self.largest = math.max(table.unpack(map(stored, function(type) return type.size end)))
@-- An odd number of packs from run to run keeps the threads on different banks.
@local function pitch(block, items, shapes)
@    return items + (block > 1 and items // shapes.vector.width % 2 == 0 and shapes.vector.width or 0)
@end
@self.tuning = tune(table_name, T.size, function(block, items, vectors)
@    local parts = target.shuffles and (block + 31) // 32 or block
@    local shapes = use("thread/shape", { types = stored, tuning = { items = items, vectors = vectors } })
@    return (block * (pitch(block, items, shapes) + 1) + 2 * parts) * T.size + 128
@end)
@local BLOCK, ITEMS = self.tuning.block, self.tuning.items
@self.shapes = use("thread/shape", { types = stored, tuning = self.tuning })
@self.tile = use("block/tile", {
@    T = T, BLOCK = BLOCK, ITEMS = ITEMS, PITCH = pitch(BLOCK, ITEMS, self.shapes), carries = parameters.outputs ~= nil,
@})
@self.load = use("block/copy", {
@    name = "load_tile", tuning = self.tuning, shapes = self.shapes, LARGEST = self.largest,
@    source = inputs.source(mapper),
@    sink = function(shape) return use("block/tile_sink", { tile = self.tile, shape = shape }) end,
@})
@function self.runs(scan)
@    return use("block/tile_runs", {
@        name = scan and "scan_runs" or "fold_runs", tile = self.tile, op = op, shape = self.shapes.vector, scan = scan,
@    })
@end
