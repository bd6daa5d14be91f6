@-- Whether two keys of type T belong to one run: the option `equal`, or else as sorts see them, and structs field by field.
@if options.equal and not parameters.of_field then
    @local equal = use("thread/expression", {
    @    name = "equal", label = "equal", source = options.equal, T = T, arguments = { "a", "b" }, test = true,
    @})
    @self.name, self.takes_values = equal.name, equal.takes_values
@elseif T.fields then
    DEVICE int $self($T a, $T b)
    {
        int same = 1;
    @for _, field in ipairs(T.fields) do
        @local loops = join(field.extents, function(extent, k) return ("for (int k%d = 0; k%d < %d; k%d++) "):format(k, k, extent, k) end, "")
        @local item = field.name .. join(field.extents, function(_, k) return ("[k%d]"):format(k) end, "")
            ${loops}same &= ${use("thread/equal", { T = field.type, of_field = true })}(a.$item, b.$item);
    @end
        return same;
    }
@elseif T.class == "integer" then
    DEVICE int $self($T a, $T b) { return a == b; }
@elseif T.class == "float" and target.denormals and not unit.standalone then
    DEVICE int $self($T a, $T b) { return (a == b) | ((a != a) & (b != b)); }
@else
    @-- Ordinals tell denormals apart where arithmetic may not.
    @local order = use("thread/order", { T = T })
    DEVICE int $self($T a, $T b) { return $order(a) == $order(b); }
@end
