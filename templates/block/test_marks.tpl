@-- Marks the items of a `tile` by `where`: a set for each of the TESTS, and one for the rest if there are more PARTS.
@local sets = { table.unpack({ "first", "second" }, 1, TESTS) }
@local function step(items, place, note)
    const int part = $where(${table.concat(items, ", ")}, begin + base + $place);
    @note(table.unpack(map(sets, function(_, k) return "part == " .. k end)))
@end
DEVICE void $self(${tile.handle}tile, ${marks.handle}first, i64 begin, int held)
{
@if TESTS > 1 then
        ${marks.handle}second = first + 1;
@end
    @marks.fill(sets, tile.fields, step)
@if PARTS > TESTS then
        ${marks.LOOP} for (int k = 0; k < ${marks.WORDS}; k++) {
            const int left = length - 32 * k;
            const u32 present = left >= 32 ? ~0u : left > 0 ? (1u << left) - 1 : 0;
            ${marks}_own(first + $TESTS)[k] = present${join(sets, function(set) return (" & ~%s_own(%s)[k]"):format(marks.name, set) end, "")};
        }
@end
}
