@-- Finds the segment that an item is in, for inputs of under 2^31 items. `offset` is a thread/segment_bounds, or false
@-- for one segment of all items, which may be `counted`.
@local segments, plain = offset and offset.segments, not offset and bundle("bounds", { "i64 total" })
@self.bundle = offset and offset.bundle or {
@    name = plain.name, fields = concat(plain.fields, counted.fields),
@    opening = concat({ counted.any and "total = " .. counted.cut("total") .. ";" or nil }, plain.opening),
@}
typedef struct {
    int begin, end;
} ${self}_t;

// Outside all segments, it is empty and at the item. Whatever the offsets say, all items of a span find that span.
DEVICE ${self}_t $self(${self.bundle} bounds, int item)
{
    const int total = (int)bounds.total;
@if not offset then
        const ${self}_t span = {0, total};
@elseif offset.rows then
        const int begin = item - item % (int)bounds.row_items;
        const ${self}_t span = {begin, (int)least(begin + bounds.row_items, total)};
@else
        ${self}_t span = {-1, total + 1};
        // Each round tries seven offsets at once.
        ROLLED for (int low = 0, high = (int)bounds.segments + 1; low < high;) {
            const int step = (high - low) / 8 + 1;
            ${segments.type} given[7];
            UNROLLED for (int k = 0; k < 7; k++)
                given[k] = bounds.segment_offsets[(u32)(low + (k + 1) * step < high ? low + (k + 1) * step : high) - 1];
            int below = 0;
            UNROLLED for (int k = 0; k < 7; k++) {
                const int border = given[k] > (${segments.type})total ? total : ${segments.type.signed and "given[k] < 0 ? 0 : " or ""}(int)given[k];
                const int is_below = border <= item, lower = is_below ? border : -1, upper = is_below ? total + 1 : border;
                below += is_below, span.begin = lower > span.begin ? lower : span.begin, span.end = upper < span.end ? upper : span.end;
            }
            low += below * step;
            high = low + step - 1 < high ? low + step - 1 : high;
        }
@end
    const ${self}_t none = {item, item};
    return item < total && span.begin >= 0 && span.end <= total ? span : none;
}
