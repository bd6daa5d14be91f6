@primitive {
@    summary = "Splits the items into those whose flags are not zero and the rest, both in order.",
@    about = "`counts` has the number of each. The command takes the flags' type from --value-type.",
@    inputs = { { name = "in", length = "n" }, { name = "flags", length = "n", value = true } },
@    outputs = {
@        { name = "first", length = "first_room", optional = true },
@        { name = "second", length = "second_room", optional = true },
@        { name = "counts", length = 2, optional = true, index = true },
@    },
@}
@local outputs = request.outputs
@use("device/selecting", { parts = { { outputs[1] }, { outputs[2] } }, where = "x1 != 0", mapping = "x0" })
