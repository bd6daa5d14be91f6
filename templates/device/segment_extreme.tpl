@-- Argmin or argmax of each segment, as `wanted` says.
@local values, indices = table.unpack(request.outputs)
@if not (values.type or indices.type) then refuse("%s needs values or indices to write", request.primitive) end
@local segments = use("thread/segments")
@local plain, mapper = use("thread/map", { operands = segments.items }), use("thread/map", { operands = segments.items, indexed = true })
@local op = use("thread/best", { T = mapper.T, of = mapper.V, wanted = wanted })
@local function finish(store)
    if (!has_items)
        total = ${op.identity}, head = 0;
    @if values.type then store(values, "total.value", mapper.T.fields[1].type) end
    @if indices.type then store(indices, "(i64)((u64)total.index - (u64)head)", types.i64) end
@end
@local fold = use("device/segment_fold", { op = op, mapper = mapper, plain_mapper = plain, finish = finish })
@host(function()
    @use("device/checks").index(indices.type, segments.checked and "n" or request.inputs[1].row_length.name, true)
    @fold.host()
@end)
