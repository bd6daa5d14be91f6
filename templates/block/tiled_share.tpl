@-- A block's share of device/segment_fold, for any segments and any `op`: it scans one tile of `columns` after another, and
@-- reads each segment's total before the next one's head.
@local T, P, tile, inputs = op.T, stretch.T, columns.tile, columns.inputs
@local BLOCK, TILE = tile.BLOCK, tile.BLOCK * tile.ITEMS
@local marks, scan = use("block/marks", { tile = tile }), use("block/scan", { op = stretch, BLOCK = BLOCK })
@local runs = use("block/segment_runs", { tile = tile, marks = marks, op = op })
@self.lead = inputs.lead(columns.shapes.vector)
@self.cutter = use("block/segment_cuts", {
@    segments = segments, size = columns.size, BLOCK = BLOCK, SLACK = TILE // 4, LEAST = (TILE + 1) // 2,
@})
@local cutter = self.cutter
typedef struct {
    ${tile}_shared tile;
    ${marks}_shared heads;
    ${runs}_shared runs;
    ${scan}_shared scan;
    ${cutter}_shared cut;
    $T opening; // this block's part of a segment that began before it
} ${self}_shared;

DEVICE void ${self}_prepare(SHARED ${self}_shared *s) { ${marks}_clear(&s->heads); }

// The threads take turns at the segments.
DEVICE void $self(SHARED ${self}_shared *s, ${inputs.handle}inputs, ${store.declared}, ${check.declared}i64 lead, $ends_type *ends)
{
    const ${cutter}_t from = s->cut.side[0], to = s->cut.side[1];
    // Reading on into the neighbours' segments keeps the tiles aligned. Even wrong offsets leave a share an item to hand on.
    const i64 last = least(${cutter}_aligned(most(to.item, from.item + 1) + ${cutter.ALIGN - 1}, lead), cuts.high);
    i64 begin = most(${cutter}_aligned(least(from.item, last - 1), lead), cuts.low), segment = from.segment + thread_index();
    if (thread_index() == 0)
        ${marks}_set(&s->heads, from.item < last ? (u32)(from.item - begin) : 0), ${marks}_set(&s->heads, 0);
    const ${use("thread/words", { T = P })} nothing = {{0}};
    $P carry = nothing.value;
    ROLLED for (int more = 1; more;) {
        const i64 end = most(begin, least(${cutter}_aligned(begin + $TILE, lead), last));
        const int held = (int)(end - begin), runs = ${tile}_runs(held);
        more = end < last;
        const i64 first_end = segment < to.segment ? ${segments}_offset(cuts, segment + 1) : end;
        ${columns.load}(inputs, &s->tile, begin, held);
        ROLLED for (i64 next = segment, head = first_end; head < end; head = next < to.segment ? ${segments}_offset(cuts, next + 1) : end) {
            ${marks}_set(&s->heads, (u32)(most(head, begin) - begin));
            next += $BLOCK;
        }
        sync_block();

        $P own, before;
        own.heads = ${marks}_count(&s->heads) > 0;
        own.value = $runs(&s->runs, &s->tile, &s->heads, begin, held);
        ${marks}_clear(&s->heads);
        const $P total = $scan(&s->scan, own, runs, &before);
        @runs.keep_carries(stretch, "1")
        if (held > 0)
            carry = $stretch(carry, total);
        sync_block();

        ROLLED for (i64 tail = first_end; segment < to.segment && (tail < end || !more);) {
            const i64 head = ${segments}_offset(cuts, segment);
            @check.one("head", "tail")
            const int at = (int)(most(begin, least(tail, end)) - begin), has_items = head < tail && (at > 0 || begin > from.item);
            $T value = carry.value;
            if (has_items)
                value = ${runs}_before(&s->runs, &s->tile, begin, at);
            if (from.open && segment == from.segment)
                s->opening = value;
            else
                $store(${store.passed}, segment, head, has_items, value);
            segment += $BLOCK;
            tail = ${segments}_offset(cuts, least(segment + 1, cuts.count));
        }
        sync_block();
        begin = end;
    }
    ends->closing = carry.value;
    if (from.open && from.segment < to.segment)
        ends->opening = s->opening;
}
