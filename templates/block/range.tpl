@local O, stripes = order.O, use("block/stripes", { shape = shape })
@local op = use("thread/join_ranges", { O = O })
@local total = use("block/reduce", { op = op, BLOCK = shape.BLOCK, to_all = true })
@self.T = op.T
typedef ${total}_shared ${self}_shared;

// The least and the greatest ordinal of a striped tile, whose items past the count are copies. It has a barrier.
DEVICE ${op.T} $self(SHARED ${self}_shared *s, const ${order.T} *key, int count)
{
    ${op.T} range = {~($O)0, 0};
    @stripes.each(function()
        const ${op.T} one = {$order(key[k]), $order(key[k])};
        range = $op(range, one);
    @end)
    return $total(s, range, ${shape.BLOCK});
}
