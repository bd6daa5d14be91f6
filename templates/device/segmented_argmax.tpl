@primitive {
@    summary = "Finds the greatest item of each segment, and its index there.",
@    about = "Segments are as in segmented_reduce. A NaN wins, and so does the first of equal items. An empty segment gives the index -1.",
@    inputs = {
@        { name = "in", length = "n", least = 1, most = 15, rows = true },
@        { name = "offsets", length = "borders", optional = true, index = true },
@    },
@    outputs = {
@        { name = "values", length = "segments", optional = true },
@        { name = "indices", length = "segments", optional = true, index = true },
@    },
@    options = { "map" },
@}
@use("device/segment_extreme", { wanted = "max" })
