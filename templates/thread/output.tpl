@-- A sink for block/copy: the call's `outputs`. With several, T has a field for each.
@local V, aligned = shape.width, outputs.aligned(shape)
@self.arrays, self.handle, self.aligns = outputs, outputs.handle, aligned ~= nil
@if aligned then
    DEVICE int ${self}_aligned(${outputs.handle}outputs, i64 i)
    {
        return $aligned;
    }
@end

DEVICE void $self(${outputs.handle}outputs, i64 i, const $T *x)
{
@for index, one in ipairs(outputs.stored) do
    @local pack, field = outputs.pack(one, shape), #outputs.stored > 1 and T.fields[index]
        $pack $one;
    @local function put(k)
        $one.item[$k] = ${field and ("x[%s].%s"):format(k, field.name) or convert(("x[%s]"):format(k), T, one.type)};
    @end
        @each(V, put)
        ${pack}_store(${outputs.address(one, "i")}, $one);
@end
@if #outputs.stored == 0 then
        (void)outputs, (void)i, (void)x;
@end
}
