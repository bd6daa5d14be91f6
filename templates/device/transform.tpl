@primitive {
@    summary = "Computes each item of the outputs from the same item of the inputs.",
@    about = "Without a map it copies or converts. Without inputs it fills (map=7) or counts (map=i). Several outputs\n"
@        .. "take an expression each (map=x0+x1, x0-x1). With none, the map assigns to a named array (map=table[x] = i).",
@    inputs = { { name = "in", length = "n", least = 0, most = 16 } },
@    outputs = { { name = "out", length = "n", least = 0, most = 16, in_place = true } },
@    options = { "map" },
@}
@local inputs, outputs = use("thread/arrays", { role = "inputs" }), use("thread/arrays", { role = "outputs" })
@local length, mapper = use("thread/length"), use("thread/map", { results = outputs.types })
@local sweep = use("block/sweep", {
@    table_name = "transform", inputs = inputs, mapper = mapper, arrays = { outputs, inputs },
@    sink = outputs.sink(mapper.T),
@})
@local TILE = sweep.tuning.block * sweep.tuning.items
@local main = kernel("tiles", sweep.tuning.block, { inputs, outputs, length }, function()
    const i64 lead = ${sweep.lead};
    $sweep(inputs, outputs, lead, block_index() * $TILE, n - lead, block_count() * $TILE);
@end)
@host(function()
    launch($main, least(div_up(n, $TILE), ${sweep.tuning.max_blocks}), ${arguments(inputs, outputs, length)});
@end)
