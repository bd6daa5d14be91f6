@-- Runs the call's `inputs` through a `mapper` into a `sink`, tile after tile, with no shared memory. `arrays` lists
@-- the call's arrays; the first that is stored sets the alignment.
@local stored = concat(table.unpack(map(arrays, function(group) return group.types end)))
@stored = #stored > 0 and stored or { mapper.T }
@local largest = math.max(table.unpack(map(stored, function(type) return type.size end)))
@self.tuning = tune(table_name, largest)
@local TILE, shapes = self.tuning.block * self.tuning.items, use("thread/shape", { types = stored, tuning = self.tuning })
@-- A lone array is aligned after a lead of under 128 items, so only its ends go one by one.
@local lone = #stored == 1 and shapes.vector.width > 1 and stored[1].align == stored[1].size
@    and not arrays[1].has_rows and not inputs.has_rows
@local copy = use("block/copy", {
@    scalars = lone and 1 or nil, most_scalars = lone and 128 or math.max(TILE, 128),
@    tuning = self.tuning, shapes = shapes, sink = sink, LARGEST = math.max(largest, #inputs.stored * largest // 2),
@    source = inputs.source(mapper),
@})
@self.lead = map(arrays, function(group) return group.lead(shapes.vector) end)[1] or "0"
// Takes tiles `step` items apart, from `begin` to `end`. Both count from item `lead`, where the arrays are aligned,
// and the block that begins at 0 takes the items before that too.
DEVICE void $self(${inputs.handle}inputs, ${sink(shapes.scalar).handle}to, i64 lead, i64 begin, i64 end, i64 step)
{
    ROLLED for (i64 at = begin ? begin : -lead; at < end; at = at < 0 ? 0 : at + step)
        $copy(inputs, to, lead + at, (int)least(at < 0 ? lead : $TILE, end - at));
}
