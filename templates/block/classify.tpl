@-- Gives a striped tile's keys their digits in a group of device/sort_level. Under a comparator, keys are searched with
@-- their positions. Otherwise each splitter is a threshold for this tile's ordinals, and the few whose positions lie inside
@-- the tile are then compared with every key.
@local K, O, BLOCK, scale, CELLS = order.T, order.O, shape.BLOCK, level.scale, level.CELLS
@local stripes = use("block/stripes", { shape = shape })
@local word = not scale and use("thread/sort_word", { order = order, shape = shape, tagged = true, segmented = false })
@local ITEMS, BATCH, S = shape.ITEMS, BLOCK == 1 and 64 or scale and O.size == 4 and 9 or 6, word or O
@local OWN = BLOCK > 1 and ITEMS or "count"
@need("bits") need("counters")
typedef struct {
    $S splitter[${shape.DIGITS + 16}];
@if scale then
        $O inner_ordinal[${shape.DIGITS}];
        int inner_position[${shape.DIGITS}];
        u32 inner, floor; // splitters inside the tile, and those that all its keys have reached
        union {
            u8 first[${CELLS * shape.DIGITS}];
            u32 four[${CELLS * shape.DIGITS // 4}];
        } cell;
@end
} ${self}_shared;

// Put a barrier between the piece and this, and between this and `_load`.
DEVICE void ${self}_clear(SHARED ${self}_shared *s)
{
@if scale then
        if (fresh_thread_index() == 0)
            s->inner = s->floor = 0;
@else
        (void)s;
@end
}

// A search of all splitters goes down a tree that is stored level by level, which spares it most bank conflicts.
DEVICE int ${self}_leaves(sort_group group)
{
    return group.span && !group.has_cells ? 2 << highest_bit((u32)group.span) : 0;
}

// Brings the splitters near, for a tile at `position`. Put a barrier after it.
DEVICE void ${self}_load(SHARED ${self}_shared *s, sort_group group, i64 position, GLOBAL const sort_splitter *splitters,
                         GLOBAL const u32 *cells)
{
    const int leaves = ${self}_leaves(group), end = leaves ? leaves : group.span ? group.digits + group.span : 0;
    ROLLED for (int rank = fresh_thread_index() + 1; rank < end; rank += $BLOCK) {
        const sort_splitter one = splitters[group.first_child + (rank < group.digits ? rank : group.digits - 1) - 1];
        const int at = (int)least(most(one.position - position, 0), ${shape.TILE});
@if scale then
            $O splitter = rank < group.digits ? one.ordinal : ~($O)0;
            if (rank < group.digits && at == 0) {
                if (splitter == 0)
                    max_shared(&s->floor, (u32)rank);
                splitter -= splitter > 0;
            } else if (rank < group.digits && at < ${shape.TILE}) {
                const u32 index = add_shared(&s->inner, 1);
                s->inner_ordinal[index] = splitter, s->inner_position[index] = at;
            }
@else
            const $word splitter = ${word}_of(one.ordinal, at, 0);
@end
        s->splitter[leaves ? (leaves + rank) >> (highest_bit((u32)(rank & -rank)) + 1) : rank - 1] = splitter;
    }
@if scale then
        ROLLED for (int at = fresh_thread_index(); group.has_cells && at < ${CELLS // 4} * group.digits; at += $BLOCK)
            s->cell.four[at] = cells[${CELLS // 4} * (i64)group.first_child + at];
@else
        (void)cells;
@end
}

@local function in_batch(body)
    ${shape.loop} for (int k = batch; k < end; k++)
        @body()
@end
// Counts the splitters that each key has reached. A digit stands for a splitter's offset in bytes meanwhile.
DEVICE void ${self}_search_splitters(SHARED ${self}_shared *s, sort_group group, $K *key, u32 *digit, int count)
{
    const u32 leaves = (u32)${self}_leaves(group), SIZE = sizeof($S);
@if order.compares then
        // The comparator never sees padding.
        @stripes.fill("key", "s->splitter[1].key")
@end
    if (${stripes}_row() * (${stripes.LANES} * $ITEMS) >= count)
        return;
    // A few keys at a time, for their ordinals to fit in registers.
    ${shape.loop} for (int batch = 0; batch < $OWN; batch += $BATCH) {
        const int first = ${stripes}_first(), end = batch + $BATCH < $OWN ? batch + $BATCH : $OWN;
        @in_batch(function()
            digit[k] = ${scale and "leaves ? SIZE : digit[k] * SIZE" or "SIZE"};
        @end)
        ROLLED for (u32 choices = leaves ? leaves : (u32)group.span + 1; choices > 1; choices -= choices / 2) {
            const u32 growth = leaves ? 2 : 1, leap = leaves ? SIZE : choices / 2 * SIZE;
            SHARED const char *middle = (SHARED const char *)s->splitter + leap - SIZE;
            ${shape.loop} for (int k = batch; k < end; k++) {
                const $S splitter = *(SHARED const $S *)(middle + digit[k]);
@if scale then
                    digit[k] = digit[k] * growth + ($order(key[k]) > splitter ? leap : 0);
@else
                    digit[k] = digit[k] * growth + (${word}_precedes(${word.of("key[k]", "first + k * " .. stripes.LANES, "0")}, splitter) ? 0 : leap);
@end
            }
        }
@if scale then
            const u32 floor = s->floor;
            @in_batch(function()
                digit[k] = digit[k] / SIZE - leaves > floor ? digit[k] / SIZE - leaves : floor;
            @end)
            ROLLED for (u32 index = 0; index < s->inner; index++) {
                const $O ordinal = s->inner_ordinal[index];
                const int from = s->inner_position[index] - first;
                @in_batch(function()
                    digit[k] += ($order(key[k]) == ordinal) & (k * ${stripes.LANES} >= from);
                @end)
            }
@else
            // The last splitter fills up the tree.
            @in_batch(function()
                digit[k] = digit[k] / SIZE - leaves < (u32)group.digits - 1 ? digit[k] / SIZE - leaves : (u32)group.digits - 1;
            @end)
@end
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
