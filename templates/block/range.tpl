@local O, stripes, op = order.O, use("block/stripes", { shape = shape }), use("thread/join_ranges", { O = order.O })
@local total = use("block/extent", { O = O, BLOCK = shape.BLOCK })
@self.T = op.T
typedef ${total}_shared ${self}_shared;

// The least and the greatest ordinal of a striped tile. It has a barrier, and overwrites keys past the count.
DEVICE ${op.T} $self(SHARED ${self}_shared *s, ${order.T} *key, int count)
{
    const ${op.T} none = {~($O)0, 0};
    ${op.T} range = none;
    @stripes.fill("key", "key[0]")
    @stripes.each(function()
        const ${op.T} one = {$order(key[k]), $order(key[k])};
        range = $op(range, one);
    @end)
    if (${stripes}_first() >= count)
        range = none;
    return $total(s, range);
}
