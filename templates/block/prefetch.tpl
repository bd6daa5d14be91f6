@need("prefetch")
@local arrays = map(inputs.stored, function(one) return one.kind == "array" and one end)
// Has the cache fetch the tile from item `first` on, as far as item n.
DEVICE void $self(${inputs.handle}inputs, i64 first, i64 n)
{
    if (thread_index() == 0 && first < n) {
@for _, one in ipairs(arrays) do
            prefetch_range(inputs.$one + first, inputs.$one + least(first + $TILE, n));
@end
@if #arrays == 0 then
            (void)inputs;
@end
    }
}
