@-- One helper function of users' expressions, for the type T.
@local float = T.class == "float"
@if operation == "make" then
    @local places = {}
    @local function list(place, extents, depth, type)
    @    if not extents[depth] then places[#places + 1] = { name = "f" .. #places, place = place, type = type } end
    @    for index = 0, (extents[depth] or 0) - 1 do list(("%s[%d]"):format(place, index), extents, depth + 1, type) end
    @end
    @for _, field in ipairs(T.fields) do list(field.name, field.extents, 1, field.type) end
    DEVICE $T $self(${join(places, function(one) return one.type.name .. " " .. one.name end)})
    {
        $T made;
    @for _, one in ipairs(places) do
            made.${one.place} = $one;
    @end
        return made;
    }
@elseif operation == "narrow" and not float then
    // The low bits of a large value become one sticky bit, so that a double holds all that decides the rounding.
    DEVICE double $self($T x)
    {
        const int large = ${T.signed and "((u64)x + 0x20000000000000u) >> 54" or "x >> 53"} != 0;
        return (double)(large && (x & 0x7ff) ? (x & ~($T)0x7ff) | 0x800 : x);
    }
@elseif operation == "narrow" then
    // Rounds to odd, so that a second rounding to a half gives what a single one would.
    DEVICE float $self(double x)
    {
        const float y = (float)x;
        if (y == x || x != x)
            return y;
        return float_from_bits((bits_of_float(y) - (x < 0 ? y < x : y > x)) | 1);
    }
@elseif operation == "min" or operation == "max" then
    @local keeps = use("thread/keeps", { T = T, wanted = operation }).test
    DEVICE $T $self($T a, $T b) { return $keeps ? a : b; }
@elseif float and (operation == "multiply" or operation == "divide") and unit.dialect.rounded then
    DEVICE $T $self($T a, $T b)
    {
    @unit.dialect.rounded(operation, T)
    }
@elseif float and (operation == "multiply" or operation == "divide") then
    DEVICE $T $self($T a, $T b) { return a ${operation == "divide" and "/" or "*"} b; }
@elseif operation == "divide" then
    DEVICE $T $self($T a, $T b) { return b == -1 ? ($T)(0 - (${T.unsigned})a) : a / b; }
@elseif operation == "remainder" then
    DEVICE $T $self($T a, $T b) { return b == -1 ? 0 : a % b; }
@elseif operation == "abs" then
    @local signed = T.signed and ("a < 0 ? (%s)(0 - (%s)a) : a"):format(T.name, T.unsigned.name)
    DEVICE $T $self($T a) { return ${float and unit.dialect.math("fabs", T) .. "(a)" or signed or "a"}; }
@elseif parameters.count then
    @local names = { table.unpack({ "a", "b", "c" }, 1, count) }
    DEVICE $T $self(${join(names, function(name) return T.name .. " " .. name end)}) { return ${unit.dialect.math(operation, T)}(${table.concat(names, ", ")}); }
@else
    @local tests = { isnan = "x != x", isinf = "x == x && x - x != 0", isfinite = "x - x == 0", signbit = "bits_of_float((float)x) >> 31" }
    DEVICE int $self(${float and T or "float"} x) { return ${tests[operation]}; }
@end
