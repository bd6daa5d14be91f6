@-- The order of keys of type T under the options `less` and `bits`. Without a comparator each key has an ordinal, an
@-- unsigned number that sorts as it does. Equal keys share one, unless `exact` tells the zeros and the NaNs apart.
@-- `whole` ignores the bit range. Sorts compare `of(key)`, of type O: the ordinal, or under a comparator the key itself.
@local width, first, last, descending = T.size * 8, 0, T.size * 8, parameters.descending
@self.T, self.compares, self.descending = T, options.less ~= nil, descending
@function self.of(key) return self.compares and key or ("%s(%s)"):format(self.name, key) end
@if options.bits then
@    local from, to = options.bits:match("^(%d%d?):(%d%d?)$")
@    first, last = tonumber(from or ""), tonumber(to or "")
@    if options.less then refuse("bits and less each set the order; give one of them") end
@    if T.class ~= "integer" or T.signed then unsuited("bits needs unsigned keys, not %s", T.id) end
@    if not first or first > last then refuse("write bits as FIRST:END with FIRST <= END, like bits=8:32") end
@    if last > width then unsuited("bits=%s reaches past the %d bits of %s", options.bits, width, T.id) end
@elseif T.class == "struct" and not options.less then
@    unsuited("%s of a struct needs a comparator, like less=a.%s < b.%s", request.primitive, T.fields[1].name, T.fields[1].name)
@end
@if options.less then
    @self.O = T
    @local less = use("thread/expression", {
    @    name = "less", label = "less", source = options.less, T = T, arguments = { "a", "b" }, test = true,
    @})
    DEVICE int ${self}_before($T a, $T b) { return $less(${descending and "b, a" or "a, b"}); }
@else
    @local O, fraction = T.size == 8 and types.u64 or types.u32, ({ f16 = 10, bf16 = 7, float = 23, double = 52 })[T.name]
    @local function constant(bits) return ("0x%xu%s"):format(bits, T.size == 8 and "l" or "") end
    @local function ones(count) return (1 << count) - 1 end
    @local ALL, SIGN = constant(ones(width)), constant(1 << width - 1)
    @if parameters.whole then first, last = 0, width end
    @local turn = descending and " ^ " .. constant(ones(last - first)) or ""
    @self.O, self.bits, self.lossy = O, last - first, last - first < width or fraction ~= nil and not parameters.exact
    @self.numeric, self.float = T.class == "float", fraction ~= nil
    @if fraction then
        @local NANS, PUN = constant(ones(fraction)), T.class == "half" and "u16" or O.name
        // Flipping bits puts floats in order, but the negative NaNs first. Subtracting their number wraps them to the top.
        DEVICE $O $self($T key)
        {
            union { $T key; $PUN bits; } both = {key};
            const $O bits = ${parameters.exact and "" or ("both.bits == %s ? 0 : "):format(SIGN)}both.bits;
            const $O ordinal = ((bits ^ ((0 - (bits >> ${width - 1})) | $SIGN)) - $NANS) & $ALL;
        @if parameters.exact then
                return ordinal$turn;
        @else
            @local NAN = constant(ones(width) - 2 * ones(fraction) + 1)
                return (ordinal < $NAN ? ordinal : $NAN)$turn;
        @end
        }

        DEVICE $T ${self}_key($O ordinal)
        {
            const $O flipped = ((ordinal$turn) + $NANS) & $ALL;
            union { $PUN bits; $T key; } both = {($PUN)(flipped ^ (((flipped >> ${width - 1}) - 1) | $SIGN))};
            return both.key;
        }
        @if self.lossy then

            // Whether other bits have the key's ordinal too.
            DEVICE int ${self}_is_shared($T key)
            {
                return ${T.class == "half" and ("(key.bits & 0x7fffu) - 1 >= %s"):format(constant(ones(15) - ones(fraction))) or "!(key < 0 || key > 0)"};
            }
        @end
    @else
        @local sign = T.signed and " ^ " .. SIGN or ""
        @local field = last - first < width and ("((%s)key >> %d & %s)"):format(O.name, first % width, constant(ones(last - first)))
        DEVICE $O $self($T key) { return ${field or ("(%s)(%s)key"):format(O.name, T.unsigned.name)}$sign$turn; }
        DEVICE $T ${self}_key($O ordinal) { return ($T)((ordinal$sign$turn)${last > first and first > 0 and " << " .. first or ""}); }
        @if self.lossy then
            DEVICE int ${self}_is_shared($T key) { (void)key; return 1; }
        @end
    @end
    @-- A generated file may be built to flush denormals.
    @if fraction and target.denormals and not unit.standalone and not parameters.exact then
        // Cheaper than two ordinals: `low` is a number, and `high` is greater or a NaN.
        DEVICE int ${self}_before($T a, $T b)
        {
            const ${T.math} low = ${convert(descending and "b" or "a", T, T.math)}, high = ${convert(descending and "a" or "b", T, T.math)};
            return (low == low) & !(low >= high);
        }
    @else
        DEVICE int ${self}_before($T a, $T b) { return $self(a) < $self(b); }
    @end
@end
