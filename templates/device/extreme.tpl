@-- Argmin or argmax, as `wanted` says.
@local value, index = table.unpack(request.outputs)
@if not (value.type or index.type) then refuse("%s needs a value or an index to write", request.primitive) end
@local mapper = use("thread/map", { indexed = true })
@local op = use("thread/best", { T = mapper.T, of = mapper.V, wanted = wanted })
@local function finish()
    @if value.type then
        *value = ${convert("total.value", mapper.T.fields[1].type, value.type)};
    @end
    @if index.type then
        *index = (${index.type})total.index;
    @end
@end
@local fold, checks = use("device/fold", { op = op, mapper = mapper, finish = finish }), use("device/checks")
@host(function()
    @checks.index(index.type, "n", true)
    @fold.host()
@end)
