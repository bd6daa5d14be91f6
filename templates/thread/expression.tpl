@-- A function of type T made of one expression. `arguments` are the names of its parameters, which have that type too.
@-- A `test` gives a truth value instead.
@local variables = {}
@for _, name in ipairs(arguments) do variables[name] = { code = name, type = T } end
@local values, used = translate(label, source, variables, not parameters.test and { T } or nil, parameters.built_in)
@local result = values[1].type
@if parameters.test and result and (result.class == "struct" or result.class == "half") then
@    unsuited("%s must be true or false, not a %s", label, result.id)
@end
// $label=${comment(source)}
DEVICE ${parameters.test and "int" or T} $self(${join(arguments, function(name) return T.name .. " " .. name end)})
{
@for _, name in ipairs(arguments) do
    @if not used[name] then
            (void)$name;
    @end
@end
@if options.prelude then
    #line 1 "$label"
@end
    return ${parameters.test and ("(%s) != 0"):format(values[1].code) or values[1].code};
@if options.prelude then
    #line
@end
}
