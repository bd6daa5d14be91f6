@primitive {
@    summary = "Combines the values of each run of equal keys.",
@    about = "Keys are compared as in unique. The totals' type is the accumulator's, and `map` takes a value as x.",
@    inputs = { { name = "keys", length = "n" }, { name = "values", length = "n", value = true, main = true } },
@    outputs = {
@        { name = "unique", length = "room", optional = true, like = "keys" },
@        { name = "totals", length = "room", optional = true, value = true, main = true },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@    options = { "op", "init", "map", "equal" },
@}
@use("device/run_results")
