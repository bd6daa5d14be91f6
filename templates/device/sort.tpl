@primitive {
@    summary = "Sorts keys.",
@    about = "NaNs are above infinity. Among themselves, NaNs and the two zeros go by their bits. Structs need less.",
@    inputs = { { name = "keys", length = "n" } },
@    outputs = { { name = "sorted", length = "n", like = "keys", in_place = true } },
@    options = { "descending", "bits", "less" },
@}
@use("device/sort_call", { segmented = false })
