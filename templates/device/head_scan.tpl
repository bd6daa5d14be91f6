@-- A scan that starts afresh at each head: of a segment if `segmented`, or else of a run of equal keys.
@local T, exclusive = request.outputs[1].type.math, options.exclusive == true
@local operator = use("thread/operator", { T = T })
@local op, start = operator.op, exclusive and operator.start("an exclusive scan") or operator.init
@local segments, keys = segmented and use("thread/segments"), request.inputs[1]
@local outputs, stretch = use("thread/arrays", { role = "outputs" }), use("thread/stretch", { C = types.u32, op = op, any = true })
@local values = segmented and segments.items or { request.inputs[2] }
@local columns = use("block/columns", {
@    table_name = segmented and "segmented_scan" or "by_key", item_bytes = 0, thread_bytes = T.size + 4, scan_bytes = stretch.T.size, sets = 1,
@    output_types = outputs.types,
@    columns = concat({ not segmented and { operands = { keys } } or nil },
@        { { operands = values, mapper = use("thread/map", { results = { T }, operands = values }) } }),
@})
@local tile, tuning = columns.tile, columns.tuning
@local marks = use("block/marks", { tile = tile })
@local heads = segmented and use(segments.checked and "block/offset_heads" or "block/row_heads", { tile = tile, marks = marks, segments = segments })
@    or use("block/key_heads", { tile = tile, marks = marks, keys = keys })
@local runs = use("block/segment_runs", { tile = tile, marks = marks, op = op, start = start, exclusive = exclusive, operator = operator })
@local check, checked = segmented and use("device/offset_check", { segments = segments }), segmented and segments.checked
@local pass = use("device/tile_pass", {
@    columns = columns, op = stretch, members = concat({ { marks, "heads" }, { runs, "runs" } }, { checked and { heads, "first" } or nil }),
@    length = segmented and { name = "covered", fields = segments.fields, opening = concat(segments.opening, { "n = cuts.high - cuts.low;" }) }
@        or use("thread/length"),
@    origin = segmented and "cuts.low" or nil, least_tiles = checked and "checkers" or nil,
@})
@local store = use("block/copy", {
@    name = "store_tile", tuning = tuning, shapes = columns.shapes, LARGEST = columns.largest,
@    vectors = 2, scalars = math.min(4, tuning.scalars), sink = outputs.sink(T),
@    source = function(shape) return use("block/segment_source", { runs = runs, op = op, S = pass.S, shape = shape, exclusive = exclusive }) end,
@})
@local steps = { early = heads.early, prepare = heads.prepare }
@if checked then
    // The tiles share the offsets out evenly, wherever the segments lie.
    DEVICE void ${self}_check(${segments.handle}cuts, ${check.declared}i64 first, i64 count)
    {
        ROLLED for (i64 segment = first + thread_index(); segment < least(first + count, cuts.count); segment += ${tile.BLOCK}) {
            const i64 head = ${segments}_offset(cuts, segment), tail = ${segments}_offset(cuts, segment + 1);
            @check.one("head", "tail")
        }
    }
    @function steps.last()
        ${self}_check(cuts, ${check.passed}tile * slice, slice);
    @end
@end
@function steps.own()
    @heads.mark()
    ${stretch.T} own;
    own.heads = ${marks}_count(&s->heads) > 0;
    own.value = $runs(&s->runs, &s->tile, &s->heads, begin, held);
@end
@function steps.finish()
    @runs.keep_carries(stretch, "tile > 0")
    sync_block();
    $store(s, outputs, begin, held);
@end
@local launches = pass.kernels(concat({ outputs }, checked and concat(check.list, { "i64 slice" }) or {}), steps)
@local whole_rows = segmented and not checked
@    and use("device/whole_rows", { columns = columns, outputs = outputs, segments = segments, pass = pass, steps = steps, store = store })
@host(function()
    @if segmented then check.host() end
    @if checked then
        i64 checkers = most(1, div_up(most(n, borders), ${tile.BLOCK * tile.ITEMS})), slice = div_up(borders, checkers);
    @end
    @launches(whole_rows and whole_rows.host)
@end)
