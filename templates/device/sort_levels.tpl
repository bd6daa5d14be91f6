@-- The sample sort. Each level cuts every bucket into up to 256, until they fit a tile, and a block finishes each in
@-- shared memory. A level reads and writes the items once: it needs no count first, because it only sorts tiles by
@-- digit, and the next level gathers the pieces. A root has more than SHORTEST items.
@local tuning, TILE, DIGITS, bytes, moving = shape.tuning, shape.TILE, shape.DIGITS, level.bytes, ends.moving
@local survey = use("device/sort_survey", { order = order, shape = shape, level = level, segmented = segmented, counted = counted })
@local partition = use("device/sort_partition", { order = order, shape = shape, level = level, arrays = ends.bundle, counted = counted })
@local GOAL, SMALLEST = shape.GOAL, shape.SMALLEST
@-- The least that buckets aim at before the last level.
@local EARLY = math.max(GOAL, GOAL * DIGITS // 8)
@local BLOCKS = "processors() * " .. tuning.blocks_per_processor
@local function grid(tasks) return ("least(%s, least(%s, %d))"):format(tasks, BLOCKS, tuning.max_blocks) end
@-- Host logic for `levels` partitions of the `roots` in `buckets`, from `source`, and the finish. Items go back and forth so
@-- that the last level writes to `spare`.
@function self.host()
    require(sort_items < ${math.min(SMALLEST << 29, (256 << tuning.note_bits) - 4 * TILE)}, "the input is too long for so small a tile");
    @ends.declare("next", "spare_keys", "spare_values")
    // Room for the last level's records does for all. Overlapping segments are let through up to a sixteenth more items.
    i64 bound = sort_items${segmented and " + sort_items / 16" or ""}, goal = least($GOAL, most($SMALLEST, div_up(sort_items, $DIGITS)));
    i64 groups = ${segmented and ("sort_items / %d"):format(SHORTEST // (TILE // 16) * (TILE // 16)) or "1"};
    i64 most_groups = groups + (levels - 1) * (bound / $EARLY);
    i64 most_children = most_groups + least(bound / $SMALLEST, bound / $GOAL + most(${DIGITS + DIGITS // 16}, $BLOCKS * 5 / 4));
    i64 table_bytes = 2 * (bound / $TILE * ${DIGITS + 1} + most_children + 17 * most_groups), later = least(levels - 1, 1);
    buffer level_groups = scratch(${segmented and "most(most_roots, most_groups)" or "most_groups"} * ${bytes.group});
    buffer tasks = scratch((bound / $TILE + most_groups) * ${bytes.task});
    buffer splitters = scratch(most_children * ${bytes.splitter}), cells = scratch(most_children * ${level.CELLS});
    @if radix then
        // One level is faster than radix passes.
        i64 tries_radix = later;
        buffer plan = scratch(16);
    @end
    buffer last_table = scratch(${radix and ("most(table_bytes, later * %s)"):format(radix.bytes) or "table_bytes"});
    buffer last_buckets = scratch(most_children * ${bytes.bucket});
    buffer other_table = scratch(later * table_bytes), other_buckets = scratch(later * most_groups * ${bytes.bucket});
    buffer earlier_table = last_table;
    for (i64 left = levels; left > 0; left -= 1) {
        buffer table = last_table, children = last_buckets;
        // Buckets with more room to spare need fewer samples.
        i64 smallest = goal, samples = least(${tuning.samples}, ${tuning.samples} * goal * goal / ${GOAL * GOAL} + 4);
        if (left > 1) {
            smallest = $EARLY;
            samples = ${tuning.samples};
        } else if (levels > 1 && sort_items < processors() * ${TILE * 24}) {
            // Few buckets should make whole waves of blocks, and an oversized one would keep all waiting.
            i64 wave = most(1, $BLOCKS * 15 / 16), waves = div_up(sort_items, wave * $GOAL);
            smallest = most($SMALLEST, least($GOAL, div_up(sort_items, wave * waves)));
            samples = ${shape.stable and tuning.samples * 2 or ("(waves > 6 ? %d : %d)"):format(tuning.samples, tuning.samples * 2)};
            samples = samples * smallest / $GOAL * smallest / $GOAL * smallest / $GOAL + ${tuning.samples // 8 + 1};
    @if not order.compares then
            } else if (levels > 1) {
                // Among many buckets, a few more oversized ones cost less than the room to spare.
                smallest = ${GOAL + (TILE - GOAL) // 6};
    @end
        }
        @ends.assign("next", "spare")
        if (left % 2 == 0) {
            @ends.assign("next", "result")
            table = other_table;
            children = other_buckets;
        }
        i64 surveys = ${survey.together and "roots ? processors() : " or ""}least(most(roots, groups), processors() * 2);
        launch(${survey.kernel}, most(1, least(surveys, ${tuning.max_blocks})), source_keys, counts, buckets, earlier_table, level_groups,
               tasks, splitters, cells, children, roots, sort_items, goal, smallest, left, samples, ${TILE * 6} / goal + 1,
               ${tuning.seed > 0 and tuning.seed or "entropy()"}${counted.arguments}${radix and ", plan, tries_radix" or ""});
    @if radix then
            if (tries_radix) {
                @radix.host("last_table", "counts", "plan")
            }
            tries_radix = 0;
    @end
        launch(${partition.kernel}, ${grid(("bound / %d + groups"):format(TILE))}, ${moving("source", "next")}, counts, earlier_table,
               level_groups, tasks, splitters, cells, table, ${segmented and "0" or "roots * sort_items"}, numbered${counted.arguments});
        @ends.assign("source", "next")
        counts = at(counts, ${bytes.counts});
        buckets = children;
        earlier_table = table;
        groups = least(groups + bound / smallest, groups * $DIGITS);
        roots = 0;
        numbered = 0;
    }
    launch(${finish.kernel}, ${grid("groups")}, ${moving("source", "result")}, counts, buckets, earlier_table, 0, 0${counted.arguments});
@end
