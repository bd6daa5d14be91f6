@primitive {
@    summary = "Combines all items into one.",
@    about = "The result's type is the accumulator's. A map makes a dot product (map=x0*x1) or a count (map=x>0).",
@    inputs = { { name = "in", length = "n", least = 1, most = 16 } },
@    outputs = { { name = "result", length = 1 } },
@    options = { "op", "init", "map" },
@}
@local R = request.outputs[1].type
@local T = R.math
@local operator = use("thread/operator", { T = T })
@local op, start = operator.op, operator.start("reduce")
@local function finish()
    @if operator.init then
        total = n > 0 ? $op($start, total) : $start;
    @end
    *result = ${convert("total", T, R)};
@end
@local fold = use("device/fold", { op = op, mapper = use("thread/map", { results = { T } }), finish = finish })
@host(fold.host)
