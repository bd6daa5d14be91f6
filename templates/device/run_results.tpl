@-- Gives something of each run of equal keys: its first key, and its first value, its length or its total.
@local given = {}
@for _, one in ipairs(concat(request.inputs, request.outputs)) do given[one.name] = one.type and one end
@local keys, lengths, totals = given.keys, given.lengths, given.totals
@local count = request.outputs[#request.outputs]
@local outcome = use("device/outcome", { count = count, indices = concat({ count }, { lengths }) })
@local C, T = outcome.C, totals and totals.type.math
@local operator = totals and use("thread/operator", { T = T })
@local values = (totals or given.unique_values)
@    and { operands = { given.values }, mapper = totals and use("thread/map", { results = { T }, operands = { given.values } }) }
@local stretch = use("thread/stretch", { C = C, op = totals and operator.op or lengths and use("thread/sum", { T = C }) })
@local columns = use("block/columns", {
@    table_name = totals and "by_key" or "compaction", item_bytes = 2, thread_bytes = totals and T.size + 4 or 0, scan_bytes = stretch.T.size, sets = 1,
@    columns = concat({ { operands = { keys } } }, { values }),
@})
@local tile = columns.tile
@local marks = use("block/marks", { tile = tile })
@local listing, heads = use("block/listing", { tile = tile, marks = marks }), use("block/key_heads", { tile = tile, marks = marks, keys = keys })
@local runs = totals and use("block/segment_runs", { tile = tile, marks = marks, op = operator.op })
@local pass = use("device/tile_pass", {
@    columns = columns, op = stretch, length = use("thread/length"),
@    members = concat({ { marks, "heads" }, { listing, "list" } }, { runs and { runs, "runs" } }),
@})
@local outputs = map({ table.unpack(request.outputs, 1, #request.outputs - 1) }, function(one) return one.type and one end)
@local steps = { prepare = heads.prepare }
@function steps.own()
    @heads.mark()
    ${stretch.T} own;
    own.heads = ${marks}_count(&s->heads);
    @if totals then
        own.value = $runs(&s->runs, &s->tile, &s->heads, begin, held);
    @elseif lengths then
        own.value = ($C)(least(${tile.ITEMS}, held - thread_index() * ${tile.ITEMS}) - most(0, ${marks}_last(&s->heads, thread_index(), ${tile.ITEMS - 1})));
    @end
@end
@function steps.waiting()
    if (thread_index() < runs)
        $listing(&s->list, &s->heads, thread_index() ? (int)before.heads : 0, (int)own.heads, (int)total.heads);
@end
@local function end_run(run, value)
    @outcome.store(totals or lengths, run, totals and operator.init and call(operator.op, operator.init, value) or value, T or C)
@end
@local function at_head()
    if (j < fit) {
    @for column, name in ipairs({ "unique", "unique_values" }) do
        @if given[name] then
                @outcome.store(given[name], "start + j", ("s->tile.c%d[at]"):format(column - 1), given[name].type)
        @end
    @end
    }
    @if totals or lengths then
        if (start + j > 0) {
        @if totals then
                const $T value = ${runs}_before(&s->runs, &s->tile, begin, at);
        @else
                const $C value = j ? ($C)(at - s->list.place[j - 1]) : carry.value + ($C)at;
        @end
            @end_run("start + j - 1", "value")
        }
    @end
@end
@function steps.finish()
    @if totals then runs.keep_carries(stretch, "tile > 0") end
    sync_block();
    const i64 start = tile > 0 ? (i64)carry.heads : 0;
    @if #outputs > 0 then
        // Each head begins a run and ends the one before, which may be the last to fit.
        const int fit = (int)most(-1, least((i64)total.heads, room - start)), visited = (int)least((i64)total.heads, fit + 1);
        @listing.each("s->list", nil, "visited", "start", at_head)
    @end
    if (${pass.is_last} && thread_index() == 0) {
        const i64 found = start + (i64)total.heads;
        (void)found;
    @if totals or lengths then
            if (found > 0 && found <= room) {
                const ${stretch.T} all = tile > 0 ? $stretch(carry, total) : total;
                @end_run("found - 1", "all.value")
            }
    @end
        @outcome.tell(outputs, "found")
    }
@end
@local launches = pass.kernels(outcome.list, steps)
@host(function()
    @outcome.host()
    @launches()
@end)
