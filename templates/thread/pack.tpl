@-- Moves `shape.width` items of T between memory in `space` and a thread, in accesses as wide as `shape.align` allows.
@local V = shape.width
@local bytes = V * T.size
@self.align = math.max(T.align, math.min(bytes & -bytes, shape.align))
@-- Compilers join word accesses into wide ones more surely than they join bytes or fields.
@local member, count = "item", V
@if self.align > T.align and self.align >= 4 and T.align < 4 then member, count = "word", bytes // 4 end
typedef union __attribute__((aligned(${self.align}))) {
@if member == "word" then
        u32 word[$count];
@end
    $T item[$V];
} $self;

DEVICE $self ${self}_load($space const $T *from)
{
    $self x;
    UNROLLED for (int k = 0; k < $count; k++)
        x.$member[k] = (($space const $self *)from)->$member[k];
    return x;
}

DEVICE void ${self}_store($space $T *to, $self x)
{
    UNROLLED for (int k = 0; k < $count; k++)
        (($space $self *)to)->$member[k] = x.$member[k];
}
