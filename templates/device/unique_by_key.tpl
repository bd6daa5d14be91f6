@primitive {
@    summary = "Keeps the first key and value of each run of equal keys.",
@    about = "Keys are compared as in unique.",
@    inputs = { { name = "keys", length = "n" }, { name = "values", length = "n", value = true } },
@    outputs = {
@        { name = "unique", length = "room", optional = true, like = "keys" },
@        { name = "unique_values", length = "room", optional = true, like = "values" },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@    options = { "equal" },
@}
@use("device/run_results")
