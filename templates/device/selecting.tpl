@-- Select and partition. Part k of the outputs takes the items for which test k is the first to hold, and a further part
@-- the rest. `parts` lists each one's outputs. `where` tests flags, and `mapping` stands for the option.
@local inputs, count = request.inputs, request.outputs[#request.outputs]
@local TESTS = math.max(1, #parts - 1)
@local function count_of(expressions)
@    return 1 + select(2, expressions:gsub("/%*.-%*/", ""):gsub("'.'", ""):gsub("%b()", ""):gsub("%b[]", ""):gsub("%b{}", ""):gsub(",", ""))
@end
@if parameters.where and inputs[2].type.class == "struct" then
@    unsuited("%s needs flags that are numbers, not a struct", request.primitive)
@elseif TESTS ~= (options.where and count_of(options.where) or (parameters.where or #inputs == 1 and not inputs[1].type.fields) and 1) then
@    unsuited("%s needs %s", request.primitive, TESTS > 1 and "two tests, like where=x<0, x<10"
@        or ("one test, like where=%s>0"):format(#inputs > 1 and "x0" or inputs[1].type.fields and "x." .. inputs[1].type.fields[1].name or "x"))
@end
@local where = use("thread/map", { name = "where", tests = TESTS, source = not options.where and (parameters.where or "x != 0") or nil })
@local outcome = use("device/outcome", { count = count, indices = map(request.outputs, function(one) return one.port.index and one end) })
@local columns = use("block/columns", {
@    table_name = "compaction", item_bytes = 2, thread_bytes = 0, scan_bytes = 16, sets = #parts,
@    columns = map(inputs, function(one) return { operands = { one } } end),
@})
@local tile = columns.tile
@local marks = use("block/marks", { tile = tile })
@local listing = use("block/listing", { tile = tile, marks = marks })
@local mark = use("block/test_marks", { tile = tile, marks = marks, where = where, TESTS = TESTS, PARTS = #parts })
@local tally = use("thread/add_counts", { C = outcome.C, COUNTS = TESTS })
@local pass = use("device/tile_pass", {
@    columns = columns, op = tally, length = use("thread/length"),
@    members = { { marks, ("marks[%d]"):format(#parts) }, { listing, "list" } },
@})
@-- Of so many `items`, of which `counts` counts the tests, those that are in a part.
@local function in_part(part, counts, items)
@    local tested = map({ table.unpack(parts, 1, TESTS) }, function(_, k) return ("(i64)%s.part%d"):format(counts, k - 1) end)
@    return tested[part] or items .. " - " .. table.concat(tested, " - ")
@end
@local wanted = map(parts, function(outputs, part)
@    local stored = map(outputs, function(one) return one.type and one end)
@    local copies = not options.map and #outputs == #inputs and #stored < #inputs
@        and join(outputs, function(one, k) return one.type and "x" .. k - 1 end)
@    local mapper = #stored > 0 and use("thread/map", {
@        results = map(stored, function(one) return one.type end), source = parameters.mapping or copies or nil,
@    })
@    return mapper and { part = part, stored = stored, mapper = mapper }
@end)
@local steps = {}
@function steps.own()
    $mark(&s->tile, s->marks, begin, held);
    const ${tally.T} own = {${join({ table.unpack(parts, 1, TESTS) }, function(_, k) return ("(%s)%s_count(s->marks + %d)"):format(outcome.C.name, marks.name, k - 1) end)}};
@end
@function steps.waiting()
    @for index, one in ipairs(wanted) do
        @local k = one.part
        const int from$k = ${index == 1 and 0 or ("from%d + kept%d"):format(wanted[index - 1].part, wanted[index - 1].part)}, kept$k = (int)(${in_part(k, "total", "held")});
        if (thread_index() < runs)
            $listing(&s->list, s->marks + ${k - 1}, from$k + (thread_index() ? (int)(${in_part(k, "before", "thread_index() * " .. tile.ITEMS)}) : 0),
                     ${marks}_count(s->marks + ${k - 1}), kept$k);
    @end
@end
@local function write(one)
    const ${one.mapper.T} x = ${one.mapper}(${join(tile.fields, function(field) return ("s->tile.%s[at]"):format(field.name) end)}, begin + at);
    @for index, output in ipairs(one.stored) do
        @outcome.store(output, ("start%d + j"):format(one.part), #one.stored > 1 and "x.y" .. index - 1 or "x", output.type)
    @end
@end
@function steps.finish()
    sync_block();
    @for _, one in ipairs(wanted) do
        @local k = one.part
        const i64 start$k = tile > 0 ? ${in_part(k, "carry", "begin")} : 0;
        const int fit$k = (int)most(0, least(kept$k, ${one.stored[1].size} - start$k));
        @listing.each("s->list", "from" .. k, "fit" .. k, "start" .. k, function() write(one) end)
    @end
    if (${pass.is_last} && thread_index() == 0) {
        const ${tally.T} all = tile > 0 ? $tally(carry, total) : total;
        (void)all;
    @for k, outputs in ipairs(parts) do
            @outcome.tell(outputs, in_part(k, "all", "n"), k - 1)
    @end
    }
@end
@local launches = pass.kernels(outcome.list, steps)
@host(function()
    @outcome.host()
    @launches()
@end)
