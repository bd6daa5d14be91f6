@-- Sums up a stretch of items: its `heads`, of type C, and with an `op` the `value` from its last head on. With `any`,
@-- it only tells whether there is a head.
@local op = parameters.op
@self.T = types.struct(self.name .. "_t", concat({ { name = "heads", type = C } }, { op and { name = "value", type = op.T } or nil }))
@self.counts = true
@use("thread/type", { T = self.T })
DEVICE ${self.T} $self(${self.T} a, ${self.T} b)
{
@if op then
        if (!b.heads)
            b.value = $op(a.value, b.value);
@end
    b.heads ${parameters.any and "|=" or "+="} a.heads;
    return b;
}
