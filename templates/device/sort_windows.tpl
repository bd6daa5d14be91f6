@-- Sorts the segments that fit a tile, many to a block, and leaves a record of each longer one. A block takes those that
@-- begin in its window. Four segments count as an item there, so that no window has too many empty ones.
@local BLOCK, TILE, rows = shape.BLOCK, shape.TILE, segments == "rows"
@local sort = use("block/sort_tile", { order = order, shape = shape, arrays = arrays, segmented = true })
@local notes, scan = use("block/notes", { shape = shape }), use("block/sum", { shape = shape })
@local offset = use("thread/segment_bounds", { segments = segments })
@local bounds = offset.bundle
typedef struct {
    ${sort}_shared sort;
    ${scan}_shared scan;
    i64 last_begin, last_end, next; // the window's last segment, and the number of the one after
    u32 disordered;
} ${self}_shared;

// Where a segment begins among the windows.
DEVICE i64 ${self}_place($bounds bounds, i64 segment)
{
    return segment < bounds.segments ? $offset(bounds, segment)${rows and "" or " + segment / 4"} : (i64)1 << 62;
}

// The first segment at or after a place.
DEVICE i64 ${self}_search(SHARED ${self}_shared *s, $bounds bounds, i64 place)
{
@if rows then
        (void)s;
        return div_up(place, bounds.row_items);
@else
        i64 low = 0, high = place ? bounds.segments : 0;
        while (low < high) {
            const i64 step = div_up(high - low, ${BLOCK + 1}), probe = low + (fresh_thread_index() + 1) * step - 1;
            ${scan}_post_for_total(&s->scan, probe < high && ${self}_place(bounds, probe) < place);
            sync_block();
            const u32 below = ${scan}_total(&s->scan);
            low += below * step;
            high = below < $BLOCK ? least(high, low + step - 1) : high;
            sync_block();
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
                ${notes}_mark(notes, (int)(begin - base), (int)(end - base), (begin - base) << 16 | (end - begin));
            if (${self}_place(bounds, segment + 1) >= limit)
                s->last_begin = begin, s->last_end = end, s->next = segment + 1;
        }
    }
    sync_block();
}
@local list = { arrays, bounds, level.counts, "bucket *roots", "i64 windows", "i64 each", "i64 width", "i64 levels", "i64 numbered" }
@self.kernel = kernel("windows", BLOCK, list, function()
    const sort_counts none = {0, 0, 0, 0};
    ROLLED for (int k = thread_index(); block_index() == 0 && k <= levels; k += $BLOCK)
        counts[k] = none;
    ${sort}_begin(&s->sort);
    if (thread_index() == 0)
        s->next = -1;
    sync_block();
    // A block's windows follow each other, so that it searches only once.
    ROLLED for (u32 window = (u32)(block_index() * each); window < least((block_index() + 1) * each, windows); window++) {
        i64 first = s->next;
        if (first < 0 || ${self}_place(bounds, first) < window * width)
            first = ${self}_search(s, bounds, window * width);
        const i64 place = ${self}_place(bounds, first);
        i64 start = 0, count = 0, rest = 0;
        sync_block();
        if (thread_index() == 0)
            s->next = first;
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
            ${notes}_fill(${sort}_open(&s->sort), count);
            sync_block();
        }
    }
@end, shape.wishes("finish", self.name .. "_shared"))
