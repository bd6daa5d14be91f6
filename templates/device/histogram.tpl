@primitive {
@    summary = "Counts the samples between each edge and the next.",
@    about = "Bin i has the samples x with edges[i] <= x < edges[i + 1], compared exactly in any mix of types. Other samples\n"
@        .. "and NaNs are left out, and a count that does not fit saturates. Edges that decrease or are NaN are a fault.",
@    inputs = { { name = "samples", length = "n" }, { name = "edges", length = "borders", edge = true } },
@    outputs = { { name = "counts", length = "counters", usual = "uint32" } },
@    options = { "accumulate", "channels", "active", "map" },
@}
@local binning = use("device/binning", {
@    finder = function(T, tuning, WIDTH, faults)
@        return use("block/edge_bins", { T = T, edges = request.inputs[2], tuning = tuning, WIDTH = WIDTH, faults = faults })
@    end,
@})
@host(function()
    i64 bins = borders - 1;
    require(bins >= 0, "m bins need m + 1 edges, but 'edges' is empty");
    require(counters / ${binning.ACTIVE} >= bins, "the output 'counts' is too short: m + 1 edges give m bins for each active channel");
    @binning.host()
@end)
