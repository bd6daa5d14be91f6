@primitive {
@    summary = "Finds the k greatest keys of each segment and their indices, where k is the length of the outputs' rows.",
@    about = "Each row is as top_k gives it, with indices from the segment's start. Without offsets, the segments are the keys' rows.",
@    inputs = { { name = "keys", length = "n", rows = true }, { name = "offsets", length = "borders", optional = true, index = true } },
@    outputs = {
@        { name = "top", length = "places", optional = true, like = "keys", rows = true },
@        { name = "indices", length = "places", optional = true, index = true, rows = true },
@    },
@    options = { "smallest", "unsorted" },
@}
@use("device/top", { segmented = true })
