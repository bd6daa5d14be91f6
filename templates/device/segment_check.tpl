@-- Tells whether a segment's offsets are wrong for `total` keys, and reports that.
@local faults = use("device/faults")
@function self.report() faults.report("the offsets decrease or point outside the keys") end
// Negative offsets count as huge ones.
DEVICE int $self(u64 begin, u64 end, i64 total) { return (begin > end) | (end > (u64)total); }
