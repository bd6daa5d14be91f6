@-- The keys of K and the values of V, if any, that a sort's kernel reads and writes. In host logic a pair of arrays is
@-- NAME_keys and NAME_values.
@local V = parameters.V
@local fields = { ("const %s *from_keys"):format(K.name), K.name .. " *to_keys" }
@self.bundle = bundle("arrays", concat(fields, V and { ("const %s *from_values"):format(V.name), V.name .. " *to_values" } or {}))
@-- The bundle's arguments.
@function self.moving(from, to)
@    return ("%s_keys, %s_keys"):format(from, to) .. (V and (", %s_values, %s_values"):format(from, to) or "")
@end
@function self.declare(name, keys, values)
    buffer ${name}_keys = $keys${V and (", %s_values = %s"):format(name, values) or ""};
@end
@function self.assign(to, from)
    ${to}_keys = ${from}_keys;
    @if V then
        ${to}_values = ${from}_values;
    @end
@end
