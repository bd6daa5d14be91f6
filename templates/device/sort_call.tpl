@-- Fits a call's arrays to device/sorting, which takes plain arrays of small items. Other kinds of array go through
@-- scratch, and large items stay behind while their indices are sorted.
@local LARGEST_KEY, LARGEST_VALUE = 32, 16
@local given = {}
@for _, one in ipairs(concat(request.inputs, request.outputs)) do given[one.name] = one.type and one end
@local keys, values, indices, offsets = given.keys, given.values, given.indices, given.offsets
@local K, V, sorted_keys = keys.type, values and values.type or indices and indices.type, given.sorted or given.sorted_keys
@local large_keys = K.size > LARGEST_KEY
@local indirect = large_keys or values and V.size > LARGEST_VALUE
@-- Large keys are compared where they lie, unless they are not plain or an output could overwrite them.
@local copies_keys = large_keys and (keys.kind ~= "array" or sorted_keys)
@local compared = large_keys and ambient(("const %s *%s"):format(K.name, copies_keys and "plain_keys" or keys.name))
@local order = use("thread/order", { T = K, descending = options.descending, exact = not (V or segmented) })
@
@local counted, counted_offsets = use("thread/counted", { size = "n" }), use("thread/counted", { size = "borders" })
@local operand, buffers, before, after = use("thread/operand"), {}, {}, {}
@local function buffer(name, T, length)
@    buffers[#buffers + 1] = ("%s = scratch(%s * %d)"):format(name, length or "n", T.size)
@    return operand.plain(name, T)
@end
@local function move(steps, from, to, more)
@    more.name, more.from, more.to, more.length = "fill_" .. to.name, from, to, from == given.offsets and "borders" or "n"
@    more.counted, more.counted_offsets = from == given.offsets and counted_offsets or counted, counted_offsets
@    steps[#steps + 1] = more
@end
@local function copy(one)
@    local plain = buffer("plain_" .. one.name, one.type, one == given.offsets and "borders" or "n")
@    move(before, one, plain, {})
@    return plain
@end
@local function readable(one) return one and (one.kind == "array" and one or copy(one)) end
@offsets = readable(offsets)
@local function writable(one)
@    local plain = one.kind == "array" and one or buffer("plain_" .. one.name, one.type)
@    if plain ~= one then move(after, plain, one, { offsets = offsets }) end
@    return plain
@end
@
@local call = { n = "n", row_length = "keys_row_length", segments = "borders - 1" }
@local positions = indirect and buffer("positions", types.u64)
@if indirect then
@    local first = { name = "first_position", kind = "counting", type = types.u64 }
@    first.fields = { { name = first.name, kind = "number", type = types.i64 } }
@    move(before, first, positions, {})
@    for _, pair in ipairs(concat({ copies_keys and { keys, sorted_keys } or nil }, { values and { values, given.sorted_values } })) do
@        local plain = copy(pair[1])
@        if pair[2] then move(after, plain, pair[2], { through = positions, offsets = offsets }) end
@    end
@end
@call.keys = (large_keys and positions or readable(keys)).name
@call.sorted_keys = (large_keys and positions or sorted_keys and writable(sorted_keys) or buffer("sorted_keys", K)).name
@if indices then
@    call.sorted_values = writable(indices).name
@elseif indirect then
@    V, call.values, call.sorted_values = not large_keys and types.u64 or nil, positions.name, positions.name
@elseif values then
@    call.values, call.sorted_values = readable(values).name, writable(given.sorted_values).name
@end
@local counts = K.size <= 2 and not (V or segmented or order.compares or order.lossy)
@local sorting = use("device/sorting", {
@    order = large_keys and use("thread/by_key", { order = order, array = compared }) or order,
@    V = V, numbers = indices ~= nil, segments = segmented and (offsets or "rows") or nil, one_tile = counts or nil,
@    counted = counted, counted_offsets = counted_offsets,
@})
@local counting = counts and use("device/counting_sort", { order = order, counted = counted })
@local function mover(step)
@    step.tuning = sorting.tuning
@    return use("device/move", step)
@end
@before, after = map(before, mover), map(after, mover)
@local function run(movers)
@    for _, one in ipairs(movers) do one.host() end
@end
@local checks = use("device/checks")
@host(function()
    @if segmented then checks.segments(offsets) end
    @checks.index(indices and V, segmented and not offsets and "keys_row_length" or "n")
    @if not offsets then
        if (n == 0)
            return;
    @end
    @for _, declaration in ipairs(buffers) do
        buffer $declaration;
    @end
    @if indirect then
        i64 first_position = 0;
    @end
    @run(before)
    @if counting then
        if (n > ${math.min(counting.above, sorting.tuning.block * sorting.tuning.items)}) {
            @counting.host({ keys = call.keys, sorted = call.sorted_keys, n = "n" })
        } else {
            @sorting.host(call)
        }
    @else
        @sorting.host(call)
    @end
    @run(after)
@end)
