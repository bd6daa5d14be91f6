@-- One width of block/copy. Neighbouring threads take neighbouring packs, BATCH at a time, of MOST items or fewer.
@local T, STRIDE = source.T, BLOCK * WIDTH
@local function place(piece) return piece.in_tile and "start, j * " .. STRIDE or "first + start + j * " .. STRIDE end
@local skew = SINGLE and BLOCK > 1 and (source.in_tile and sink.arrays and sink.arrays.skew("to", "first + begin")
@    or sink.in_tile and source.arrays and source.arrays.skew("from", "first + begin"))
DEVICE void $self(${source.handle}from, ${sink.handle}to, i64 first, int begin, int end)
{
@if skew then
        // The threads are turned round, so that each warp's items start a cache line.
        const int turn = (thread_index() + $BLOCK - $skew % $BLOCK) % $BLOCK;
@end
@if BATCH * STRIDE >= MOST then
        const int start = begin + ${skew and "turn" or "thread_index()"} * $WIDTH;
        if (start < end) {
@else
        ROLLED for (int start = begin + ${skew and "turn" or "thread_index()"} * $WIDTH; start < end; start += ${BATCH * STRIDE}) {
@end
@if source.fetches then
            ${source}_raw raw[$BATCH];
            UNROLLED for (int j = 0; j < $BATCH; j++)
                if (j == 0 || start + j * $STRIDE < end)
                    raw[j] = ${source}_fetch(from, ${place(source)});
@end
        UNROLLED for (int j = 0; j < $BATCH; j++) {
            if (j == 0 || start + j * $STRIDE < end) {
                $T x[$WIDTH];
                $source(from, ${source.fetches and "raw[j], " or ""}${place(source)}, x);
                $sink(to, ${sink.placeless and "" or place(sink) .. ", "}x);
            }
        }
    }
}
