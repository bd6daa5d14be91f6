@primitive {
@    summary = "Gives the indices that would sort the keys.",
@    about = "Equal keys keep their order, as in sort_pairs.",
@    inputs = { { name = "keys", length = "n" } },
@    outputs = { { name = "indices", length = "n", index = true, in_place = true } },
@    options = { "descending", "bits", "less" },
@}
@use("device/sort_call", { segmented = false })
