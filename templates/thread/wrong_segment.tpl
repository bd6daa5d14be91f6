@-- Tells whether a segment's offsets are wrong for `total` items. FAULT is the message for device/faults.
@self.FAULT = "the offsets decrease or point outside the input"
// Negative offsets count as huge ones.
DEVICE int $self(u64 begin, u64 end, i64 total) { return (begin > end) | (end > (u64)total); }
