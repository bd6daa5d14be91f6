@-- Marks the items of a `tile` that begin a row, where those are the `segments`.
@function self.mark()
    $self(&s->heads, ${segments.row_length}, begin, held);
@end
DEVICE void $self(${marks.handle}heads, i64 row_length, i64 begin, int held)
{
    const int base = thread_index() * ${tile.ITEMS}, length = (int)least(${tile.ITEMS}, held - base);
    ${marks}_clear(heads);
    if (length > 0) {
        const i64 past = (i64)((u64)(begin + base) % (u64)row_length);
        ROLLED for (int at = past ? (int)least(row_length - past, length) : 0; at < length; at += (int)least(row_length, length))
            ${marks}_own(heads)[at / 32] |= 1u << at % 32;
    }
}
