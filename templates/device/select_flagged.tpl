@primitive {
@    summary = "Keeps the items whose flags are not zero, in order.",
@    about = "Flags may be of any scalar type. The command takes theirs from --value-type.",
@    inputs = { { name = "in", length = "n" }, { name = "flags", length = "n", value = true } },
@    outputs = {
@        { name = "out", length = "room", optional = true },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@}
@use("device/selecting", { parts = { { request.outputs[1] } }, where = "x1 != 0", mapping = "x0" })
