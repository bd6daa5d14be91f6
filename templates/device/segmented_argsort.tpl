@primitive {
@    summary = "Gives the indices that would sort each segment.",
@    about = "Segments are as in segmented_sort. An index counts from its segment's start.",
@    inputs = {
@        { name = "keys", length = "n", rows = true },
@        { name = "offsets", length = "borders", optional = true, index = true },
@    },
@    outputs = { { name = "indices", length = "n", index = true, in_place = true } },
@    options = { "descending", "bits", "less" },
@}
@use("device/sort_call", { segmented = true })
