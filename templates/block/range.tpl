@local O, stripes = order.O, use("block/stripes", { shape = shape })
@local op = use("thread/join_ranges", { O = O })
@local total = not shape.votes and use("block/reduce", { op = op, BLOCK = shape.BLOCK, to_all = true })
@local least, most = table.unpack(map(total and {} or { "least", "most" }, function(kind) return use("warp/total", { kind = kind, T = O }) end))
@self.T = op.T
@if total then
    typedef ${total}_shared ${self}_shared;
@else
    typedef struct {
        ${op.T} part[${shape.BLOCK} / WARP];
    } ${self}_shared;
@end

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
@if total then
        return $total(s, range, ${shape.BLOCK});
@else
        const int lane = ${stripes}_lane();
        range.low = $least(range.low), range.high = $most(range.high);
        if (lane == 0)
            s->part[${stripes}_row()] = range;
        sync_block();
        range = s->part[(u32)lane % (${shape.BLOCK} / WARP)];
        range.low = $least(range.low), range.high = $most(range.high);
        return range;
@end
}
