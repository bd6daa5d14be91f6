@-- A sink for block/copy: each thread's running total, under an `op` that commutes.
@local T = op.T
@self.handle, self.placeless = T.name .. " *", true
@local function add(k)
    @if op.follows then
        part = ${op}_following(part, rest[$k]);
    @else
        part = $op(part, rest[$k]);
    @end
@end
DEVICE void $self($T *total, const $T *x)
{
@if shape.width > 1 then
        const $T *rest = x + 1;
@end
    $T part = x[0];
    @each(shape.width - 1, add)
    *total = $op(*total, part);
}
