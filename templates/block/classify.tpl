@-- Gives a striped tile's keys their digits in a group of device/sort_level.
@local K, BLOCK, scale, CELLS = order.T, shape.BLOCK, level.scale, level.CELLS
@local stripes = use("block/stripes", { shape = shape })
@local word = use("thread/sort_word", { order = order, shape = shape, tagged = true, segmented = false })
@local ITEMS, BATCH = shape.ITEMS, BLOCK > 1 and 6 or 64
@local OWN = BLOCK > 1 and ITEMS or "count"
@need("bits")
typedef struct {
    $word splitter[${shape.DIGITS + 16}];
    union {
        u8 first[${scale and CELLS * shape.DIGITS or 4}];
        u32 four[${scale and CELLS * shape.DIGITS // 4 or 1}];
    } cell;
} ${self}_shared;

// A search of all splitters goes down a tree that is stored level by level, which spares it most bank conflicts.
DEVICE int ${self}_leaves(sort_group group)
{
    return group.span && !group.has_cells ? 2 << highest_bit((u32)group.span) : 0;
}

// Brings the splitters near, with their positions counted from the tile's. Put a barrier after it.
DEVICE void ${self}_load(SHARED ${self}_shared *s, sort_group group, i64 position, GLOBAL const sort_splitter *splitters,
                         GLOBAL const u32 *cells)
{
    const int leaves = ${self}_leaves(group), end = leaves ? leaves : group.span ? group.digits + group.span : 0;
    ROLLED for (int rank = fresh_thread_index() + 1; rank < end; rank += $BLOCK) {
        const sort_splitter one = splitters[group.first_child + (rank < group.digits ? rank : group.digits - 1) - 1];
        s->splitter[leaves ? (leaves + rank) >> (highest_bit((u32)(rank & -rank)) + 1) : rank - 1] =
            ${word}_of(one.ordinal, (int)least(most(one.position - position, 0), ${shape.TILE}), 0);
    }
@if scale then
        ROLLED for (int at = fresh_thread_index(); group.has_cells && at < ${CELLS // 4} * group.digits; at += $BLOCK)
            s->cell.four[at] = cells[${CELLS // 4} * (i64)group.first_child + at];
@else
        (void)cells;
@end
}

// Counts the splitters that each key has reached. A digit stands for a splitter's offset in bytes meanwhile.
DEVICE void ${self}_search_splitters(SHARED ${self}_shared *s, sort_group group, $K *key, u32 *digit, int count)
{
    const u32 leaves = (u32)${self}_leaves(group), SIZE = sizeof($word);
@if order.compares then
        // The comparator never sees padding.
        @stripes.fill("key", "s->splitter[1].key")
@end
    if (${stripes}_row() * (${stripes.LANES} * $ITEMS) >= count)
        return;
    // A few keys at a time, for their words to fit in registers.
    ${shape.loop} for (int batch = 0; batch < $OWN; batch += $BATCH) {
        const int first = ${stripes}_first(), end = batch + $BATCH < $OWN ? batch + $BATCH : $OWN;
        ${shape.loop} for (int k = batch; k < end; k++)
            digit[k] = ${scale and "leaves ? SIZE : digit[k] * SIZE" or "SIZE"};
        ROLLED for (u32 choices = leaves ? leaves : (u32)group.span + 1; choices > 1; choices -= choices / 2) {
            const u32 growth = leaves ? 2 : 1, leap = leaves ? SIZE : choices / 2 * SIZE;
            SHARED const char *middle = (SHARED const char *)s->splitter + leap - SIZE;
            ${shape.loop} for (int k = batch; k < end; k++) {
                const $word splitter = *(SHARED const $word *)(middle + digit[k]);
                digit[k] = digit[k] * growth + (${word}_precedes(${word.of("key[k]", "first + k * " .. stripes.LANES, "0")}, splitter) ? 0 : leap);
            }
        }
        // The last splitter fills up the tree, or the last span.
        ${shape.loop} for (int k = batch; k < end; k++) {
            digit[k] = digit[k] / SIZE - leaves;
            digit[k] = digit[k] < (u32)group.digits - 1 ? digit[k] : (u32)group.digits - 1;
        }
    }
}

DEVICE void $self(SHARED ${self}_shared *s, sort_group group, $K *key, u32 *digit, int count)
{
    @stripes.each(function()
        digit[k] = ${scale and ("(u32)%s_cell(group.scale, key[k])"):format(scale.name) or "0"};
    @end)
@if scale then
        if (group.has_cells) {
            @stripes.each(function()
                digit[k] = s->cell.first[digit[k]];
            @end)
        }
@end
    if (group.span)
        ${self}_search_splitters(s, group, key, digit, count);
}
