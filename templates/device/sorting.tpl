@-- A stable sort of plain arrays: keys in `order`, with values of V if given. `segments` is "rows" or an operand of
@-- offsets. If `numbers`, a call may leave its values out, and sorts the keys' positions.
@--
@-- It is a sample sort. Each level cuts every bucket into up to 256, until they fit a tile, and a block finishes each in
@-- shared memory. A level reads and writes the items once: it needs no count first, because it only sorts tiles by
@-- digit, and the next level gathers the pieces.
@local K, V, segments, numbers = order.T, parameters.V, parameters.segments, parameters.numbers or false
@local shape = use("device/sort_shape", { order = order, V = V, segmented = segments ~= nil, numbers = numbers })
@local tuning, TILE, DIGITS = shape.tuning, shape.TILE, shape.DIGITS
@local level = use("device/sort_level", { order = order })
@local fields = { ("const %s *from_keys"):format(K.name), K.name .. " *to_keys" }
@local arrays = bundle("arrays", concat(fields, V and { ("const %s *from_values"):format(V.name), V.name .. " *to_values" } or {}))
@local function part(name, more)
@    more.order, more.shape, more.level = order, shape, level
@    local piece = use("device/sort_" .. name, more)
@    return piece.kernel, piece
@end
@local windows = segments and part("windows", { arrays = arrays, segments = segments })
@local survey, surveying = part("survey", { segmented = segments ~= nil })
@local partition, finish = part("partition", { arrays = arrays }), part("finish", { arrays = arrays })
@-- Under a comparator that is no order, counts could coincide and lose items.
@local few = tuning.compare_all > 0 and target.shuffles and not order.compares
@    and part("few", { arrays = arrays, segments = segments or false })
@local GOAL, bytes = math.max(1, TILE * tuning.fill // 100), level.bytes
@-- The least that buckets aim at in the last level, and in earlier ones.
@local SMALLEST, EARLY = math.min(GOAL, TILE // 4), math.max(GOAL, GOAL * DIGITS // 8)
@self.tuning = tuning
@-- Most kernels of a segmented sort often have nothing to do, and fewer blocks find that out sooner.
@local function grid(tasks)
@    local each = segments and (tuning.blocks_per_processor + 3) // 4 or tuning.blocks_per_processor
@    return ("least(%s, least(processors() * %d, %d))"):format(tasks, each, tuning.max_blocks)
@end
@local function moving(from, to)
@    return ("%s_keys, %s_keys"):format(from, to) .. (V and (", %s_values, %s_values"):format(from, to) or "")
@end
@local function name_arrays(name, keys, values)
    buffer ${name}_keys = $keys${V and (", %s_values = %s"):format(name, values) or ""};
@end
@local function assign(to, from)
    ${to}_keys = ${from}_keys;
    @if V then
        ${to}_values = ${from}_values;
    @end
@end
@-- `levels` partitions from `source`, and the finish. Items go back and forth so that the last level writes to `spare`.
@local function levels()
    @name_arrays("spare", ("scratch(sort_items * %d)"):format(K.size), V and ("scratch(sort_items * %d)"):format(V.size))
    @name_arrays("next", "spare_keys", "spare_values")
    // Room for the last level's records does for all. Overlapping segments are let through up to a sixteenth more items.
    i64 bound = sort_items${segments and " + sort_items / 16" or ""}, goal = least($GOAL, most($SMALLEST, div_up(sort_items, $DIGITS)));
    i64 groups = ${segments and ("sort_items / %d"):format(TILE // 16 * 16) or "1"}, most_groups = groups + (levels - 1) * (bound / $EARLY);
    i64 most_children = most_groups + least(bound / $SMALLEST, most(bound / $GOAL, ${DIGITS + DIGITS // 16}));
    i64 table_bytes = 2 * (bound / $TILE * ${DIGITS + 1} + most_children + 17 * most_groups), later = least(levels - 1, 1);
    buffer level_groups = scratch(${segments and "most(most_roots, most_groups)" or "most_groups"} * ${bytes.group});
    buffer tasks = scratch((bound / $TILE + most_groups) * ${bytes.task});
    buffer splitters = scratch(most_children * ${bytes.splitter}), cells = scratch(most_children * ${level.CELLS});
    buffer last_table = scratch(table_bytes), last_buckets = scratch(most_children * ${bytes.bucket});
    buffer other_table = scratch(later * table_bytes), other_buckets = scratch(later * most_groups * ${bytes.bucket});
    buffer earlier_table = last_table;
    for (i64 left = levels; left > 0; left -= 1) {
        buffer table = last_table, children = last_buckets;
        // Buckets with more room to spare need fewer samples.
        i64 smallest = goal, samples = least(${tuning.samples}, ${tuning.samples} * goal * goal / ${GOAL * GOAL} + 4);
        if (left > 1) {
            smallest = $EARLY;
            samples = ${tuning.samples};
        } else if (levels > 1 && sort_items < processors() * ${TILE * 64}) {
            // With few buckets to a multiprocessor, an oversized one would keep all waiting.
            samples = ${tuning.samples * 2};
        }
        @assign("next", "spare")
        if (left % 2 == 0) {
            @assign("next", "result")
            table = other_table;
            children = other_buckets;
        }
        i64 surveys = least(most(roots, groups), processors() * 2);
    @if surveying.together then
            // Counting pays while the samples are few. Each block reads them all, so more blocks would crowd the cache.
            if (roots && (levels > 1 ? sort_items / ${TILE * 8} < processors() : sort_items / goal * samples < 3072))
                surveys = processors() / 2;
    @end
        launch($survey, most(1, least(surveys, ${tuning.max_blocks})), source_keys, counts, buckets, earlier_table, level_groups, tasks,
               splitters, cells, children, roots, sort_items, goal, smallest, left, samples,
               ${tuning.seed > 0 and tuning.seed or "entropy()"});
        launch($partition, ${grid(("bound / %d + groups"):format(TILE))}, ${moving("source", "next")}, counts, earlier_table,
               level_groups, tasks, splitters, cells, table, ${segments and "0" or "roots * sort_items"}, numbered);
        @assign("source", "next")
        counts = at(counts, ${bytes.counts});
        buckets = children;
        earlier_table = table;
        groups = least(groups + bound / smallest, groups * $DIGITS);
        roots = 0;
        numbered = 0;
    }
    launch($finish, ${grid("groups")}, ${moving("source", "result")}, counts, buckets, earlier_table, 0, 0);
@end
@local function few_keys(...)
    @if few then
        i64 in_place = same_buffer(source_keys, result_keys);
        @if V then
            in_place = in_place || same_buffer(source_keys, result_values) || !numbered && same_buffer(source_values, result_values);
        @end
        // A multiprocessor has time for so many comparisons.
        is_few = !in_place && ${segments and ("most(sort_items, segment_count)") or "sort_items"} <= ${tuning.compare_all} &&
                 sort_items * longest <= processors() * ${tuning.compare_all * 40};
        if (is_few)
            launch($few, div_up(sort_items, ${target.warp or 32}), ${moving("source", "result")}, ${table.concat({ ... }, ", ")}, numbered);
    @end
@end
@local function short_segments(call)
    @local rows = segments == "rows"
    i64 segment_count = ${rows and "sort_items / longest" or call.segments}, places = sort_items${rows and "" or " + segment_count / 4"};
    // A short input is spread over the multiprocessors, in windows no narrower than a row of the tile.
    i64 width = least($TILE, most(${math.min(TILE, shape.ITEMS * 28)}, div_up(places, processors())));
    @if rows then
        width = most(1, least(div_up(width, longest), $TILE / longest)) * longest;
    @else
        // The last segment of a window should seldom reach past the tile.
        width = least(width, most(${TILE // 2}, ${TILE - TILE // 128} - 2 * div_up(sort_items, most(segment_count, 1))));
    @end
    i64 roots = places / width + 1, most_roots = places / ${TILE // 2} + processors() + 1;
    i64 windows_each = div_up(roots, ${grid("roots")});
    buffer counts = scratch((levels + 1) * ${bytes.counts}), buckets = scratch(most_roots * ${bytes.bucket});
    @few_keys(rows and "longest" or segments.name, "segment_count", "sort_items")
    if (!is_few)
        launch($windows, div_up(roots, windows_each), ${moving("source", "result")}, ${rows and "longest" or segments.name},
               segment_count, sort_items, counts, buckets, roots, windows_each, width, levels, numbered);
@end
@-- Writes the host logic. `call` has expressions for keys, sorted_keys, values, sorted_values and n, and for row_length
@-- or the number of segments.
@function self.host(call)
    if (${call.n} > 0) {
        i64 sort_items = ${call.n}, longest = sort_items, levels = 0, is_few = 0, numbered = ${numbers and not call.values and 1 or 0};
        @name_arrays("source", call.keys, call.values or call.sorted_values)
        @name_arrays("result", call.sorted_keys, call.sorted_values)
        require(sort_items / $SMALLEST < ${1 << 29}, "the input is too long for so small a tile");
    @if segments == "rows" then
            if (${call.row_length} > 0)
                longest = ${call.row_length};
    @end
        if (longest > $TILE) {
            levels = 1;
            for (i64 reach = ${GOAL * DIGITS}; reach < longest; reach = reach * ${DIGITS * 72} / 100)
                levels += 1;
        }
    @if segments then
            @short_segments(call)
            if (levels > 0 && !is_few) {
                @levels()
            }
    @else
            @few_keys("sort_items")
            if (levels > 0 && !is_few) {
                i64 roots = 1;
                buffer counts = scratch((levels + 1) * ${bytes.counts}), buckets = counts;
                @levels()
            } else if (!is_few) {
                launch($finish, 1, ${moving("source", "result")}, result_keys, result_keys, result_keys, sort_items, numbered);
            }
    @end
    }
@end
