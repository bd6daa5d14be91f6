@primitive {
@    summary = "Keeps the first key of each run of equal keys.",
@    about = "Zeros are equal whatever their sign, NaNs equal each other, and structs are compared field by field.",
@    inputs = { { name = "keys", length = "n" } },
@    outputs = {
@        { name = "unique", length = "room", optional = true, like = "keys" },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@    options = { "equal" },
@}
@use("device/run_results")
