@-- A stable sort of plain arrays: keys in `order`, with values of V if given. `segments` is "rows" or an operand of
@-- offsets. If `numbers`, a call may leave its values out, and sorts the keys' positions. With `one_tile`, no call
@-- has more keys than a tile. The keys may be `counted`, and the offsets `counted_offsets`, as by thread/counted.
@-- This piece chooses among the methods, by the most keys that there can be.
@local K, V, segments, numbers = order.T, parameters.V, parameters.segments, parameters.numbers or false
@local shape = use("device/sort_shape", { order = order, V = V, segmented = segments ~= nil, numbers = numbers })
@local tuning, DIGITS = shape.tuning, shape.DIGITS
@local level, ends = use("device/sort_level", { order = order }), use("device/sort_arrays", { K = K, V = V })
@local counted, counted_offsets = parameters.counted or use("thread/counted"), parameters.counted_offsets or use("thread/counted")
@local bounds = segments and use("thread/segment_bounds", { segments = segments, counted = counted, counted_offsets = counted_offsets })
@local function part(name, more)
@    more.counted = more.counted or counted
@    more.order, more.shape, more.level, more.ends, more.arrays = order, more.shape or shape, level, ends, ends.bundle
@    return use("device/sort_" .. name, more)
@end
@-- Offsets mostly cut short segments, which more and smaller blocks sort faster.
@local first_shape = segments and segments ~= "rows" and shape.half or shape
@local check = segments and segments ~= "rows" and use("device/sort_offsets", { bounds = bounds, BLOCK = first_shape.BLOCK }) or false
@local windows = segments
@    and part("windows", { offset = bounds, check = check, shrinks = counted.any or counted_offsets.any, shape = first_shape })
@-- The windows find the long segments, so the kernels after them need no counts.
@local whole = segments and use("thread/counted") or counted
@local finish = part("finish", { counted = whole })
@local radix = shape.radix and not parameters.one_tile and part("radix", { shape = shape.radix })
@-- Keys of so few digits always take radix passes.
@local narrow = radix and order.bits <= tuning.radix_passes * shape.BITS
@local levels = not (narrow or parameters.one_tile)
@    and part("levels", { segmented = segments ~= nil, SHORTEST = first_shape.TILE, finish = finish, radix = radix, counted = whole })
@-- A merge sort's time grows with its tile, so half tiles are faster while they need few samples.
@local halved = levels and order.compares and not segments and shape.may_halve
@    and use("device/sort_shape", { order = order, V = V, segmented = false, numbers = numbers, halved = true })
@local halved_levels = halved and part("levels", {
@    shape = halved, segmented = false, SHORTEST = halved.TILE, finish = part("finish", { shape = halved }), radix = false,
@})
@-- Under a comparator that is no order, one bad segment would leave all others unsorted.
@local short = tuning.compare_all > 0 and target.shuffles and K.size <= 16 and not (segments and order.compares)
@    and part("short", { bounds = bounds or false, check = check, narrow = narrow })
@self.tuning = tuning
@local SEGMENTS = segments and "segment_count" or "1"
@local function cuts(segment_count, n)
@    return (segments and ("%s, %s, "):format(segments == "rows" and "longest" or segments.name, segment_count) or "")
@        .. n .. counted.arguments .. counted_offsets.arguments
@end
@local BOUNDS = cuts(SEGMENTS, "sort_items")
@local function long()
    @if segments then
        @windows.host(BOUNDS)
        if (levels > 0) {
            @levels.host()
        }
    @else
        if (levels == 0)
            launch(${finish.kernel}, 1, ${ends.moving("source", "result")}, result_keys, result_keys, result_keys, sort_items, numbered${counted.arguments});
    @end
    @if narrow then
        if (levels > 0) {
            buffer words = scratch(${radix.bytes});
            @radix.host("words")
        }
    @elseif levels and not segments then
        if (levels > 0) {
            i64 roots = 1;
            buffer counts = scratch((levels + 1) * ${level.bytes.counts}), buckets = counts;
        @if halved then
                if (sort_items <= ${halved.SMALLEST * halved.DIGITS}) {
                    @halved_levels.host()
                } else {
                    // Half tiles have more records, and scratch must not shrink as the input grows.
                    buffer unused = scratch(${halved.DIGITS * 128});
                    @levels.host()
                }
        @else
                @levels.host()
        @end
        }
    @end
@end
@-- Writes the host logic. `call` has expressions for keys, sorted_keys, values, sorted_values and n, and for row_length
@-- or the number of segments.
@function self.host(call)
    @if check then check.host(call.n, call.segments, cuts(call.segments, call.n)) end
    if (${call.n} > 0) {
        i64 sort_items = ${call.n}, longest = sort_items, levels = 0, numbered = ${numbers and not call.values and 1 or 0};
        @ends.declare("source", call.keys, call.values or call.sorted_values)
        @ends.declare("result", call.sorted_keys, call.sorted_values)
    @if short or radix then
            i64 in_place = same_buffer(source_keys, result_keys);
        @if V then
                in_place = in_place || same_buffer(source_keys, result_values) || !numbered && same_buffer(source_values, result_values);
        @end
    @end
    @if segments == "rows" then
            if (${call.row_length} > 0)
                longest = ${call.row_length};
    @end
        if (longest > ${first_shape.TILE}) {
            levels = 1;
            for (i64 reach = ${shape.GOAL * DIGITS}; reach < longest; reach = reach * ${DIGITS * 72} / 100)
                levels += 1;
        }
    @if segments then
            i64 segment_count = ${segments == "rows" and "sort_items / longest" or call.segments};
    @end
    @if short or not parameters.one_tile then
            i64 spare_items = levels > 0 ? sort_items : 0;
        @if short then
                @short.choose(SEGMENTS)
        @end
            @ends.declare("spare", ("scratch(spare_items * %d)"):format(K.size), V and ("scratch(spare_items * %d)"):format(V.size))
    @end
    @if short then
            @short.host(BOUNDS, SEGMENTS)
            if (!in_one && !in_two) {
                @long()
            }
    @else
            @long()
    @end
    }
@end
