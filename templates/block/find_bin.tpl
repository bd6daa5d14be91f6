@-- Finds an item by its rank in a histogram of BINS bins. T holds any count. `counts` declares the parameters that
@-- the histogram comes in, and `count` is the expression for its bin b.
@local scan, EACH = use("block/sum_up", { T = T, BLOCK = BLOCK }), (BINS + BLOCK - 1) // BLOCK
@self.scan = scan
typedef struct {
    $T before, inside; // the items in earlier bins, and in this one
    u32 bin;
} ${self}_found;

typedef struct {
    ${scan}_shared scan;
    ${self}_found found;
} ${self}_shared;

// Gives the bin of the item that has `rank` others before it. Put a barrier before the next use of s.
DEVICE ${self}_found $self(SHARED ${self}_shared *s, $counts, $T rank)
{
    const int first = thread_index() * $EACH;
    $T total = 0, before;
    ${EACH <= 8 and "UNROLLED" or "ROLLED"} for (int b = first; b < first + $EACH; b++)
        total += ${BINS % BLOCK == 0 and count or ("b < %d ? %s : 0"):format(BINS, count)};
    $scan(&s->scan, total, &before);
    if (rank - before < total) {
        int b = first;
@if EACH > 1 then
            ROLLED for (; rank - before >= $count; b++)
                before += $count;
@end
        const ${self}_found found = {before, ${EACH > 1 and count or "total"}, (u32)b};
        s->found = found;
    }
    sync_block();
    return s->found;
}
