@need("prefetch")
@local TILE, AHEAD = tuning.block * tuning.items, tuning.prefetch
@local arrays = map(inputs.stored, function(one) return one.kind == "array" and one end)
// Has the cache fetch the tile $AHEAD blocks ahead, so that memory stays busy while blocks wait, and the first blocks'
// own tiles. It is only a hint: blocks may start in any order.
DEVICE void $self(${inputs.handle}inputs, i64 block, i64 n)
{
    const i64 first = (block + (thread_index() == 0 ? $AHEAD : 0)) * $TILE;
    if (thread_index() < (block < $AHEAD ? 2 : 1) && first < n) {
@for _, one in ipairs(arrays) do
            prefetch_range(inputs.$one + first, inputs.$one + least(first + $TILE, n));
@end
@if #arrays == 0 then
            (void)inputs;
@end
    }
}
