@primitive {
@    summary = "Merges two sorted arrays into one.",
@    about = "Of equal keys, those of the first array come first. If an input is not sorted, the output is unspecified.",
@    inputs = { { name = "first", length = "n" }, { name = "second", length = "m", like = "first" } },
@    outputs = { { name = "merged", length = "n + m", like = "first" } },
@    options = { "descending", "bits", "less" },
@}
@use("device/merging")
