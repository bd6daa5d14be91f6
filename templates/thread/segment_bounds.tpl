@-- Kernel parameters for `segments`, which are "rows" or an operand of offsets. The items may be `counted`, and the offsets
@-- `counted_offsets`, as by thread/counted.
@self.segments, self.rows = segments, segments == "rows"
@local cuts = self.rows and "i64 row_items" or ("const %s *segment_offsets"):format(segments.type.name)
@local plain = bundle("bounds", { cuts, "i64 segments", "i64 total" })
@local opening = counted.any and { "total = " .. counted.cut("total") .. ";", self.rows and "segments = div_up(total, row_items);" or nil } or {}
@opening[#opening + 1] = counted_offsets.any and "segments = " .. counted_offsets.cut_segments("segments") .. ";" or nil
@self.bundle = { name = plain.name, fields = concat(plain.fields, counted.fields, counted_offsets.fields), opening = concat(opening, plain.opening) }
// Where a segment begins, within the items whatever the offsets say.
DEVICE i64 $self(${self.bundle} bounds, i64 segment)
{
@if self.rows then
        return least(segment * bounds.row_items, bounds.total);
@else
        return ${use("thread/clamped", { T = segments.type })}(bounds.segment_offsets[least(segment, bounds.segments)], bounds.total);
@end
}
