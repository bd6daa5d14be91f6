-- Options that several primitives take. A template lists the named ones that it wants; all get the others.
return {
    named = {
        op = {
            name = "op", kind = "expression", default = "sum", label = "",
            values = { "sum", "product", "min", "max", "and", "or", "xor" },
            help = "an associative expression in a and b, or a name",
        },
        init = { name = "init", kind = "expression", example = "0", help = "a value that goes before the first item" },
        descending = { name = "descending", kind = "switch", help = "put the greatest key first" },
        smallest = { name = "smallest", kind = "switch", help = "find the least keys, least first" },
        unsorted = { name = "unsorted", kind = "switch", help = "give the k keys in any repeatable order" },
        less = {
            name = "less", kind = "expression", example = "a<b",
            help = "the order of keys: an expression that is true if a goes before b",
        },
        bits = { name = "bits", kind = "text", example = "8:32",
            help = "FIRST:END compares only bits FIRST to END - 1 of unsigned keys" },
        where = {
            name = "where", kind = "expression", example = "x>0",
            help = "which items to take: an expression in x (or x0, x1...) and its index i; by default x != 0",
        },
        equal = {
            name = "equal", kind = "expression", example = "a==b",
            help = "whether a key b continues the run of the key a before it",
        },
        exclusive = { name = "exclusive", kind = "switch", help = "leave each item out of its own result" },
        accumulate = { name = "accumulate", kind = "switch", help = "add to the counts instead of overwriting them" },
        channels = {
            name = "channels", kind = "number", least = 1, most = 1024, example = 4,
            help = "the samples are so many interleaved channels, whose counts follow each other",
        },
        active = { name = "active", kind = "number", least = 1, most = 1024, example = 3,
            help = "count only the first so many channels" },
        map = {
            name = "map", kind = "expression", example = "x*x",
            help = "what to take for each item: an expression in x (or x0, x1...) and its index i",
        },
    },
    everywhere = {
        { name = "prelude", kind = "text", help = "helper code for the expressions" },
        { name = "block", kind = "number", least = 1, most = 1024, example = 256, label = "b",
            help = "threads per block" },
        { name = "items", kind = "number", least = 1, most = 16384, example = 8, label = "i",
            help = "items per thread" },
        { name = "tuning", kind = "text", example = "max_blocks:64",
            help = "KEY:N[,KEY:N] replaces other tuning values" },
        { name = "without", kind = "text", example = "prefetch",
            help = "does without capabilities of the target: early_launch, prefetch, progress, shuffles, warp_totals" },
    },
}
