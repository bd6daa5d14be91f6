@primitive {
@    summary = "Gives the first key and the length of each run of equal keys.",
@    about = "Keys are compared as in unique.",
@    inputs = { { name = "keys", length = "n" } },
@    outputs = {
@        { name = "unique", length = "room", optional = true, like = "keys" },
@        { name = "lengths", length = "room", optional = true, index = true },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@    options = { "equal" },
@}
@use("device/run_results")
