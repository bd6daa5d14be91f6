@-- Moves a tile from a source to a sink. `source` and `sink` make a piece for a shape, with these exports:
@--   handle      the C type that stands for it          in_tile    its index is a sum of two, within the tile
@--   aligns      it has _aligned(handle, i)             placeless  a sink that takes no index
@--   fetches     a source with _fetch(handle, i), whose _raw result it takes back
@--   arrays      the thread/arrays that it reads or writes
@local function stream(shape, batch, most)
@    local from, to = source(shape), sink(shape)
@    -- Large items fill the registers with fewer loads.
@    batch = math.max(1, math.min(batch, tuning.items // shape.width, 256 // (shape.width * LARGEST)))
@    return use("block/stream", {
@        name = self.name .. "_" .. shape.label, source = from, sink = to, SINGLE = shape == shapes.scalar,
@        BLOCK = tuning.block, WIDTH = shape.width, BATCH = batch, MOST = most or tuning.block * tuning.items,
@    }), from, to
@end
@local scalars, from, to = stream(shapes.scalar, parameters.scalars or tuning.scalars, parameters.most_scalars)
@local vectors
@self.scalars = scalars
@if shapes.vector ~= shapes.scalar then
@    vectors, from, to = stream(shapes.vector, parameters.vectors or tuning.vectors)
@end
// Moves `count` items from item `first` on${vectors and ": in wide packs as far as alignment allows, and the rest one by one" or ""}.
DEVICE void $self(${from.handle}from, ${to.handle}to, i64 first, int count)
{
@if vectors then
        int wide = count & -${shapes.vector.width};
    @if from.aligns then
            wide = ${from}_aligned(from, first) ? wide : 0;
    @end
    @if to.aligns then
            wide = ${to}_aligned(to, first) ? wide : 0;
    @end
        $vectors(from, to, first, 0, wide);
@end
    $scalars(from, to, first, ${vectors and "wide" or "0"}, count);
}
