@-- Kernel parameters for `segments`, which are "rows" or an operand of offsets.
@self.rows = segments == "rows"
@local cuts = self.rows and "i64 row_items" or ("const %s *segment_offsets"):format(segments.type.name)
@self.bundle = bundle("bounds", { cuts, "i64 segments", "i64 total" })
// Where a segment begins, within the items whatever the offsets say.
DEVICE i64 $self(${self.bundle} bounds, i64 segment)
{
@if self.rows then
        return least(segment * bounds.row_items, bounds.total);
@else
        return ${use("thread/clamped", { T = segments.type })}(bounds.segment_offsets[least(segment, bounds.segments)], bounds.total);
@end
}
