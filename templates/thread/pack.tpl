@-- Moves `shape.width` items of T between memory in `space` and a thread, in accesses as wide as `shape.align` allows.
@local bytes = shape.width * T.size
@self.align = math.max(T.align, math.min(bytes & -bytes, shape.align))
@local chunk = self.align > T.align and ({ [2] = "u16", [4] = "u32", [8] = "u32x2", [16] = T.align == 8 and "u64x2" or "u32x4" })[self.align]
@if chunk then
    @need("vectors")
    typedef union {
        $chunk chunk[${bytes // self.align}];
        $T item[${shape.width}];
    } $self;
@else
    typedef struct {
        $T item[${shape.width}];
    } $self;
@end
@local function move(to, from)
    @if not chunk then
        $to = $from;
    @elseif bytes == self.align then
        $to.chunk[0] = $from.chunk[0];
    @else
        UNROLLED for (int k = 0; k < ${bytes // self.align}; k++)
            $to.chunk[k] = $from.chunk[k];
    @end
@end

DEVICE $self ${self}_load($space const $T *from)
{
    $self x;
    @move("x", ("(*(%s const %s *)from)"):format(space, self.name))
    return x;
}

DEVICE void ${self}_store($space $T *to, $self x)
{
    @move(("(*(%s %s *)to)"):format(space, self.name), "x")
}
