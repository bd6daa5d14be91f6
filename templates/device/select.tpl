@primitive {
@    summary = "Keeps the items for which a test holds, in order.",
@    about = "`where` sees the inputs, and `map` makes the outputs of the items that are kept, as in transform.",
@    inputs = { { name = "in", length = "n", least = 1, most = 16 } },
@    outputs = {
@        { name = "out", length = "room", optional = true, least = 1, most = 15 },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@    options = { "where", "map" },
@}
@use("device/selecting", { parts = { { table.unpack(request.outputs, 1, #request.outputs - 1) } } })
