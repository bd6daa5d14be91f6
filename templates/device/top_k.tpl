@primitive {
@    summary = "Finds the k greatest keys and their indices, where k is the outputs' length.",
@    about = "They are the first k of a stable descending sort. Places beyond the keys get the index -1 and the key that sorts last.",
@    inputs = { { name = "keys", length = "n" } },
@    outputs = {
@        { name = "top", length = "k", optional = true, like = "keys" },
@        { name = "indices", length = "k", optional = true, index = true },
@    },
@    options = { "smallest", "unsorted" },
@}
@use("device/top", { segmented = false })
