@-- A block's share of device/segment_fold, for long segments and an `op` that commutes: each warp folds its own part of
@-- it, a segment at a time, straight from memory.
@local T, E, TILE, WARPS = op.T, ends_type, tuning.block * tuning.items, ("%d / WARP"):format(tuning.block)
@local fold = use("warp/fold_range", { op = op, inputs = inputs, mapper = mapper, tuning = tuning })
@self.MEAN, self.lead = math.min(384, TILE // 8), fold.lead
@self.cutter = use("block/segment_cuts", {
@    segments = segments, size = size, BLOCK = tuning.block, SHARES = WARPS,
@    WEIGHT = self.MEAN, SLACK = math.min(1024, TILE // 2), LEAST = math.min(1024, TILE // 4),
@})
@local cutter = self.cutter
typedef struct {
    ${cutter}_shared cut;
    $T opening[$WARPS], closing[$WARPS]; // the parts of segments that are cut
} ${self}_shared;

DEVICE void ${self}_prepare(SHARED ${self}_shared *s) { (void)s; }

// Finishes the segments that were cut between the warps.
DEVICE void ${self}_join(SHARED ${self}_shared *s, ${store.declared}, $E *ends)
{
    $T total = ${op.neutral or op.identity};
    int continues = s->cut.side[0].open;
    ROLLED for (int warp = 0; warp < $WARPS; warp++) {
        const ${cutter}_t from = s->cut.side[warp], to = s->cut.side[warp + 1];
        if (from.open && from.segment < to.segment) {
            total = $op(total, s->opening[warp]);
            if (continues)
                ends->opening = total;
            else
                $store(${store.passed}, from.segment, ${segments}_offset(cuts, from.segment), 1, total);
            total = ${op.neutral or op.identity}, continues = 0;
        }
        if (to.open && from.segment <= to.segment)
            total = $op(total, s->closing[warp]);
    }
    ends->closing = total;
}

DEVICE void $self(SHARED ${self}_shared *s, ${inputs.handle}inputs, ${store.declared}, ${check.declared}i64 lead, $E *ends)
{
    const int warp = (u32)thread_index() / WARP;
    const ${cutter}_t from = s->cut.side[warp], to = s->cut.side[warp + 1];
    i64 begin = from.item, head = ${segments}_offset(cuts, from.segment), tail = ${segments}_offset(cuts, least(from.segment + 1, cuts.count));
    ROLLED for (i64 segment = from.segment; segment < to.segment + to.open; segment++) {
        const i64 next = ${segments}_offset(cuts, least(segment + 2, cuts.count)), end = most(begin, least(tail, to.item));
        const $T total = $fold(inputs, begin, end, lead);
        if ((u32)thread_index() % WARP == WARP - 1) {
            @check.one("head", "tail")
            if (segment == to.segment)
                s->closing[warp] = total;
            else if (from.open && segment == from.segment)
                s->opening[warp] = total;
            else
                $store(${store.passed}, segment, head, head < tail, total);
        }
        begin = end, head = tail, tail = next;
    }
    sync_block();
    if (thread_index() == 0)
        ${self}_join(s, ${store.passed}, ends);
}
