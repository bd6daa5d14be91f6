@primitive {
@    summary = "Sorts keys, and their values with them.",
@    about = "Equal keys keep their order. The two zeros are equal, and so are all NaNs, which are above infinity.",
@    inputs = { { name = "keys", length = "n" }, { name = "values", length = "n", value = true } },
@    outputs = {
@        { name = "sorted_keys", length = "n", like = "keys", in_place = true },
@        { name = "sorted_values", length = "n", like = "values", in_place = true },
@    },
@    options = { "descending", "bits", "less" },
@}
@use("device/sort_call", { segmented = false })
