@primitive {
@    summary = "Repeats each value as often as its length says.",
@    about = "`count` is the sum of the lengths, of which none may be negative. The command takes their type from --offset-type.",
@    inputs = { { name = "values", length = "n" }, { name = "lengths", length = "n", index = true } },
@    outputs = {
@        { name = "out", length = "room", optional = true, like = "values" },
@        { name = "count", length = 1, optional = true, index = true },
@    },
@}
@-- One pass finds where each tile of runs starts in the output. Then each block takes an equal share of runs and output items.
@local out, count = table.unpack(request.outputs)
@local lengths, length, sum = { request.inputs[2] }, use("thread/length"), use("thread/capped_sum")
@local outcome = use("device/outcome", { count = count, indices = {} })
@local columns = use("block/columns", {
@    table_name = "run_length_decode", item_bytes = 0, thread_bytes = 0, scan_bytes = 8, sets = 0, in_loop = true,
@    columns = { { operands = lengths, mapper = use("thread/map", { results = { types.i64 }, operands = lengths }) } },
@})
@local tile, tuning = columns.tile, columns.tuning
@local TILE = tile.BLOCK * tile.ITEMS
@local pass = use("device/tile_pass", { columns = columns, op = sum, length = length, members = {}, whole_tiles = true })
@local function add_up(items)
    signs |= ${items[1]};
    own = $sum(own, ${sum}_term(${items[1]}));
@end
// Gives the sum of this thread's lengths, and reports a negative one.
DEVICE i64 ${self}_total(${tile.handle}tile, int held, const ${outcome.faults.bundle} faults)
{
    i64 own = 0, signs = 0;
    @tile.walk(tile.fields, add_up, {})
    if (signs < 0) {
        @outcome.faults.report("a length is negative")
    }
    return own;
}
@local steps = {}
@function steps.own()
    const i64 own = ${self}_total(&s->tile, held, faults);
@end
@function steps.finish()
    if (thread_index() == 0) {
        const i64 all = tile > 0 ? $sum(carry, total) : total;
        tile_ends[tile] = all;
        if (${pass.is_last}) {
            if (all > ${count.type and count.type.size == 4 and (1 << (count.type.signed and 31 or 32)) - 1 or sum.CAP - 1}) {
                @outcome.faults.report("the sum of the lengths does not fit the count")
            }
            @outcome.tell({ out }, "all")
        }
    }
@end
@local find_starts = pass.kernels(concat(outcome.list, { "i64 *tile_ends" }), steps)
@local expansion = out.type and use("device/expansion", { columns = columns, sum = sum, length = length, out = out })
@host(function()
    @outcome.host()
    buffer tile_ends = scratch((n / $TILE + 1) * 8);
    @find_starts()
    @if expansion then
        if (n > 0)
            launch(${expansion.kernel}, least(div_up(n + room, $TILE), least(processors() * ${tuning.blocks_per_processor}, ${tuning.max_blocks})), ${expansion.arguments});
    @end
@end)
