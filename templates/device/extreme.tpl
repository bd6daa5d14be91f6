@-- Argmin or argmax, as `wanted` says.
@local value, index = table.unpack(request.outputs)
@if not (value.type or index.type) then refuse("%s needs a value or an index to write", request.primitive) end
@local mapper = use("thread/map", { indexed = true })
@local op = use("thread/best", { T = mapper.T, wanted = wanted })
@local function finish()
    @if value.type then
        *value = ${convert("total.value", mapper.T.fields[1].type, value.type)};
    @end
    @if index.type then
        *index = (${index.type})total.index;
    @end
@end
@local fold = use("device/fold", { op = op, mapper = mapper, finish = finish })
@host(function()
    @if index.type and index.type.size == 4 then
        require(n <= ${index.type.signed and 1 << 31 or (1 << 32) - 1}, "the input is too long for a 32-bit index; use a 64-bit one");
    @end
    @fold.host()
@end)
