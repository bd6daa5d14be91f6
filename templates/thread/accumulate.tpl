@-- A sink for block/copy: each thread's running total, under an `op` that commutes.
@local T = op.T
@self.handle, self.placeless = T.name .. " *", true
DEVICE void $self($T *total, const $T *x)
{
    $T part = x[0];
@if shape.width > 1 then
        UNROLLED for (int k = 1; k < ${shape.width}; k++)
    @if op.follows then
                part = ${op}_following(part, x[k]);
    @else
                part = $op(part, x[k]);
    @end
@end
    *total = $op(*total, part);
}
