@primitive {
@    summary = "Scans the values of each run of equal keys.",
@    about = "Keys are compared as in unique. The output's type is the accumulator's, and `map` takes a value as x.",
@    inputs = { { name = "keys", length = "n" }, { name = "values", length = "n", value = true, main = true } },
@    outputs = { { name = "out", length = "n", value = true, in_place = "values" } },
@    options = { "op", "exclusive", "init", "map", "equal" },
@}
@use("device/head_scan", { segmented = false })
