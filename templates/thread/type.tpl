@-- Defines a type, unless every dialect has it.
@if T.class == "half" then need(T.name) end
@if T.fields then
    typedef struct {
    @for _, field in ipairs(T.fields) do
        @use("thread/type", { T = field.type })
            ${field.type} $field${join(field.extents, function(extent) return "[" .. extent .. "]" end, "")};
    @end
    } $T;
    typedef char ${T}_has_the_size_it_has_on_the_host[sizeof($T) == ${T.size} ? 1 : -1];
@end
