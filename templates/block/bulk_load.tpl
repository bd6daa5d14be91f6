@-- Loads a `tile` whose columns are plain `inputs` with the copy engine, which takes no registers and no room in the cache.
@-- `rest` takes the items that it cannot. A block calls it once.
@need("bulk_copies")
@local size = 0
@for _, type in ipairs(inputs.types) do size = size + type.size end
DEVICE void $self(${inputs.handle}inputs, ${tile.handle}tile, i64 first, int count)
{
    const int wide = (${join(inputs.stored, function(one) return ("(size_t)(inputs.%s + first)"):format(one.name) end, " | ")}) % 16 ? 0 : count & -16;
    if (thread_index() == 0 && wide > 0) {
        expect_bulk(&tile->arrival, wide * $size);
@for index, one in ipairs(inputs.stored) do
            copy_bulk(tile->${tile.fields[index]}, inputs.$one + first, wide * ${one.type.size}, &tile->arrival);
@end
    }
    $rest(inputs, tile, first, wide, count);
    if (thread_index() == 0 && wide > 0)
        await_bulk(&tile->arrival);
}
