@primitive {
@    summary = "Splits the items into those for which a test holds and the rest, both in order.",
@    about = "`counts` has the number of each.",
@    inputs = { { name = "in", length = "n", least = 1, most = 16 } },
@    outputs = {
@        { name = "first", length = "first_room", optional = true },
@        { name = "second", length = "second_room", optional = true },
@        { name = "counts", length = 2, optional = true, index = true },
@    },
@    options = { "where", "map" },
@}
@local outputs = request.outputs
@use("device/selecting", { parts = { { outputs[1] }, { outputs[2] } } })
