@primitive {
@    summary = "Combines the items of each segment.",
@    about = "Segment j is the items from offsets[j] up to offsets[j + 1]; without offsets, it is row j of the first input.\n"
@        .. "The output's type is the accumulator's. An empty segment gives init, or the operator's identity.",
@    inputs = {
@        { name = "in", length = "n", least = 1, most = 15, rows = true },
@        { name = "offsets", length = "borders", optional = true, index = true },
@    },
@    outputs = { { name = "out", length = "segments" } },
@    options = { "op", "init", "map" },
@}
@local T = request.outputs[1].type.math
@local operator = use("thread/operator", { T = T })
@local op, start = operator.op, operator.start("segmented_reduce")
@local function finish(store)
    if (!has_items)
        total = $start;
    @if operator.init then
        else
            total = $op($start, total);
    @end
    @store(request.outputs[1], "total", T)
@end
@local mapper = use("thread/map", { results = { T }, operands = use("thread/segments").items })
@host(use("device/segment_fold", { op = op, operator = operator, mapper = mapper, finish = finish }).host)
