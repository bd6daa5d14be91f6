@primitive {
@    summary = "Finds the least item and its index.",
@    about = "A NaN wins, and so does the first of equal items. No items give the index -1.",
@    inputs = { { name = "in", length = "n", least = 1, most = 16 } },
@    outputs = { { name = "value", length = 1, optional = true }, { name = "index", length = 1, optional = true, index = true } },
@    options = { "map" },
@}
@use("device/extreme", { wanted = "min" })
