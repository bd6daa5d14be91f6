@-- Copies `length` items of the operand `from` to the operand `to`; with `through`, those that it gives the indices of. With
@-- `offsets`, only those between its first and its last. The items may be `counted`, and the offsets `counted_offsets`, as by
@-- thread/counted.
@local T, operand = to.type, use("thread/operand")
@local through, offsets = parameters.through, parameters.offsets
@local counted, counted_offsets = parameters.counted or use("thread/counted"), offsets and parameters.counted_offsets or use("thread/counted")
@local clamped = offsets and use("thread/clamped", { T = offsets.type })
@-- Threads share a large item, word by word.
@local W = from.stored and T.size > 16 and types["u" .. T.align * 8] or T
@local WORDS, BLOCK, operands = T.size // W.size, tuning.block, concat({ from, to }, { through }, { offsets })
@local target_address = operand.address(to, to.name, "i")
@local source_address = operand.address(from, from.name, through and ("(i64)%s[i]"):format(through.name) or "i")
@local main = kernel(self.name, BLOCK, concat(operands, { "i64 n", counted, counted_offsets }, { offsets and "i64 borders" }), function()
    @if counted.any then
        n = ${counted.cut("n")};
    @end
    @if counted_offsets.any then
        borders = most(${counted_offsets.cut("borders")}, 1);
    @end
    @if offsets then
        const i64 begin = $clamped($offsets[0], n), end = $clamped($offsets[borders - 1], n);
    @else
        const i64 begin = 0, end = n;
    @end
    ROLLED for (i64 at = begin * $WORDS + block_index() * $BLOCK + thread_index(); at < end * $WORDS; at += block_count() * $BLOCK) {
    @if W ~= T then
            const i64 i = at / $WORDS, word = at % $WORDS;
            ((GLOBAL $W *)($target_address))[word] = ((GLOBAL const $W *)($source_address))[word];
    @else
            const i64 i = at;
            *($target_address) = ${from.stored and ("*(%s)"):format(source_address) or operand.made(from, from.name, "i")};
    @end
    }
@end)
@function self.host()
    @local blocks = ("least(div_up(%s * %d, %d), %d)"):format(length, WORDS, BLOCK * 4, tuning.max_blocks)
    launch($main, $blocks, ${arguments(table.unpack(operands))}, $length${counted.arguments}${counted_offsets.arguments}${offsets and ", borders" or ""});
@end
