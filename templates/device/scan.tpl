@primitive {
@    summary = "Gives each item the combination of all items up to it.",
@    about = "The output's type is the accumulator's. An exclusive scan starts with init, or the operator's identity.",
@    inputs = { { name = "in", length = "n", least = 1, most = 16 } },
@    outputs = { { name = "out", length = "n", in_place = true } },
@    options = { "op", "exclusive", "init", "map" },
@}
@local T, exclusive = request.outputs[1].type.math, options.exclusive == true
@local operator = use("thread/operator", { T = T })
@local op, start = operator.op, exclusive and operator.start("an exclusive scan") or operator.init
@local inputs, outputs = use("thread/arrays", { role = "inputs" }), use("thread/arrays", { role = "outputs" })
@local length, mapper = use("thread/length"), use("thread/map", { results = { T } })
@-- A block of one thread, as on a CPU, has nothing to gain from shared memory.
@local serial = not target.progress and tune("scan", T.size).block == 1
@use(serial and "device/scan_serial" or "device/scan_staged", {
@    op = op, start = start or false, exclusive = exclusive, inputs = inputs, outputs = outputs, length = length, mapper = mapper,
@})
