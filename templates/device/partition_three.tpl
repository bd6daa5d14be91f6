@primitive {
@    summary = "Splits the items three ways, each in order.",
@    about = "`where` has two tests, like where=x<0, x<10. An item goes to the output of the first that holds, or else to the third.",
@    inputs = { { name = "in", length = "n", least = 1, most = 16 } },
@    outputs = {
@        { name = "first", length = "first_room", optional = true },
@        { name = "second", length = "second_room", optional = true },
@        { name = "third", length = "third_room", optional = true },
@        { name = "counts", length = 3, optional = true, index = true },
@    },
@    options = { "where", "map" },
@}
@local outputs = request.outputs
@use("device/selecting", { parts = { { outputs[1] }, { outputs[2] }, { outputs[3] } } })
