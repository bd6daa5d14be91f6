@-- Top-k of one array or, if `segmented`, of each row or segment: checks the call and chooses the method by k.
@local keys, offsets, top, indices = request.inputs[1], request.inputs[2], table.unpack(request.outputs)
@local K, I = keys.type, indices.type
@offsets = offsets and offsets.type and offsets or false
@if not (top.type or I) then refuse("%s needs top or indices to write", request.primitive) end
@if K.class == "struct" then unsuited("%s needs keys of a scalar type", request.primitive) end
@for _, one in ipairs({ top, indices }) do
@    if one.counted then refuse("%s cannot take a counted '%s'; only its inputs can be counted", request.primitive, one.name) end
@end
@local order = use("thread/order", { T = K, descending = not options.smallest })
@local input = bundle("inputs", { keys })
@local slices = use("device/slices", { offsets = offsets, rows = segmented and not offsets })
@local outputs = use("thread/winners", { name = "write_winner", variable = "outputs", order = order, top = top, indices = indices })
@local long, short, reading = tune("top_few", K.size), tune("top_few_of_short", K.size), tune("top_chunks", K.size)
@-- A set of a run's keys is one word.
@local function runs_for(tuning)
@    return use("thread/key_runs", {
@        keys = keys, input = input, order = order, RUN = math.min(tuning.items, 32), vectors = tuning.vectors, by_row = slices.rows,
@    })
@end
@local function method(name, path, tuning, more)
@    more.name, more.tuning, more.input, more.order, more.slices = name, tuning, input, order, slices
@    more.runs = runs_for(path == "top_many" and tuning or long)
@    return use("device/" .. path, more)
@end
@local chunks, apart = method("chunks", "top_chunks", reading, {}), segmented and long.block ~= short.block
@local few = method("few", "top_few", long, { winners = outputs, chunks = chunks, batches = segmented and not apart })
@local few_of_short = apart and method("few_of_short", "top_few", short, { winners = outputs, chunks = chunks, batches = true })
@
@-- A large k goes to plain arrays, which can be sorted: the outputs themselves if they are such, or else scratch.
@local plain = use("thread/operand").plain
@local found_top, found_indices = plain("found_top", (top.type or not options.unsorted) and K or nil), plain("found_indices", I)
@local found = use("thread/winners", { name = "write_found", variable = "found", order = order, top = found_top, indices = found_indices })
@local tuning = tune("top_many", K.size, function(block, items)
@    return math.max(8196, 2 * block * math.min(items, 32)) + block * (target.shuffles and 16 or 28) + 1024
@end)
@local many = method("many", "top_many", tuning, { winners = found })
@-- Counted offsets leave fewer rows of winners.
@local counted_offsets = use("thread/counted", { size = "borders" })
@local counted = counted_offsets.any and {
@    name = "counted_winners", any = true, arguments = counted_offsets.arguments .. ", k",
@    fields = concat(counted_offsets.fields, { { name = "row_places", kind = "number", type = types.i64 } }),
@    cut = function(length) return ("(%s) * row_places"):format(counted_offsets.cut_segments(length .. " / row_places")) end,
@} or nil
@local sorting = not options.unsorted
@    and use("device/sorting", { order = order, V = I, segments = segmented and "rows" or nil, counted = counted })
@local pairs = { { found_top, top }, { found_indices, indices } }
@local moves = map(pairs, function(pair)
@    return pair[2].kind == "rows"
@        and use("device/move", {
@            name = "fill_" .. pair[2].name, from = pair[1], to = pair[2], length = "m * k", tuning = tuning, counted = counted,
@        })
@end)
@local checks = use("device/checks")
@host(function()
    @if not segmented then
        i64 m = 1, longest = n;
    @else
            @checks.segments(offsets)
        @if offsets then
            i64 m = borders - 1, longest = n;
        @else
            i64 longest = keys_row_length, m = longest > 0 ? div_up(n, longest) : 0;
        @end
            i64 k = ${top.type and "top" or "indices"}_row_length;
            require(k > 0 || places == 0, "the outputs need rows, whose length is k; use prim_rows");
        @if top.type and I then
                require(indices_row_length == k || places == 0, "top and indices need rows of the same length");
        @end
            require(k == 0 || places / k >= m, "the outputs need a row for each segment");
    @end
    require(n < ${1 << 46}, "the keys are too many");
    @checks.index(I, "longest", true)
    if (m == 0 || k == 0)
        return;

    // The methods share their scratch, so that it also serves smaller sizes.
    i64 room_bytes = 0, is_few = k <= ${few.MOST} && longest <= ${long.few_keys};
    @chunks.reserve(("least(k, %d)"):format(few.MOST))
    if (!is_few) {
        @many.reserve()
    }
    buffer room = scratch(room_bytes);
    @if apart then
        if (is_few && k <= ${few_of_short.MOST} && m >= processors() * ${long.resident} && n / m <= least(4 * m, 16384)) {
            @few_of_short.host()
            return;
        }
    @end
    if (is_few) {
        @few.host()
        return;
    }
    @for _, pair in ipairs(pairs) do
        @if pair[1].type then
            buffer ${pair[1]} = ${pair[2].kind == "array" and pair[2].name or ("scratch(m * k * %d)"):format(pair[1].type.size)};
        @end
    @end
    @many.host()
    @if not options.unsorted then
        @sorting.host({
        @    keys = "found_top", sorted_keys = "found_top", values = "found_indices", sorted_values = "found_indices",
        @    n = "m * k", row_length = "k",
        @})
    @end
    @for _, move in ipairs(moves) do move.host() end
@end)
