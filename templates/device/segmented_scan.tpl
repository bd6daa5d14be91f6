@primitive {
@    summary = "Scans each segment.",
@    about = "Segment j is the items from offsets[j] up to offsets[j + 1]; without offsets, it is row j of the first input.\n"
@        .. "Outputs outside all segments are left as they are.",
@    inputs = {
@        { name = "in", length = "n", least = 1, most = 15, rows = true },
@        { name = "offsets", length = "borders", optional = true, index = true },
@    },
@    outputs = { { name = "out", length = "n", in_place = true } },
@    options = { "op", "exclusive", "init", "map" },
@}
@use("device/head_scan", { segmented = true })
