@-- Maps one item of each input. `results` lists the types to give: with several, the result is a struct of them,
@-- with none the map only acts, and without the list it gives its own type. `indexed` pairs that, a `V`, with the index.
@-- With a number of `tests` it is the option `where`, and gives the place of the first that holds, from 1, or else 0.
@-- A `source` stands for the option, and `operands` for the inputs.
@local results, inputs, tests = parameters.results, parameters.operands or request.inputs, parameters.tests
@local label = tests and "where" or "map"
@local source, own = parameters.source or options[label], parameters.source ~= nil
@local variables = { i = { code = "i", type = types.i64 } }
@self.parameters = map(inputs, function(input, index)
@    local name = #inputs == 1 and "x" or "x" .. index - 1
@    variables["x" .. index - 1] = { code = name, type = input.type }
@    return { name = name, type = input.type }
@end)
@variables.x = #inputs == 1 and variables.x0 or nil
@local values
@if tests then
@    local code = join(translate(label, source, variables, { false, table.unpack({ false }, 1, tests - 1) }, own), function(test, place)
@        if test.type and test.type.class == "struct" then unsuited("where must be true or false, not a %s", test.type.id) end
@        return ("(%s) != 0 ? %d : "):format(test.code, place)
@    end, "")
@    values = { { code = code .. "0", type = types.i32 } }
@elseif source then
@    values = translate(label, source, variables, results, own)
@elseif #inputs == (results and #results or 1) and #inputs > 0 then
@    values = map(self.parameters, function(x, index)
@        local type = results and results[index] or x.type.math
@        return { code = convert(x.name, x.type, type), type = type }
@    end)
@else
@    unsuited("%s needs a map to go from %d inputs to %d results, like map=%s", request.primitive, #inputs,
@        results and #results or 1, #inputs > 1 and "x0*x1" or #inputs == 1 and "x" or "i")
@end
@local T = values[1].type or refuse("map: its type is unknown here; cast it, like (float)(...)")
@self.copies = not source and #inputs == 1 and T == inputs[1].type
@local members = results and #results ~= 1 and map(results, function(type, k) return { name = "y" .. k - 1, type = type } end)
@if parameters.indexed then
@    -- Clang would keep the padding after a narrower value in AMD's scratch memory.
@    self.V = T
@    members, values[2] = { { name = "value", type = T.class == "integer" and T.size < 4 and types.i32 or T }, { name = "index", type = types.i64 } }, variables.i
@end
@self.T = members and #members > 0 and types.struct("mapped", members) or members and types.i32 or T
@use("thread/type", { T = self.T })
@local all, code = concat(self.parameters, { { name = "i", type = types.i64 } }), " " .. join(values, function(v) return v.code end)
@if source then
    // $label=${comment(source)}
@end
DEVICE ${self.T} $self(${join(all, function(one) return one.type.name .. " " .. one.name end)})
{
@for _, one in ipairs(all) do
    @if not code:find("[^%w_.]" .. one.name .. "%f[^%w_]") then
            (void)$one;
    @end
@end
@if options.prelude and source then
    #line 1 "$label"
@end
@if members and #members == 0 then
        return ${join(values, function(value) return "(void)(" .. value.code .. ")" end)}, 0;
@elseif members then
        const ${self.T} result = {${code:sub(2)}};
        return result;
@else
        return$code;
@end
@if options.prelude and source then
    #line
@end
}
