@-- Stores a segment's total in the `outputs`, with the code that `finish(store)` writes. That sees the `total`, whether the
@-- segment `has_items`, and the index of its `head`.
@self.declared, self.passed = ("%soutputs, %scuts"):format(outputs.handle, segments.handle), "outputs, cuts"
@self.segments = segments
@local function store(one, code, T)
    *(${outputs.address(one, "segment")}) = ${convert(code, T, one.type)};
@end
DEVICE void $self(${self.declared}, i64 segment, i64 head, int has_items, ${op.T} total)
{
    (void)cuts, (void)head;
    @finish(store)
}
