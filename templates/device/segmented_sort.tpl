@primitive {
@    summary = "Sorts the keys of each segment.",
@    about = "Segment j is the items from offsets[j] up to offsets[j + 1]; without offsets, it is row j of the keys.\n"
@        .. "Outputs outside all segments are left as they are. Equal keys keep their order, as in sort_pairs.",
@    inputs = {
@        { name = "keys", length = "n", rows = true },
@        { name = "offsets", length = "borders", optional = true, index = true },
@    },
@    outputs = { { name = "sorted", length = "n", like = "keys", in_place = true } },
@    options = { "descending", "bits", "less" },
@}
@use("device/sort_call", { segmented = true })
