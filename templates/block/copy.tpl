@-- Moves a tile from a source to a sink. `source` and `sink` make a piece for a shape, with these exports:
@--   handle      the C type that stands for it          in_tile    its index is a sum of two, within the tile
@--   aligns      it has _aligned(handle, i)             placeless  a sink that takes no index
@--   fetches     a source with _fetch(handle, i), whose _raw result it takes back
@local function stream(shape, batch, most)
@    local from, to = source(shape), sink(shape)
@    -- Large items fill the registers with fewer loads.
@    batch = math.max(1, math.min(batch, tuning.items // shape.width, 256 // (shape.width * LARGEST)))
@    return use("block/stream", { name = self.name .. "_" .. shape.label, source = from, sink = to, BLOCK = tuning.block, MOST = most or tuning.block * tuning.items, WIDTH = shape.width, BATCH = batch }), from, to
@end
@local vectors, from, to = stream(shapes.vector, parameters.vectors or tuning.vectors)
@local scalars = stream(shapes.scalar, parameters.scalars or tuning.scalars, parameters.most_scalars)
@local tests = { from.aligns and from.name .. "_aligned(" .. (from.takes_values and "values, " or "") .. "from, first)" or nil }
@tests[#tests + 1] = to.aligns and to.name .. "_aligned(to, first)" or nil
// Moves `count` items from item `first` on: in wide packs as far as alignment allows, and the rest one by one.
DEVICE void $self(${from.handle}from, ${to.handle}to, i64 first, int count)
{
    const int wide = ${#tests > 0 and table.concat(tests, " && ") .. " ? " or ""}count & -${shapes.vector.width}${#tests > 0 and " : 0" or ""};
    $vectors(from, to, first, 0, wide);
    $scalars(from, to, first, wide, count);
}
