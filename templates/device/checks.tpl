@-- Checks of a call's sizes, for host logic.
@-- Indices of type I, if any, must reach `length` items. With `marks_absent`, all ones is not an index.
@function self.index(I, length, marks_absent)
    @if I and I.size == 4 then
        @local most = I.signed and 1 << 31 or (1 << 32) - (marks_absent and 1 or 0)
        require($length <= $most, "the input is too long for a 32-bit index; use a 64-bit one");
    @end
@end
@-- Segments come from `offsets`, or else from the rows of the first input.
@function self.segments(offsets)
    @local first = request.inputs[1]
    @if offsets then
        require(borders > 0, "m segments need m + 1 offsets, but 'offsets' is empty");
    @else
        require(${first.row_length} > 0 || n == 0, "without offsets, '$first' must have rows");
    @end
@end
