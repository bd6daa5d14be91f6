@-- Combines one value from each thread: block/scan without its prefixes. Thread 0 gets the result, or all do.
@local reduce = use("block/scan", {
@    name = "block_total", op = op, BLOCK = BLOCK, total_only = true, leader = not parameters.to_all,
@})
@self.name, self.takes_values = reduce.name, reduce.takes_values
