@-- One pass over `columns`, in which each tile learns the total before it under `op`. The kernel's shared memory `s` has the
@-- `tile` and these `members`. `origin` and `least_tiles` are as in device/tile_prefix. With `whole_tiles`, only the last is short.
@local P, tuning, inputs = op.T, columns.tuning, columns.inputs
@local scan = use("block/scan", { op = op, BLOCK = tuning.block })
@local prefix = use("device/tile_prefix", {
@    op = op, tuning = tuning, length = length, inputs = inputs, item_bytes = columns.size, bulk = columns.bulk, aligns = not parameters.whole_tiles,
@    origin = parameters.origin, least_tiles = parameters.least_tiles or "1",
@})
@self.S = self.name .. "_shared"
typedef struct {
    ${columns.tile}_shared tile;
@for _, member in ipairs(members) do
        ${member[1]}_shared ${member[2]};
@end
    ${scan}_shared scan;
    ${prefix}_shared prefix;
} ${self.S};
@self.wishes = { shared = { type = self.S, bytes = columns.bytes }, resident = tuning.resident }
@-- Loads the tile of `held` items in so many `runs` from item `begin` on, and scans its threads' totals.
@function self.scan_tile(steps)
    @if steps.prepare then steps.prepare() end
    ${columns.load}(inputs, &s->tile, begin, held);
    sync_block();
    @steps.own()
    $P before;
    const $P total = $scan(&s->scan, own, runs, &before);
@end
@local function total_of_tile(steps, idle)
    @if steps.early then steps.early() end
    @prefix.claim("&s->prefix", idle)
    const int runs = ${columns.tile}_runs(held);
    @self.scan_tile(steps)
@end
@-- Writes the kernels, with these further parameters, and gives the function that writes their host logic. The `steps` are:
@--   early      before the block has its tile       prepare  before the tile is loaded
@--   own        declares `own`, the thread's total   waiting  has `before`, for all threads but the first, and the tile's `total`
@--   finish     has the `carry` from the earlier tiles too, unless `tile` is 0
@--   last       even for a tile without items
@function self.kernels(more, steps)
    @local list = concat({ inputs, length }, more)
    @local totals = prefix.two_passes and kernel("totals", tuning.block, concat(list, { prefix.link }), function()
        @total_of_tile(steps)
        ${prefix}_keep(link, tile, total);
    @end, self.wishes)
    @local main = kernel("tiles", tuning.block, concat(list, { prefix.link }), function()
        @total_of_tile(steps, steps.last)
        ${prefix}_post(&s->prefix, link, tile, total);
        @if steps.waiting then steps.waiting() end
        const $P carry = $prefix(&s->prefix, link, tile, total);
        @steps.finish()
        @if steps.last then steps.last() end
    @end, self.wishes)
    @return function(shortcut) prefix.host(main, arguments(table.unpack(list)), totals, shortcut) end
@end
@self.is_last = "passed + held == n"
