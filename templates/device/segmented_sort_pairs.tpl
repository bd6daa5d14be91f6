@primitive {
@    summary = "Sorts the keys of each segment, and their values with them.",
@    about = "Segments are as in segmented_sort.",
@    inputs = {
@        { name = "keys", length = "n", rows = true },
@        { name = "values", length = "n", value = true },
@        { name = "offsets", length = "borders", optional = true, index = true },
@    },
@    outputs = {
@        { name = "sorted_keys", length = "n", like = "keys", in_place = true },
@        { name = "sorted_values", length = "n", like = "values", in_place = true },
@    },
@    options = { "descending", "bits", "less" },
@}
@use("device/sort_call", { segmented = true })
