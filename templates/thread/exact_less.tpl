@-- Whether a < b as numbers, for any two types A and B that expressions compute in.
@local function fits(type, size) return type.class == "float" and type.size <= size or type.size < size end
@local integers = A.class == "integer" and B.class == "integer"
@local common = A == B and A or integers and (A.size < 4 and B.size < 4 and types.i32
@        or A.signed == B.signed and (A.size > B.size and A or B) or (A.signed and B or A).size < 8 and types.i64)
@    or not integers and (fits(A, 4) and fits(B, 4) and types.float or fits(A, 8) and fits(B, 8) and types.double)
DEVICE int $self($A a, $B b)
{
@if common then
        return ${convert("a", A, common)} < ${convert("b", B, common)};
@elseif integers then
        return ${A.signed and "a < 0 ||" or "b > 0 &&"} (u64)a < (u64)b;
@else
    @local I = A.class == "integer" and A or B
    @local beyond = I.signed and "9223372036854775808.0" or "18446744073709551616.0"
        // Rounding keeps the order. Where it makes the two equal, both are whole numbers.
        if ((double)a != (double)b)
            return (double)a < (double)b;
        return ${I == A and "b >= " .. beyond .. " ||" or "a < " .. beyond .. " &&"} ($I)a < ($I)b;
@end
}
