@primitive {
@    summary = "Counts the samples in bins of one width, from low to high.",
@    about = "The length of counts gives the bins. Edge i is low + (high - low) * i / bins in double, and the last is high.\n"
@        .. "Samples are counted as by histogram. low and high are constants, or single items on the device.",
@    inputs = {
@        { name = "samples", length = "n" },
@        { name = "low", length = 1, usual = "constant:double" }, { name = "high", length = 1, usual = "constant:double" },
@    },
@    outputs = { { name = "counts", length = "counters", usual = "uint32" } },
@    options = { "accumulate", "channels", "active", "map" },
@}
@local binning = use("device/binning", {
@    finder = function(T, _, _, faults)
@        return use("block/even_bins", { T = T, low = request.inputs[2], high = request.inputs[3], faults = faults })
@    end,
@})
@host(function()
    i64 bins = counters / ${binning.ACTIVE};
    @if binning.ACTIVE > 1 then
        require(counters % ${binning.ACTIVE} == 0, "the length of 'counts' must be a multiple of the ${binning.ACTIVE} active channels");
    @end
    @binning.host()
@end)
