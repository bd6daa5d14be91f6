@-- Sorts the segments that fit a tile, many to a block, and leaves a record of each longer one. A block takes those that
@-- begin in its window. Four segments count as an item there, so that no window has too many empty ones.
@-- `offset` is a thread/segment_bounds, which `shrinks` if it has counts on the device. `check` is false or a device/sort_offsets.
@local BLOCK, TILE, rows = shape.BLOCK, shape.TILE, offset.rows
@local sort = use("block/sort_tile", { order = order, shape = shape, arrays = arrays, segmented = true })
@local notes = use("block/notes", { shape = shape })
@if shape.votes then need("votes") end
@local bounds = offset.bundle
typedef struct {
    ${sort}_shared sort;
    i64 last_begin, last_end, next; // the window's last segment, and the number of the one after
    u32 disordered;
} ${self}_shared;

// Where a segment begins among the windows.
DEVICE i64 ${self}_place($bounds bounds, i64 segment)
{
    return ($offset(bounds, segment)${rows and "" or " + (segment >> 2)"}) | (i64)(segment >= bounds.segments) << 62;
}

// The first segment at or after a place.${not rows and shape.votes and " A whole warp calls it." or ""}
DEVICE i64 ${self}_search($bounds bounds, i64 place)
{
@if rows then
        return div_up(place, bounds.row_items);
@else
    @local PROBES, LANES = shape.votes and 4 or 1, shape.votes and "WARP" or 1
        i64 low = 0, high = place ? bounds.segments : 0;
        while (low < high) {
            const i64 step = (i64)((u64)(high - low) / ($PROBES * $LANES + 1)) + 1;
            int below = 0;
            UNROLLED for (int k = 0; k < $PROBES; k++) {
                const i64 probe = low + (k * $LANES + (int)((u32)fresh_thread_index() % $LANES) + 1) * step - 1;
                const int is_below = (probe < high) & (${self}_place(bounds, probe) < place);
                below += ${shape.votes and "count_lanes(vote(is_below))" or "is_below"};
            }
            low += below * step;
            high = least(high, low + step - 1);
        }
        return low;
@end
}

// Marks the segments from `first` on that begin before the place `limit`, and finds the last. It ends with a barrier.
DEVICE void ${self}_mark(SHARED ${self}_shared *s, $bounds bounds, i64 first, i64 limit)
{
    const $notes notes = ${sort}_open(&s->sort);
    const i64 base = $offset(bounds, first);
    ${notes}_clear(notes);
    if (thread_index() == 0)
        s->disordered = 0;
    sync_block();
    ROLLED for (; ${self}_place(bounds, first) < limit; first += $BLOCK) {
        const i64 segment = first + fresh_thread_index();
        const i64 begin = $offset(bounds, segment), end = $offset(bounds, segment + 1);
        if (begin < base || end < begin) {
            max_shared(&s->disordered, 1);
        } else if (${self}_place(bounds, segment) < limit) {
            if (begin < end && end - base <= $TILE)
                ${notes}_mark(notes, (int)(begin - base), (int)(end - base), (u64)((begin - base) << 16 | (end - begin)), 0);
            if (${self}_place(bounds, segment + 1) >= limit)
                s->last_begin = begin, s->last_end = end, s->next = segment + 1;
        }
    }
    sync_block();
}
@local list = { arrays, bounds, level.counts, "bucket *roots", "i64 windows", "i64 each", "i64 width", "i64 levels", "i64 numbered" }
@list = concat(list, check and { check, "i64 checked" } or {})
@local main = kernel("windows", BLOCK, list, function()
    const sort_counts none = {0, 0, 0, 0};
    ROLLED for (int k = thread_index(); block_index() == 0 && k <= levels; k += $BLOCK)
        counts[k] = none;
    @if shrinks then
        // The blocks share the windows that the counts leave, and the others have no long segment.
        const i64 used = least(windows, (bounds.total${rows and "" or " + bounds.segments / 4"}) / width + 1);
        ROLLED for (i64 window = used + block_index() * $BLOCK + thread_index(); window < windows; window += block_count() * $BLOCK)
            roots[window] = plain_bucket(0, 0);
        windows = used, each = div_up(used, block_count())${check and ", checked = div_up(bounds.segments, used) * each" or ""};
    @end
    ${sort}_begin(&s->sort);
    if (thread_index() == 0)
        s->next = -1;
    sync_block();
    @if check then
        $check(faults, bounds, checked, $BLOCK);
    @end
    // A block's windows follow each other, so that it searches only once.
    ROLLED for (u32 window = (u32)(block_index() * each); window < least((block_index() + 1) * each, windows); window++) {
        if (${shape.votes and "thread_index() < WARP" or "thread_index() == 0"}) {
            i64 found = s->next;
            if (found < 0 || ${self}_place(bounds, found) < window * width)
                found = ${self}_search(bounds, window * width);
    @if shape.votes then
                sync_warp();
    @end
            if (thread_index() == 0)
                s->next = found;
        }
        sync_block();
        const i64 first = s->next, place = ${self}_place(bounds, first);
        i64 start = 0, count = 0, rest = 0;
        if (place >= window * width && place < (window + 1) * width) {
            ${self}_mark(s, bounds, first, (window + 1) * width);
            if (!s->disordered) {
                start = $offset(bounds, first);
                count = (s->last_end - start <= $TILE ? s->last_end : s->last_begin) - start;
                rest = s->last_end - start - count;
            }
        }
        if (thread_index() == 0)
            roots[window] = plain_bucket(start + count, rest > $TILE ? rest : 0);

        // The last segment has a tile to itself if it did not fit beside the others.
        ROLLED for (;;) {
            if (count)
                $sort(&s->sort, arrays, (int)numbered, 0, start, (int)count);
            sync_block();
            if (rest == 0 || rest > $TILE)
                break;
            start += count, count = rest, rest = 0;
            ${notes}_fill(${sort}_open(&s->sort), (u32)count);
            sync_block();
        }
    }
@end, shape.wishes("finish", self.name .. "_shared"))
@-- Host logic that leaves `roots` records in `buckets`. It takes the arguments of thread/segment_bounds.
@function self.host(cuts)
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
    i64 windows_each = div_up(roots, least(processors() * ${8 * shape.resident}, ${shape.tuning.max_blocks}));
    buffer counts = scratch((levels + 1) * ${level.bytes.counts}), buckets = scratch(most_roots * ${level.bytes.bucket});
    launch($main, div_up(roots, windows_each), ${ends.moving("source", "result")}, $cuts, counts, buckets, roots, windows_each,
           width, levels, numbered${check and check.arguments .. ", div_up(segment_count, roots) * windows_each" or ""});
@end
