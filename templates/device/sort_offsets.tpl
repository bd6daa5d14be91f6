@-- Checks all offsets in the `bounds` of a sort. Its searches cannot: offsets that decrease hide others from them.
@local faults, check = use("device/faults"), use("thread/wrong_segment")
@self.fields, self.opening, self.arguments = faults.bundle.fields, faults.bundle.opening, ", " .. arguments(faults.bundle)
// A block checks `each` segments. Its last threads go first, as its first ones are busy searching.
DEVICE void $self(${faults.bundle} faults, ${bounds.bundle} bounds, i64 each, int threads)
{
    const i64 end = least((block_index() + 1) * each, bounds.segments);
    int wrong = 0;
    UNROLLED_BY_4 for (i64 at = block_index() * each + threads - 1 - thread_index(); at < end; at += threads)
        wrong |= $check((u64)bounds.segment_offsets[at], (u64)bounds.segment_offsets[at + 1], bounds.total);
    if (wrong)
        @faults.report(check.FAULT)
}
@local main = kernel("offsets", BLOCK, { bounds.bundle, self }, function()
    $self(faults, bounds, div_up(bounds.segments, block_count()), $BLOCK);
@end)
@-- Host logic before the launches. Without keys, no other kernel would look at the offsets.
@function self.host(n, segments, cuts)
    @faults.host()
    if ($n == 0)
        launch($main, least(div_up($segments, $BLOCK), processors()), $cuts${self.arguments});
@end
