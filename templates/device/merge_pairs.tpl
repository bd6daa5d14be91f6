@primitive {
@    summary = "Merges two arrays of sorted keys into one, and their values with them.",
@    about = "Of equal keys, those of the first array come first. If an input is not sorted, the outputs are unspecified.",
@    inputs = {
@        { name = "first_keys", length = "n" },
@        { name = "first_values", length = "n", value = true },
@        { name = "second_keys", length = "m", like = "first_keys" },
@        { name = "second_values", length = "m", like = "first_values" },
@    },
@    outputs = {
@        { name = "merged_keys", length = "n + m", like = "first_keys" },
@        { name = "merged_values", length = "n + m", like = "first_values" },
@    },
@    options = { "descending", "bits", "less" },
@}
@use("device/merging")
