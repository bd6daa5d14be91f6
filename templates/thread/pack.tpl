@-- Moves `shape.width` items of T between memory in `space` and a thread, in accesses as wide as `shape.align` allows.
@local bytes = shape.width * T.size
@self.align = math.max(T.align, math.min(bytes & -bytes, shape.align))
@local chunks = { [2] = "u16", [4] = "u32", [8] = "u32x2", [16] = T.align == 8 and "u64x2" or "u32x4" }
@local chunk = self.align > T.align and chunks[self.align]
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
    $space const $self *pack = ($space const $self *)from;
    $self x;
    @move("x", "pack[0]")
    return x;
}

DEVICE void ${self}_store($space $T *to, $self x)
{
    $space $self *pack = ($space $self *)to;
    @move("pack[0]", "x")
}
