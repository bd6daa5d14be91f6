@-- Folds each segment under `op`, through a `mapper`, or a `plain_mapper` where items need no index. `finish` is as in
@-- thread/segment_result. Each block takes an equal share of the items and ends, and one joins the segments that were cut.
@local T, segments = op.T, use("thread/segments")
@local outputs, stretch = use("thread/arrays", { role = "outputs" }), use("thread/stretch", { C = types.u32, op = op, any = true })
@local columns = use("block/columns", {
@    table_name = "segmented_reduce", item_bytes = 0, thread_bytes = T.size + 4, scan_bytes = stretch.T.size, sets = 2,
@    columns = { { operands = segments.items, mapper = parameters.plain_mapper or mapper } }, in_loop = true,
@})
@local tuning, inputs, check = columns.tuning, columns.inputs, use("device/offset_check", { segments = segments })
@local BLOCK, scan = tuning.block, use("block/scan", { op = stretch, BLOCK = tuning.block })
@local store = use("thread/segment_result", { op = op, outputs = outputs, segments = segments, finish = finish, operator = parameters.operator })
@local ends = use("device/cut_ends", { stretch = stretch, op = op, BLOCK = BLOCK, scan = scan, store = store, tuning = tuning })
@local board, E = ends.board, ends.T
@local given = {
@    op = op, stretch = stretch, segments = segments, columns = columns, inputs = inputs, outputs = outputs, mapper = mapper,
@    tuning = tuning, size = columns.size, store = store, check = check, ends_type = E,
@}
@local list = concat({ outputs, segments }, { board and "u64 *state" or E.name .. " *posted", "i64 blocks" })
@local function fold_share(share)
    const i64 lead = ${share.lead or "0"};
    const i64 index = block_index() - (block_count() - blocks);
    @if share.TEAMS then
        if (index < 0) {
            ${share}_by_warps(inputs, ${store.passed}, ${check.passed}lead, block_count() - blocks);
            return;
        }
    @end
    ${share}_prepare(&s->share);
    ${share.cutter}(&s->share.cut, cuts, lead, index, blocks);
    sync_block();
    @if board then
        // The ticket counts the blocks, and above them those that begin inside a segment.
        const u64 ticket = blocks > 1 && thread_index() == 0 ? ${board}_draw(state, 1 + (s->share.cut.side[0].open << 16)) : 0;
    @end
    ${use("thread/words", { T = E })} own = {{0}};
    $share(&s->share, inputs, ${store.passed}, ${check.passed}lead, &own.value);
    if (blocks == 1)
        return;
    if (thread_index() == 0) {
        const ${share.cutter}_t from = s->share.cut.side[0];
        own.value.ended = !from.open ? 0 : from.segment < s->share.cut.side[1].segment ? from.segment + 1 : -1;
    @if board then
            const int last = (u16)ticket == blocks - 1;
            ${board}_post(state + ${board.FIRST}, index, ticket, own.value);
            if (last)
                ${board}_close(state, ticket, blocks);
            s->ticket = ticket, s->joins = last && (from.open || (u32)ticket >> 16);
    @else
            posted[index] = own.value;
    @end
    }
    @if board then
        sync_block();
        if (s->joins)
            $ends(&s->scan, state, s->ticket, (int)blocks, ${store.passed});
    @end
@end
@-- Writes the kernel for a kind of share, and gives its host logic.
@local function method(name, share)
    typedef struct {
        ${share}_shared share;
        ${scan}_shared scan;
        u64 ticket;
        int joins;
    } ${name}_shared;

    @local all = concat({ inputs }, check.list, list)
    @local main = kernel(name, BLOCK, all, function() fold_share(share) end,
    @    { shared = { type = name .. "_shared", bytes = columns.bytes }, resident = tuning.resident })
    @return function()
        blocks = least(blocks, ${share.cutter.blocks});
        @if share.TEAMS then
            i64 direct = least(div_up(${segments.count}, ${share.TEAMS}), most(1, ${tuning.max_blocks} - blocks));
            if (${segments.checked and "n" or request.inputs[1].row_length} <= ${share.LONGEST})
                blocks = 0;
        @end
        launch($main, ${share.TEAMS and "direct + " or ""}blocks, ${arguments(table.unpack(all))});
    @end
@end
@local in_tiles = method("tiles", use("block/tiled_share", given))
@local streamed = op.identity and target.votes(BLOCK) and use("block/streamed_share", given)
@local in_streams = streamed and method("streams", streamed)
@local short_rows = op.identity and not segments.checked and BLOCK > 1 and use("device/short_rows", given)
@local second = not board and kernel("ends", BLOCK, list, function()
    BLOCK_SHARED ${scan}_shared s;
    $ends(&s, posted, (int)blocks, ${store.passed});
@end)
@function self.host()
    @check.host()
    require(segments >= ${segments.count}, "the output is too short: it needs an item for each segment");
    @-- Short rows need no memory, but what was sized for them may be used for longer ones.
    i64 blocks = least(processors() * ${tuning.blocks_per_processor}, ${ends.MOST});
    buffer ${board and "state = " .. board.state or ("posted = scratch(blocks * %d)"):format(E.size)};
    @if short_rows then
        if (${request.inputs[1].row_length} <= ${short_rows.LONGEST}) {
            @short_rows.host()
            return;
        }
    @end
    @if streamed then
        if (n / ${streamed.MEAN} >= ${segments.count}) {
            @in_streams()
        } else {
            @in_tiles()
        }
    @else
        @in_tiles()
    @end
    @if second then
        if (blocks > 1)
            launch($second, 1, ${arguments(table.unpack(list))});
    @end
@end
