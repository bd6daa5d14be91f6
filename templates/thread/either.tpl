@-- Reads the ambient operands `first` and `second`, of one type and any kind.
@local T = first.type
@self.T, self.stored, self.first, self.second = T, first.stored and second.stored, first, second
@local operand = use("thread/operand")
@local function address(one, i) return operand.address(one, one.name, "(" .. i .. ")") end
@local PARAMETERS = "bool in_second, i64 i, i64 j, int k"
@if self.stored then
    DEVICE GLOBAL const $T *${self}_address($PARAMETERS)
    {
    @if first.kind == "array" and second.kind == "array" then
            return (in_second ? $second + j : $first + i) + k;
    @else
            return in_second ? ${address(second, "j + k")} : ${address(first, "i + k")};
    @end
    }
@end

// Gives item i + k of the first array, or item j + k of the second.
DEVICE $T $self($PARAMETERS)
{
@if self.stored then
        return *${self}_address(in_second, i, j, k);
@else
        (void)i, (void)j, (void)k;
        if (in_second)
            return ${operand.item(second, second.name, "j + k")};
        return ${operand.item(first, first.name, "i + k")};
@end
}
