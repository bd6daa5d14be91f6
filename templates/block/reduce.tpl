@-- Combines one value from each thread: block/scan without its prefixes.
@local reduce = use("block/scan", { name = "block_total", op = op, BLOCK = BLOCK, total_only = true })
@self.name, self.takes_values = reduce.name, reduce.takes_values
