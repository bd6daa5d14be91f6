@-- Sorts a short input, where launches and latency count for more than work: device/sort_few sorts its chunks, and if there
@-- are several, device/sort_places merges them.
@local segments = bounds and bounds.segments
@local tuning, moving, FEW_BLOCK, PLACES_BLOCK = shape.tuning, ends.moving, 512, segments and 512 or 256
@local span = use("thread/segment_span", { offset = bounds, counted = counted })
@local guard_word = order.compares and state(8)
@local function part(name, more)
@    more.order, more.shape, more.arrays, more.span = order, shape, arrays, span
@    more.guard = order.compares and use("device/sort_guard", { shape = shape, arrays = arrays, BLOCK = more.BLOCK }) or false
@    return use("device/sort_" .. name, more).kernel
@end
@local MOST = math.min(math.max(64, tuning.compare_all), 40960 // order.O.size // FEW_BLOCK * FEW_BLOCK)
@local ROOM = 1 << math.floor(math.log(MOST, 2) + 1e-9)
@local few = part("few", { MOST = MOST, BLOCK = FEW_BLOCK, check = check })
@local places = part("places", { BLOCK = PLACES_BLOCK, ROOM = ROOM })
@-- The work grows with the square of a segment's length, and the other methods take longer for some orders.
@local KEYS = tuning.short_keys * (segments and 9 or (order.compares or narrow) and 3 or 2) // 2
@local WARP, guarded = target.warp or 64, guard_word and ", guard_word" or ""
@-- Host logic that sets `in_one` or `in_two` if so many launches serve, and raises `spare_items` to what any shorter input needs.
@function self.choose(segment_count)
    i64 extent = most(sort_items, $segment_count), most_in_two = least(processors() * $KEYS, ${shape.TILE * 32});
    // A multiprocessor has time for so many comparisons. Only a lone block can work in place.
    i64 in_one = extent <= $MOST && sort_items * longest <= processors() * ${tuning.compare_all * 40} &&
                 (!in_place${order.compares and "" or " || sort_items <= 256"});
    i64 in_two = !in_one && (levels > 0${(segments or order.compares) and " || sort_items > 2048" or ""});
    @if segments then
        // Still shorter inputs take a record for each multiprocessor.
        spare_items = most(spare_items, in_two * (processors() + 32) * ${level.bytes.bucket});
    @end
    spare_items = in_one ? 0 : most(spare_items, in_two * least(sort_items, most_in_two));
    in_two = in_two && extent <= most_in_two;
@end
@-- The branches for those. `cuts` are the arguments of thread/segment_span.
@function self.host(cuts, segment_count)
    @local checked = check and ("%s, div_up(%s, div_up(sort_items, each))"):format(check.arguments, segment_count) or ""
    i64 each = $WARP;
    @if guard_word then
        buffer guard_word = $guard_word;
    @end
    if (in_one) {
        if (in_place)
            each = 256;
        launch($few, div_up(sort_items, each), ${moving("source", "result")}, $cuts, 8192, each, numbered$guarded$checked);
    } else if (in_two) {
        // Longer chunks take more counting and less searching.
        i64 mean = sort_items / most($segment_count, 1), chunk = least($ROOM, mean > 20000 ? 1024 : mean > 4000 || mean < 200 ? 512 : 256);
        for (i64 more = 2 * each; more <= least(chunk, $FEW_BLOCK) && sort_items / each > processors(); more += more)
            each = more;
        launch($few, div_up(sort_items, each), ${moving("source", "spare")}, $cuts, chunk, each, numbered$guarded$checked);
        launch($places, div_up(sort_items, $PLACES_BLOCK), ${moving("spare", "result")}, $cuts, chunk$guarded);
    }
@end
