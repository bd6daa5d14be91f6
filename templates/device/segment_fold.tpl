@-- Folds each segment under `op`, through a `mapper`. `finish()` writes the code that stores the `total` of a `segment` that
@-- has `items`, from item `head` on. Each block takes an equal share of the items and ends, and one joins the segments that were cut.
@local T, segments = op.T, use("thread/segments")
@local outputs, stretch = use("thread/arrays", { role = "outputs" }), use("thread/stretch", { C = types.u32, op = op, any = true })
@local columns = use("block/columns", {
@    table_name = "segmented_reduce", item_bytes = 0, thread_bytes = T.size + 4, scan_bytes = stretch.T.size, sets = 2,
@    columns = { { operands = segments.items, mapper = mapper } },
@})
@local tile, tuning, inputs = columns.tile, columns.tuning, columns.inputs
@local BLOCK, TILE, P = tile.BLOCK, tile.BLOCK * tile.ITEMS, stretch.T
@local marks, scan = use("block/marks", { tile = tile }), use("block/scan", { op = stretch, BLOCK = BLOCK })
@local runs = use("block/segment_runs", { tile = tile, marks = marks, op = op })
@local cutter = use("block/segment_cuts", { tile = tile, segments = segments, size = columns.size })
@local faults = segments.checked and use("device/faults")
@local store = use("thread/segment_result", { op = op, outputs = outputs, segments = segments, finish = finish, operator = parameters.operator })
@local ends = use("device/cut_ends", { stretch = stretch, op = op, BLOCK = BLOCK, scan = scan, store = store, tuning = tuning })
@local board, E = ends.board, ends.T
typedef struct {
    ${tile}_shared tile;
    ${marks}_shared heads;
    ${runs}_shared runs;
    ${scan}_shared scan;
    ${cutter}_shared cut;
    $T opening; // this block's part of a segment that began before it
    u64 ticket;
    int joins;
} ${self}_shared;

// Folds the block's share, and gives the stretch that it ends with. Each thread takes every ${BLOCK}th segment.
DEVICE $P ${self}_share(SHARED ${self}_shared *s, ${inputs.handle}inputs, ${store.declared}, i64 lead${faults and (", const %s faults"):format(faults.bundle.name) or ""})
{
    const ${cutter}_t from = s->cut.side[0], to = s->cut.side[1];
    // Reading on into the neighbours' segments keeps the tiles aligned.
    const i64 last = least(${cutter}_aligned(to.item + ${cutter.ALIGN - 1}, lead), cuts.high);
    i64 begin = most(${cutter}_aligned(from.item, lead), cuts.low), segment = from.segment + thread_index();
    if (thread_index() == 0)
        ${marks}_set(&s->heads, (u32)(from.item - begin)), ${marks}_set(&s->heads, 0);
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
        $P earlier = carry;
        if (thread_index() > 0 && thread_index() < runs)
            earlier = $stretch(carry, before);
        s->runs.carry[thread_index()] = earlier.value;
        if (held > 0)
            carry = $stretch(carry, total);
        sync_block();

        ROLLED for (i64 tail = first_end; segment < to.segment && (tail < end || !more);) {
            const i64 head = ${segments}_offset(cuts, segment);
@if faults then
                if (${segments}_is_wrong(cuts, head, tail)) {
                    @faults.report(segments.FAULT)
                }
@end
            $T value = nothing.value.value;
            if (head < tail)
                value = ${runs}_before(&s->runs, &s->tile, begin, (int)(most(begin, least(tail, end)) - begin));
            if (from.open && segment == from.segment)
                s->opening = value;
            else
                $store(${store.passed}, segment, head, head < tail, value);
            segment += $BLOCK;
            tail = ${segments}_offset(cuts, least(segment + 1, cuts.count));
        }
        sync_block();
        begin = end;
    }
    return carry;
}
@local function fold_share()
    const i64 lead = ${inputs.lead(columns.shapes.vector) or "0"};
    ${marks}_clear(&s->heads);
    $cutter(&s->cut, cuts, lead);
    sync_block();
    @if board then
        // The ticket counts the blocks, and above them those that begin inside a segment.
        const u64 ticket = block_count() > 1 && thread_index() == 0 ? ${board}_draw(state, 1 + (s->cut.side[0].open << 16)) : 0;
    @end
    const $P closing = ${self}_share(s, inputs, ${store.passed}, lead${faults and ", faults" or ""});
    if (block_count() == 1)
        return;
    if (thread_index() == 0) {
        const ${cutter}_t from = s->cut.side[0];
        ${use("thread/words", { T = E })} own = {{0}};
        own.value.ended = !from.open ? 0 : from.segment < s->cut.side[1].segment ? from.segment + 1 : -1;
        own.value.closing = closing.value;
        if (own.value.ended > 0)
            own.value.opening = s->opening;
    @if board then
            const int last = (u16)ticket == block_count() - 1;
            ${board}_post(state + ${board.FIRST}, block_index(), ticket, own.value);
            if (last)
                ${board}_close(state, ticket, block_count());
            s->ticket = ticket, s->joins = last && (from.open || (u32)ticket >> 16);
    @else
            posted[block_index()] = own.value;
    @end
    }
    @if board then
        sync_block();
        if (s->joins)
            $ends(&s->scan, state, s->ticket, (int)block_count(), ${store.passed});
    @end
@end
@local list = concat({ outputs, segments }, { board and "u64 *state" or E.name .. " *posted" })
@local main = kernel("shares", BLOCK, concat({ inputs }, { faults and faults.bundle or nil }, list), fold_share,
@    { shared = { type = self.name .. "_shared", bytes = columns.bytes }, resident = tuning.resident })
@local second = not board and kernel("ends", BLOCK, concat(list, { "i64 blocks" }), function()
    BLOCK_SHARED ${scan}_shared s;
    $ends(&s, posted, (int)blocks, ${store.passed});
@end)
@function self.host()
    @use("device/checks").segments(segments.checked, request.inputs[1])
    require(segments >= ${segments.count}, "the output is too short: it needs an item for each segment");
    i64 blocks = least(div_up(n + ${segments.count}, ${cutter.LEAST}), least(processors() * ${tuning.blocks_per_processor}, ${ends.MOST}));
    @if faults then faults.host() end
    buffer ${board and "state = " .. board.state or ("posted = scratch(blocks * %d)"):format(E.size)};
    launch($main, blocks, ${arguments(inputs, table.unpack(concat({ faults and faults.bundle or nil }, list)))});
    @if second then
        if (blocks > 1)
            launch($second, 1, ${arguments(table.unpack(list))}, blocks);
    @end
@end
