@-- The operator `source`, or else the request's, on T, as `self.op`, and the request's `self.init` if it
@-- has one. A named operator also has an identity, and commutes.
@local float = T.class == "float"
@local bits = T.size * 8
@local highest = float and "INFINITY" or (T.signed and "INT%d_MAX" or "UINT%d_MAX"):format(bits)
@local lowest = float and "-INFINITY" or T.signed and ("INT%d_MIN"):format(bits) or "0"
@local named = {
@    sum = { "a + b", "0" }, product = { "a * b", "1" }, min = { "min(a, b)", highest }, max = { "max(a, b)", lowest },
@    ["and"] = { "a & b", "-1", true }, ["or"] = { "a | b", "0", true }, xor = { "a ^ b", "0", true },
@}
@local source = parameters.source or options.op
@local known = named[source]
@if known and T.class == "struct" then
@    unsuited("%s of a struct needs an op that combines two, like op={a.%s + b.%s, ...}", request.primitive,
@        T.fields[1].name, T.fields[1].name)
@elseif known and known[3] and float then
@    unsuited("op=%s needs an integer type, not %s", source, T.id)
@elseif not known and source:find("^%a%a+$") then
@    unknown("op", source, keys(named), concat(keys(named), { "or an expression in a and b" }))
@end
@local function define(label, text, arguments)
@    return use("thread/expression", {
@        name = label, label = label, source = text, T = T, arguments = arguments, built_in = known ~= nil and label == "op",
@    })
@end
@self.identity = known and translate("identity", known[2], {}, { T }, true)[1].code
@if not parameters.identity_only then
@    self.op = define("op", known and known[1] or source, { "a", "b" })
@    self.op.T, self.op.identity = T, self.identity
@    -- Adding +0.0 would change the sign of a sum of -0.0.
@    self.op.neutral = source == "sum" and float and "-0.0f" or self.identity
@    local init = options.init
@    for _, value in ipairs(request.values) do
@        init = init or value.given == "init" and (value.kind == "array" and "init[0]" or "init") or nil
@    end
@    local given = init and define("init", init, {})
@    self.init = given and given.name .. (given.takes_values and "(primgen_values)" or "()")
@end
@-- The value of no items.
@function self.start(what)
@    return self.init or self.identity or refuse("%s with your own op needs init, like init=0", what)
@end
