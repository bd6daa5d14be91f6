-- The literals, named constants and library functions that expressions can use.
local text, types = require("text"), require("types")

local literals = {}

--- Constants, as code and type.
---@type table<string, { [1]: string, [2]: Type }>
literals.constants = {
    ["true"] = { "1", types.i32 },
    ["false"] = { "0", types.i32 },
    -- The one spelling that all compilers take as a constant.
    INFINITY = { "(1.0f / 0.0f)", types.float },
    NAN = { "(0.0f / 0.0f)", types.float },
    FLT_MAX = { "3.402823466e+38f", types.float },
    FLT_MIN = { "1.175494351e-38f", types.float },
    FLT_EPSILON = { "1.192092896e-7f", types.float },
    DBL_MAX = { "1.7976931348623157e+308", types.double },
    DBL_MIN = { "2.2250738585072014e-308", types.double },
    DBL_EPSILON = { "2.220446049250313e-16", types.double },
    M_PI = { "3.14159265358979323846", types.double },
    M_E = { "2.7182818284590452354", types.double },
}
for bits, words in pairs({ [8] = "INT8", [16] = "INT16 SHRT", [32] = "INT32 INT", [64] = "INT64 LONG LLONG" }) do
    local signed, most = bits == 64 and types.i64 or types.i32, (1 << (bits - 1)) - 1
    local unsigned = bits >= 32 and signed.unsigned or signed
    for word in words:gmatch("%S+") do
        literals.constants[word .. "_MAX"] = { ("(%s)%d"):format(signed.name, most), signed }
        literals.constants[word .. "_MIN"] = { ("(%s)(-%d - 1)"):format(signed.name, most), signed }
        literals.constants["U" .. word .. "_MAX"] = { ("(%s)0x%xu"):format(unsigned.name, most << 1 | 1), unsigned }
    end
end

--- Functions of math.h, by how many arguments they take.
---@type table<string, integer>
literals.functions = { fma = 3 }
for arguments, names in ipairs({
    "sqrt cbrt fabs floor ceil trunc round rint exp exp2 expm1 log log2 log10 log1p erf erfc tgamma lgamma "
        .. "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh",
    "pow atan2 hypot fmod remainder fmin fmax fdim copysign nextafter",
}) do
    for name in pairs(text.set(names)) do
        literals.functions[name] = arguments
    end
end

--- Functions that the template thread/arithmetic defines for any scalar type.
---@type table<string, integer>
literals.generic = { min = 2, max = 2, abs = 1, isnan = 1, isinf = 1, isfinite = 1, signbit = 1 }

---@param digits string
---@param base integer
---@return integer? value modulo 2^64, or nil if it does not fit
local function integer_value(digits, base)
    local value, most = 0, (-1 >> 1) // (base // 2)
    for char in digits:gmatch(".") do
        local digit = tonumber(char, base)
        if not digit or math.ult(most, value) or math.ult(value * base + digit, digit) then
            return nil
        end
        value = value * base + digit
    end
    return value
end

--- Gives a number the type that C gives it, and a spelling that all dialects read alike.
---@param spelling string
---@return string? code, Type? type
function literals.number(spelling)
    local lower = spelling:lower()
    local hex = lower:find("^0x")
    if lower:find(hex and "p" or "[.e]") then
        local bare, single = lower:gsub("f$", "")
        return tonumber(bare) and lower or nil, single == 1 and types.float or types.double
    end
    local digits, suffix = lower:match(hex and "^0x(%x+)([ul]*)$" or "^(%d+)([ul]*)$")
    local base = hex and 16 or lower:find("^0") and 8 or 10
    local value = digits and integer_value(digits, base)
    if not value then
        return nil
    end
    local plain, unsigned = (hex and "0x" or "") .. digits, suffix:find("u")
    local narrow = not suffix:find("l") and value >= 0
    if narrow and not unsigned and value < 1 << 31 then
        return plain, types.i32
    elseif narrow and (unsigned or base ~= 10) and value < 1 << 32 then
        return plain .. "u", types.u32
    elseif not unsigned and value >= 0 then
        return "(i64)" .. plain, types.i64
    end
    return "(u64)" .. plain .. "u", types.u64
end

return literals
