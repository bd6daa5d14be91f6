@-- The call's segments: between the offsets that are its last input, or else the rows of its first. Kernels take this piece as
@-- a parameter, and have `cuts`. The segments lie from `cuts.low` to `cuts.high`, within the items whatever the offsets say.
@local offsets, rows = request.inputs[#request.inputs], request.inputs[1].row_length
@local length, limit = use("thread/length"), request.sizes.segments and use("thread/length", { size = "segments" })
@local borders = offsets.type and use("thread/length", { size = "borders" })
@local given = offsets.type and offsets.fields or { { name = rows.name, kind = "number", type = types.i64 } }
@self.items, self.handle = { table.unpack(request.inputs, 1, #request.inputs - 1) }, ("const %s_t "):format(self.name)
@self.checked, self.row_length = offsets.type ~= nil, "cuts." .. rows.name
@self.count = offsets.type and "borders - 1" or ("div_up(n, most(1, %s))"):format(rows.name)
@self.fields = concat(length.fields, given, borders and borders.fields or {}, limit and limit.fields or {})
@self.opening = concat(length.opening, borders and borders.opening or {}, limit and limit.opening or {}, {
@    ("%scuts = %s_of(%s, n, %s);"):format(self.handle, self.name, join(given), (limit and "least(%s, segments)" or "%s"):format(self.count)),
@})
typedef struct {
@for _, field in ipairs(given) do
        ${field.kind == "buffer" and "GLOBAL const " or ""}${field.type} ${field.kind == "buffer" and "*" or ""}$field;
@end
    i64 items, count, low, high;
} ${self}_t;

// Where a segment is said to begin. An unsigned offset of 2^63 or more is negative.
DEVICE i64 ${self}_offset(${self.handle}cuts, i64 segment)
{
@if offsets.type then
        return (i64)${use("thread/item", { array = offsets, bundle = "cuts" }).at("segment")};
@else
        return least(segment * ${self.row_length}, cuts.items);
@end
}

DEVICE i64 $self(${self.handle}cuts, i64 segment)
{
    return most(cuts.low, least(${self}_offset(cuts, segment), cuts.high));
}

DEVICE ${self}_t ${self}_of(${join(given, function(field) return (field.kind == "buffer" and "GLOBAL const %s *%s" or "%s %s"):format(field.type.name, field.name) end)}, i64 items, i64 count)
{
    ${self}_t cuts = {${join(given)}, items, most(0, count), 0, items};
    const i64 low = $self(cuts, 0), high = $self(cuts, cuts.count);
    cuts.low = low, cuts.high = most(low, high);
    return cuts;
}
