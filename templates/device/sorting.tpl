@-- A stable sort of plain arrays: keys in `order`, with values of V if given. `segments` is "rows" or an operand of
@-- offsets. If `numbers`, a call may leave its values out, and sorts the keys' positions. With `one_tile`, no call
@-- has more keys than a tile.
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
@    more.order, more.shape, more.level = order, more.shape or shape, level
@    return use("device/sort_" .. name, more)
@end
@local windows = segments and part("windows", { arrays = arrays, segments = segments })
@-- Keys of so few digits always take radix passes.
@local narrow = shape.radix and order.bits <= tuning.radix_passes * shape.BITS
@local samples = not (narrow or parameters.one_tile)
@local survey = samples and part("survey", { segmented = segments ~= nil })
@local partition, finish = samples and part("partition", { arrays = arrays }), part("finish", { arrays = arrays })
@local radix = shape.radix and not parameters.one_tile and part("radix", { arrays = arrays, shape = shape.radix })
@-- Under a comparator that is no order, one bad segment would leave all others unsorted.
@local short = tuning.compare_all > 0 and target.shuffles and K.size <= 16 and not (segments and order.compares)
@    and part("short", { arrays = arrays, segments = segments or false })
@local GOAL, bytes = math.max(1, TILE * tuning.fill // 100), level.bytes
@-- The least that buckets aim at in the last level, and in earlier ones.
@local SMALLEST, EARLY = math.min(GOAL, TILE // 4), math.max(GOAL, GOAL * DIGITS // 8)
@self.tuning = tuning
@local function grid(tasks, each)
@    each = each or tuning.resident * tuning.waves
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
@local RADIX_BYTES = radix and ("(sort_items / %d + least(sort_items / %d, processors() * %d) + 1) * %d"):format(
@    shape.radix.TILE, shape.radix.TILE // 4, shape.radix.resident, radix.row_bytes)
@local function radix_passes(words, counts, plan, forced)
    @local LONGEST = shape.radix.TILE
    // Shorter tiles make whole waves of blocks.
    i64 radix_blocks = processors() * ${shape.radix.resident}, waves = div_up(sort_items, radix_blocks * $LONGEST);
    i64 radix_length = most(${LONGEST // 4}, least($LONGEST, div_up(sort_items, radix_blocks * waves * 32) * 32));
    i64 radix_tiles = div_up(sort_items, radix_length);
    launch(${radix.kernel}, least(radix_tiles, radix_blocks), ${moving("source", "result")}, spare_keys${V and ", spare_values" or ""},
           ${radix.state}, $words, $counts, $plan, sort_items, radix_length, radix_tiles, $forced, in_place, numbered);
@end
@-- `levels` partitions from `source`, and the finish. Items go back and forth so that the last level writes to `spare`.
@local function levels()
    @name_arrays("next", "spare_keys", "spare_values")
    // Room for the last level's records does for all. Overlapping segments are let through up to a sixteenth more items.
    i64 bound = sort_items${segments and " + sort_items / 16" or ""}, goal = least($GOAL, most($SMALLEST, div_up(sort_items, $DIGITS)));
    i64 groups = ${segments and ("sort_items / %d"):format(TILE // 16 * 16) or "1"}, most_groups = groups + (levels - 1) * (bound / $EARLY);
    i64 most_children = most_groups + least(bound / $SMALLEST, most(bound / $GOAL, ${DIGITS + DIGITS // 16}));
    i64 table_bytes = 2 * (bound / $TILE * ${DIGITS + 1} + most_children + 17 * most_groups), later = least(levels - 1, 1);
    buffer level_groups = scratch(${segments and "most(most_roots, most_groups)" or "most_groups"} * ${bytes.group});
    buffer tasks = scratch((bound / $TILE + most_groups) * ${bytes.task});
    buffer splitters = scratch(most_children * ${bytes.splitter}), cells = scratch(most_children * ${level.CELLS});
    @if radix then
        i64 tries_radix = levels > 1 || sort_items > ${tuning.radix_above};
        buffer plan = scratch(16);
    @end
    buffer last_table = scratch(${radix and ("most(table_bytes, tries_radix * %s)"):format(RADIX_BYTES) or "table_bytes"}), last_buckets = scratch(most_children * ${bytes.bucket});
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
    @if survey.together then
            if (roots)
                surveys = processors() / ${tuning.together};
    @end
        launch(${survey.kernel}, most(1, least(surveys, ${tuning.max_blocks})), source_keys, counts, buckets, earlier_table, level_groups, tasks,
               splitters, cells, children, roots, sort_items, goal, smallest, left, samples, ${TILE * 6} / goal + 1,
               ${tuning.seed > 0 and tuning.seed or "entropy()"}${radix and ", plan, tries_radix" or ""});
    @if radix then
            if (tries_radix) {
                @radix_passes("last_table", "counts", "plan", 0)
            }
            tries_radix = 0;
    @end
        launch(${partition.kernel}, ${grid(("bound / %d + groups"):format(TILE))}, ${moving("source", "next")}, counts, earlier_table,
               level_groups, tasks, splitters, cells, table, ${segments and "0" or "roots * sort_items"}, numbered);
        @assign("source", "next")
        counts = at(counts, ${bytes.counts});
        buckets = children;
        earlier_table = table;
        groups = least(groups + bound / smallest, groups * $DIGITS);
        roots = 0;
        numbered = 0;
    }
    launch(${finish.kernel}, ${grid("groups")}, ${moving("source", "result")}, counts, buckets, earlier_table, 0, 0);
@end
@local SEGMENTS = segments and "segment_count" or "1"
@local BOUNDS = segments and (segments == "rows" and "longest" or segments.name) .. ", segment_count, sort_items" or "sort_items"
@local function in_segments()
    @local rows = segments == "rows"
    i64 places = sort_items${rows and "" or " + segment_count / 4"};
    // A short input is spread over the multiprocessors, in windows no narrower than a row of the tile.
    i64 width = least($TILE, most(${math.min(TILE, shape.ITEMS * 28)}, div_up(places, processors())));
    @if rows then
        width = most(1, least(div_up(width, longest), $TILE / longest)) * longest;
    @else
        // The last segment of a window should seldom reach past the tile.
        width = least(width, most(${TILE // 2}, ${TILE - TILE // 128} - 2 * div_up(sort_items, most(segment_count, 1))));
    @end
    i64 roots = places / width + 1, most_roots = places / ${TILE // 2} + processors() + 1;
    i64 windows_each = div_up(roots, ${grid("roots", tuning.blocks_per_processor)});
    buffer counts = scratch((levels + 1) * ${bytes.counts}), buckets = scratch(most_roots * ${bytes.bucket});
    launch(${windows.kernel}, div_up(roots, windows_each), ${moving("source", "result")}, $BOUNDS, counts, buckets, roots, windows_each,
           width, levels, numbered);
    if (levels > 0) {
        @levels()
    }
@end
@local function whole()
    if (levels == 0)
        launch(${finish.kernel}, 1, ${moving("source", "result")}, result_keys, result_keys, result_keys, sort_items, numbered);
    @if samples then
        if (levels > 0) {
            i64 roots = 1;
            buffer counts = scratch((levels + 1) * ${bytes.counts}), buckets = counts;
            @levels()
        }
    @elseif radix then
        if (levels > 0) {
            buffer words = scratch($RADIX_BYTES);
            @radix_passes("words", "words", "words", 1)
        }
    @end
@end
@-- Writes the host logic. `call` has expressions for keys, sorted_keys, values, sorted_values and n, and for row_length
@-- or the number of segments.
@local long = segments and in_segments or whole
@function self.host(call)
    if (${call.n} > 0) {
        i64 sort_items = ${call.n}, longest = sort_items, levels = 0, numbered = ${numbers and not call.values and 1 or 0};
        @name_arrays("source", call.keys, call.values or call.sorted_values)
        @name_arrays("result", call.sorted_keys, call.sorted_values)
    @if short or radix then
            i64 in_place = same_buffer(source_keys, result_keys);
        @if V then
                in_place = in_place || same_buffer(source_keys, result_values) || !numbered && same_buffer(source_values, result_values);
        @end
    @end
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
            i64 segment_count = ${segments == "rows" and "sort_items / longest" or call.segments};
    @end
        i64 spare_items = levels > 0 ? sort_items : 0;
    @if short then
            @short.choose(SEGMENTS)
    @end
        @name_arrays("spare", ("scratch(spare_items * %d)"):format(K.size), V and ("scratch(spare_items * %d)"):format(V.size))
    @if short then
            @short.host(moving, BOUNDS, SEGMENTS)
            if (!in_one && !in_two) {
                @long()
            }
    @else
            @long()
    @end
    }
@end
