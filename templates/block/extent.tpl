@-- Joins the threads' ranges of ordinals of O.
@local op = use("thread/join_ranges", { O = O })
@local total = not target.votes(BLOCK) and use("block/reduce", { op = op, BLOCK = BLOCK, to_all = true })
@local least, most = table.unpack(map(total and {} or { "least", "most" }, function(kind) return use("warp/total", { kind = kind, T = O }) end))
@self.T = op.T
@need("fresh_index")
@if total then
    typedef ${total}_shared ${self}_shared;
@else
    typedef struct {
        ${op.T} part[$BLOCK / WARP];
    } ${self}_shared;
@end

// It has a barrier. Put another before the next use of s.
DEVICE ${op.T} $self(SHARED ${self}_shared *s, ${op.T} range)
{
@if total then
        return $total(s, range, $BLOCK);
@else
        const u32 thread = (u32)fresh_thread_index(), lane = thread % WARP;
        range.low = $least(range.low), range.high = $most(range.high);
        if (lane == 0)
            s->part[thread / WARP] = range;
        sync_block();
        range = s->part[lane % ($BLOCK / WARP)];
        range.low = $least(range.low), range.high = $most(range.high);
        return range;
@end
}
