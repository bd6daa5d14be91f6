@-- A function of type T made of one expression. `arguments` are the names of its parameters, which have that type too.
@local variables = {}
@for _, name in ipairs(arguments) do variables[name] = { code = name, type = T } end
@local values, used = translate(label, source, variables, { T }, built_in)
// $label=${comment(source)}
DEVICE $T $self(${join(arguments, function(name) return T.name .. " " .. name end)})
{
@for _, name in ipairs(arguments) do
    @if not used[name] then
            (void)$name;
    @end
@end
@if options.prelude then
    #line 1 "$label"
@end
    return ${values[1].code};
@if options.prelude then
    #line
@end
}
