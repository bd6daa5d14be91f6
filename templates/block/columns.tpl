@-- Tunes a block/column_tile of `columns`, as in thread/row, and exports it with the piece that loads it. Beside it the
@-- kernel keeps `sets` of marks, `item_bytes` for each item and `thread_bytes` for each thread, and scans values of `scan_bytes`.
@local row = use("thread/row", { columns = columns })
@self.inputs = use("thread/arrays", { role = "inputs", operands = concat(table.unpack(map(columns, function(one) return one.operands end))) })
@local own = map(row.T.fields, function(field) return field.type end)
@local stored = concat(own, self.inputs.types, parameters.output_types or {})
@self.size = 0
@for _, type in ipairs(own) do self.size = self.size + type.size end
@self.largest = math.max(self.size, table.unpack(map(stored, function(type) return type.size end)))
@-- Runs of an odd number of packs keep the threads on different banks.
@local widest = use("thread/shape", { types = stored, tuning = { items = 16, vectors = 1 } }).vector.width
@local function odd_packs(block, items)
@    if options.items or items < widest then return items end
@    return (block == 1 and items // widest or (items // widest - 1) | 1) * widest
@end
@local function bytes(block, items)
@    local parts, marks = target.shuffles and (block + 31) // 32 or block, 4 * sets * ((odd_packs(block, items) + 31) // 32)
@    return block * (odd_packs(block, items) * (self.size + item_bytes) + thread_bytes + marks) + (2 * parts + 2) * scan_bytes + block // 8 + 16 * #own + 256
@end
@-- A default tile leaves room for the blocks that should be resident with it.
@local shares = (options.block or options.items) and 1 or tune(table_name, self.size).resident
@self.tuning = tune(table_name, self.size, bytes, math.max(target.shared_bytes, target.most_shared_bytes // shares))
@self.bytes = bytes(self.tuning.block, self.tuning.items)
@self.tuning.items = odd_packs(self.tuning.block, self.tuning.items)
@self.shapes = use("thread/shape", { types = stored, tuning = self.tuning })
@-- The copy engine comes with `prefetch`, and takes inputs as they are.
@local bulk = target.prefetch and not parameters.in_loop and #map(columns, function(column)
@    return column.operands[1].kind ~= "array" or column.mapper and not column.mapper.copies
@end) == 0
@self.tile = use("block/column_tile", { R = row.T, BLOCK = self.tuning.block, ITEMS = self.tuning.items, shapes = self.shapes, bulk = bulk })
@local narrow = #map(own, function(type) return type.align < 4 end) > 0
@local copy = (narrow or not bulk) and use("block/copy", {
@    name = "load_tile", tuning = self.tuning, LARGEST = self.largest, scalars = bulk and 2 * self.tuning.scalars or nil,
@    shapes = bulk and { scalar = self.shapes.scalar, vector = self.shapes.scalar } or self.shapes,
@    source = self.inputs.source(row, parameters.in_loop), sink = self.tile.sink,
@})
@self.bulk = bulk
@self.load = bulk and use("block/bulk_load", { inputs = self.inputs, tile = self.tile, narrow = copy and copy.scalars }) or copy
