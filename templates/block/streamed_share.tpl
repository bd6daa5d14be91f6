@-- A block's share of device/segment_fold, for an `op` that commutes and segments that are long on average. Both kinds of block
@-- fold straight from memory: in one each warp has a segment, and the other finds those in its share that were too long for that.
@local T, BLOCK, TILE, WARPS = op.T, tuning.block, tuning.block * tuning.items, ("(%d / WARP)"):format(tuning.block)
@local fold = use("warp/fold_range", { op = op, inputs = inputs, mapper = mapper, tuning = tuning })
@local SLACK = math.min(2048, TILE // 3)
@self.MEAN, self.LONGEST, self.lead = math.min(384, TILE // 8), 2 * SLACK + 1, fold.lead
@self.cutter = use("block/segment_cuts", { segments = segments, size = size, BLOCK = BLOCK, SLACK = SLACK, LEAST = math.min(16384, 2 * TILE) })
@-- Host logic does not know the width of a warp, and takes the widest.
@self.TEAMS = BLOCK // (target.warp or 64)
@need("counters")
typedef struct {
    ${self.cutter}_shared cut;
    $T part[$WARPS];
    u32 found, long_ones[$BLOCK];
} ${self}_shared;

DEVICE void ${self}_prepare(SHARED ${self}_shared *s)
{
    if (thread_index() == 0)
        s->found = 0;
}

// Folds the segments that are not too long, in so many `blocks`.
DEVICE void ${self}_by_warps(${inputs.handle}inputs, ${store.declared}, ${check.declared}i64 lead, i64 blocks)
{
    ROLLED for (i64 segment = block_index() * $WARPS + (u32)thread_index() / WARP; segment < cuts.count; segment += blocks * $WARPS) {
        const i64 head = ${segments}_offset(cuts, segment), tail = ${segments}_offset(cuts, segment + 1);
        const i64 begin = most(0, least(head, cuts.items)), end = most(begin, least(tail, cuts.items));
        @check.one("head", "tail")
        if (end - begin <= ${self.LONGEST}) {
            const $T total = $fold(inputs, begin, end, lead);
            if ((u32)thread_index() % WARP == WARP - 1)
                $store(${store.passed}, segment, begin, begin < end, total);
        }
    }
}

// The warps split the items up. Thread 0 gets the total.
DEVICE $T ${self}_fold(SHARED ${self}_shared *s, ${inputs.handle}inputs, i64 begin, i64 end, i64 lead)
{
    const int warp = (u32)thread_index() / WARP;
    const i64 first = ${self.cutter}_aligned(begin, lead), each = ${self.cutter}_aligned(div_up(end - first, $WARPS) + ${self.cutter.ALIGN - 1}, 0);
    const i64 own = least(most(begin, first + warp * each), end);
    $T total = $fold(inputs, own, most(own, least(first + (warp + 1) * each, end)), lead);
    if ((u32)thread_index() % WARP == WARP - 1)
        s->part[warp] = total;
    sync_block();
    if (thread_index() == 0) {
        total = s->part[0];
        UNROLLED for (int k = 1; k < $WARPS; k++)
            total = $op(total, s->part[k]);
    }
    sync_block();
    return total;
}

DEVICE void $self(SHARED ${self}_shared *s, ${inputs.handle}inputs, ${store.declared}, ${check.declared}i64 lead, $ends_type *ends)
{
    SHARED const ${self.cutter}_t *from = s->cut.side, *to = from + 1;
@if segments.checked then
        (void)faults;
@end
    u32 done = 0;
    ROLLED for (i64 first = from->segment; first < to->segment + to->open; first += $BLOCK) {
        const i64 own = first + thread_index();
        if (own < to->segment + to->open && $segments(cuts, own + 1) - $segments(cuts, own) > ${self.LONGEST})
            s->long_ones[add_shared(&s->found, 1) - done] = (u32)thread_index();
        sync_block();
        const u32 count = s->found - done;
        ROLLED for (u32 k = 0; k < count; k++) {
            const i64 segment = first + s->long_ones[k], head = $segments(cuts, segment);
            const i64 begin = most(head, from->item), end = most(begin, least($segments(cuts, segment + 1), to->item));
            const $T total = ${self}_fold(s, inputs, begin, end, lead);
            if (segment == to->segment)
                ends->closing = total;
            else if (from->open && segment == from->segment)
                ends->opening = total;
            else if (thread_index() == 0)
                $store(${store.passed}, segment, head, 1, total);
        }
        done += count;
        sync_block();
    }
}
