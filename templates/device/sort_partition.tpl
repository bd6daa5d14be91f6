@-- Sorts each tile of a level by digit, and stores it with its column of the table. Tiles need nothing from each other.
@local K, V, BLOCK, TILE = order.T, shape.V, shape.BLOCK, shape.TILE
@local stripes, notes = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape })
@local word = use("thread/sort_word", { order = order, shape = shape, tagged = true, segmented = false })
@local rank, runs, scale = use("block/rank", { shape = shape, stable = shape.stable, unrolled = shape.stable }), use("block/runs", { shape = shape }), level.scale
@local function gather(T) return use("block/load_stripes", { T = T, shape = shape, together = false }) end
@local keys, values = gather(K), V and gather(V)
typedef struct {
    union {
        i64 note[$TILE];
        struct {
            $K key[$TILE];
@if V then
                $V value[$TILE];
@end
        } items;
    } tile;
    $word splitter[${shape.DIGITS}];
    ${rank}_shared rank;
    ${runs}_shared runs;
    u32 heads[${notes.WORDS}];
    u8 cell[${scale and level.CELLS * shape.DIGITS or 1}];
} ${self}_shared;

// Brings a group's splitters near, with their positions counted from the tile's.
DEVICE void ${self}_load_splitters(SHARED ${self}_shared *s, sort_group group, i64 position, GLOBAL const sort_splitter *splitters,
                                   GLOBAL const u8 *cells)
{
    ROLLED for (int d = fresh_thread_index(); d < group.digits - 1; d += $BLOCK) {
        const sort_splitter one = splitters[group.first_child + d];
        s->splitter[d] = ${word}_of(one.ordinal, (int)least(most(one.position - position, 0), $TILE), 0);
    }
@if scale then
        ${BLOCK > 1 and "UNROLLED_BY_4 " or ""}for (int cell = fresh_thread_index(); cell < ${level.CELLS} * group.digits; cell += $BLOCK)
            s->cell[cell] = cells[${level.CELLS} * (i64)group.first_child + cell];
@else
        (void)cells;
@end
}

// Counts the splitters that each key has reached, among `span` from its digit on.
DEVICE void ${self}_search_splitters(SHARED ${self}_shared *s, int span, const $K *key, u32 *digit, int count)
{
    ROLLED for (int choices = span + 1; choices > 1; choices -= choices / 2) {
        const u32 leap = (u32)choices / 2;
        SHARED const $word *middle = s->splitter + leap - 1;
        @stripes.each(function(exists)
            const $word splitter = middle[digit[k]];
            if (${order.compares and exists .. " && " or ""}!${word}_precedes(${word.of("key[k]", "first + step", "0")}, splitter))
                digit[k] += leap;
        @end)
    }
}
@local list = concat({ arrays, level.counts }, level.earlier, level.records(true), { "u16 *table", "i64 numbered" })
@self.kernel = kernel("partition", BLOCK, list, function()
    // Without optimization, Clang would make an initializer of shared addresses a global constant, which ptxas refuses.
    $notes notes;
    notes.heads = s->heads, notes.note = s->tile.note;
    const i64 slots = counts->slots;
    (void)numbered;
    ROLLED for (i64 slot = block_index(); slot < slots; slot += block_count()) {
        const int count = tasks[slot].count;
        if (count == 0)
            continue;
        const sort_tile_task task = tasks[slot];
        const sort_group group = groups[task.group];
        const i64 position = (i64)task.tile * $TILE;
        if (group.span)
            ${self}_load_splitters(s, group, position, splitters, cells);
        $runs(&s->runs, notes, earlier_table, task.from, task.skip, count, 0);

        @stripes.declare(K, "key")
        @stripes.declare(types.u32, "digit")
        $keys(key, arrays.from_keys, notes, count);
        @stripes.each(function()
            digit[k] = ${scale and ("(u32)%s_cell(group.scale, key[k])"):format(scale.name) or "0"};
        @end)
        if (group.span) {
        @if scale then
                @stripes.each(function()
                    digit[k] = s->cell[digit[k]];
                @end)
        @end
            ${self}_search_splitters(s, group.span, key, digit, count);
        }
        const int bits = 32 - leading_zeros_u32((u32)group.digits - 1);
        ${rank}_count(&s->rank, digit, count, bits);
    @if V then
            @stripes.declare(V, "value")
        @if shape.numbers then
                @stripes.each(function()
                    value[k] = ($V)(position + first + step);
                @end)
        @end
            $values(value, arrays.from_values, notes, ${shape.numbers and "numbered ? 0 : " or ""}count);
    @end
        $rank(&s->rank, digit, count, bits);

        @stripes.each(function()
            s->tile.items.key[digit[k]] = ${stripes.held(K, "key")};
            @if V then
                s->tile.items.value[digit[k]] = ${stripes.held(V, "value")};
            @end
        @end)
        GLOBAL u16 *column = table + (i64)group.table * 16 + task.tile;
        ROLLED for (int d = fresh_thread_index(); d <= group.digits; d += $BLOCK)
            column[(u64)(u32)d * group.tiles] = (u16)(d < group.digits ? s->rank.counter[d] : (u32)count);
        sync_block();
        const i64 start = group.start + position;
        @stripes.each(function(exists)
            key[k] = (s->tile.items.key + first)[step];
            if ($exists)
                (arrays.to_keys + start + first)[step] = ${stripes.held(K, "key")};
            @if V then
                value[k] = (s->tile.items.value + first)[step];
                if ($exists)
                    (arrays.to_values + start + first)[step] = ${stripes.held(V, "value")};
            @end
        @end)
        sync_block();
    }
@end, shape.wishes("partition", self.name .. "_shared"))
