@-- One width of block/copy. Neighbouring threads take neighbouring packs, BATCH at a time, of MOST items or fewer.
@local T, STRIDE = source.T, BLOCK * WIDTH
@local skew = SINGLE and BLOCK > 1 and (source.in_tile and sink.arrays and sink.arrays.skew("to", "first + begin")
@    or sink.in_tile and source.arrays and source.arrays.skew("from", "first + begin"))
@local start = ("begin + %s%s"):format(skew and "turn" or "thread_index()", WIDTH > 1 and " * " .. WIDTH or "")
@local function place(piece)
@    local ahead = BATCH > 1 and "j * " .. STRIDE
@    return piece.in_tile and "start, " .. (ahead or 0) or "first + start" .. (ahead and " + " .. ahead or "")
@end
@local fetch = ("%s_fetch(%sfrom, %s)"):format(source.name, source.takes_values and "primgen_values, " or "", place(source))
@local function move(raw)
    $T x[$WIDTH];
    $source(from, ${source.fetches and raw .. ", " or ""}${place(source)}, x);
    $sink(to, ${sink.placeless and "" or place(sink) .. ", "}x);
@end
DEVICE void $self(${source.handle}from, ${sink.handle}to, i64 first, int begin, int end)
{
@if skew then
        // The threads are turned round, so that each warp's items start a cache line.
        const int turn = (thread_index() + $BLOCK - $skew % $BLOCK) % $BLOCK;
@end
@if BATCH * STRIDE >= MOST then
        const int start = $start;
        if (start < end) {
@else
        ROLLED for (int start = $start; start < end; start += ${BATCH * STRIDE}) {
@end
@if BATCH == 1 then
            @move(fetch)
@else
    @if source.fetches then
                ${source}_raw raw[$BATCH];
        @if source.blank then
                    UNROLLED for (int j = 1; j < $BATCH; j++)
                        raw[j] = ${source}_blank();
        @end
                UNROLLED for (int j = 0; j < $BATCH; j++)
                    if (j == 0 || start + j * $STRIDE < end)
                        raw[j] = $fetch;
    @end
            UNROLLED for (int j = 0; j < $BATCH; j++) {
                if (j == 0 || start + j * $STRIDE < end) {
                    @move("raw[j]")
                }
            }
@end
    }
}
