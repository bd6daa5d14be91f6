@-- The scan for blocks of one thread: one pass for each tile's total, and one straight from input to output.
@local T = op.T
@local tuning, stored = tune("scan", T.size), concat({ T }, inputs.types, outputs.types)
@local shapes = use("thread/shape", { types = stored, tuning = tuning })
@local running, words = use("thread/running", { T = T, outputs = outputs }), use("thread/words", { T = T })
@local prefix = use("device/tile_prefix", { op = op, tuning = tuning, length = length, inputs = inputs })
@local function pass(name, sink)
@    return use("block/copy", {
@        name = name, tuning = tuning, shapes = shapes, LARGEST = T.size, sink = sink,
@        source = inputs.source(mapper),
@    })
@end
@local fold = pass("fold_tile", function(shape)
@    return op.identity and use("thread/accumulate", { op = op, shape = shape })
@        or use("thread/advance", { op = op, running = running, shape = shape, exclusive = false })
@end)
@local scan = pass("scan_tile", function(shape)
@    local output = outputs.sink(T)(shape)
@    return use("thread/advance", { op = op, running = running, shape = shape, exclusive = exclusive, output = output })
@end)
@local function claim()
    BLOCK_SHARED ${prefix}_shared s;
    @prefix.claim("&s")
    const $words nothing = {{0}};
    $running run = {outputs, 0, nothing.value};
@end
@local list = { inputs, outputs, length, prefix.link }
@local totals = kernel("totals", 1, list, function()
    @claim()
    @if op.identity then
        run.total = ${op.neutral};
    @end
    $fold(inputs, &run${op.identity and ".total" or ""}, begin, held);
    @if start then
        if (tile == 0)
            run.total = $op($start, run.total);
    @end
    ${prefix}_keep(link, tile, run.total);
@end)
@local main = kernel("tiles", 1, list, function()
    @claim()
    run.started = ${start and "1" or "tile > 0"};
    run.total = $prefix(&s, link, tile, ${start or "run.total"});
    $scan(inputs, &run, begin, held);
@end)
@host(function() prefix.host(main, arguments(inputs, outputs, length), totals) end)
