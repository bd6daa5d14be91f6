@-- Adds to a counter in shared memory, and gives its value before. A lone thread needs no atomic.
@if BLOCK > 1 then
@    need("counters")
@    self.name = "add_shared"
@else
    DEVICE u32 $self(SHARED u32 *counter, u32 x) { return (*counter += x) - x; }
@end
