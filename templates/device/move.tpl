@-- Copies `length` items of the operand `from` to the operand `to`; with `through`, those that it gives the indices of. With
@-- `offsets`, only those between its first and its last.
@local T, operand = to.type, use("thread/operand")
@local through, offsets = parameters.through, parameters.offsets
@local clamped = offsets and use("thread/clamped", { T = offsets.type })
@-- Threads share a large item, word by word.
@local W = from.stored and T.size > 16 and types["u" .. T.align * 8] or T
@local WORDS, list = T.size // W.size, concat({ from, to }, { through }, { offsets }, { "i64 n" }, { offsets and "i64 borders" })
@local main = kernel(self.name, tuning.block, list, function()
    @if offsets then
        const i64 begin = $clamped($offsets[0], n), end = $clamped($offsets[borders - 1], n);
    @else
        const i64 begin = 0, end = n;
    @end
    ROLLED for (i64 at = begin * $WORDS + block_index() * ${tuning.block} + thread_index(); at < end * $WORDS; at += block_count() * ${tuning.block}) {
    @local source = through and ("(i64)%s[i]"):format(through.name) or "i"
    @if W ~= T then
            const i64 i = at / $WORDS, word = at % $WORDS;
            ((GLOBAL $W *)(${operand.address(to, to.name, "i")}))[word] = ((GLOBAL const $W *)(${operand.address(from, from.name, source)}))[word];
    @else
            const i64 i = at;
            *(${operand.address(to, to.name, "i")}) = ${from.stored and ("*(%s)"):format(operand.address(from, from.name, source)) or operand.made(from, from.name, "i")};
    @end
    }
@end)
@function self.host()
    launch($main, least(div_up($length * $WORDS, ${tuning.block * 4}), ${tuning.max_blocks}), ${arguments(from, to, table.unpack(concat({ through }, { offsets })))}, $length${offsets and ", borders" or ""});
@end
