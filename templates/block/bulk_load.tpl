@-- Loads a `tile` whose columns are plain `inputs` with the copy engine, which takes no registers and no room in the cache.
@-- What is not aligned goes word by word, or if some items are narrower, through the block/stream `narrow`. A block calls it once.
@need("bulk_copies")
@local narrow = parameters.narrow
@local function is_aligned(arrays)
@    return ("(%s) %% 16 == 0"):format(join(arrays, function(one) return ("(size_t)(inputs.%s + first)"):format(one.name) end, " | "))
@end
DEVICE void $self(${inputs.handle}inputs, ${tile.handle}tile, i64 first, int count)
{
@for k, one in ipairs(inputs.stored) do
        const int wide$k = ${is_aligned(narrow and inputs.stored or { one })} ? count & -16 : 0;
@end
    const int bytes = ${join(inputs.stored, function(one, k) return ("wide%d * %d"):format(k, one.type.size) end, " + ")};
    if (thread_index() == 0 && bytes > 0) {
        expect_bulk(&tile->arrival, bytes);
@for k, one in ipairs(inputs.stored) do
            if (wide$k > 0)
                copy_bulk(tile->${tile.fields[k]}, inputs.$one + first, wide$k * ${one.type.size}, &tile->arrival);
@end
    }
@if narrow then
        $narrow(inputs, tile, first, wide1, count);
@else
    @for k, one in ipairs(inputs.stored) do
        @local W = types["u" .. 8 * one.type.align]
        @local WORDS = one.type.size // W.size
            UNROLLED_BY_4 for (int at = wide$k * $WORDS + thread_index(); at < count * $WORDS; at += ${tile.BLOCK})
                copy_word_$W((SHARED $W *)tile->${tile.fields[k]} + at, (GLOBAL const $W *)(inputs.$one + first) + at);
    @end
        await_words();
@end
    if (thread_index() == 0 && bytes > 0)
        await_bulk(&tile->arrival);
}
