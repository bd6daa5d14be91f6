@primitive {
@    summary = "Lists the indices of the items for which a test holds.",
@    about = "Without a test, they are those of the items that are not zero.",
@    inputs = { { name = "in", length = "n", least = 1, most = 16 } },
@    outputs = {
@        { name = "indices", length = "room", optional = true, index = true },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@    options = { "where" },
@}
@use("device/selecting", { parts = { { request.outputs[1] } }, mapping = "i" })
