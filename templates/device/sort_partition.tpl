@-- Sorts each tile of a level by digit, and stores it with its column of the table. Tiles need nothing from each other.
@local K, V, BLOCK, TILE = order.T, shape.V, shape.BLOCK, shape.TILE
@local stripes, notes = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape })
@local classify = use("block/classify", { order = order, shape = shape, level = level })
@local rank, runs = use("block/rank", { shape = shape, guesses = shape.guesses }), use("block/runs", { shape = shape })
@local function gather(T) return use("block/load_stripes", { T = T, shape = shape }) end
@local tickets = use("block/tickets")
@local keys, values = gather(K), V and gather(V)
typedef struct {
    union {
        ${notes}_shared note;
        struct {
            $K key[$TILE];
@if V then
                $V value[$TILE];
@end
        } items;
    } tile;
    ${classify}_shared classify;
    ${rank}_shared rank;
    ${runs}_shared runs;
    ${tickets}_shared tickets;
    i64 start, column; // registers are too scarce to hold these meanwhile
    u32 pitch;
    u32 heads[${notes.WORDS}];
} ${self}_shared;

@-- With few digits, too many lanes collide for a guess to be checked.
@local loose = shape.guesses and ("group.digits > %d"):format(shape.DIGITS // 6) or shape.stable and 0 or 1
@local list = concat({ arrays, level.counts }, level.earlier, level.records(true), { "u16 *table", "i64 whole", "i64 numbered", counted })
@self.kernel = kernel("partition", BLOCK, list, function()
    // Without optimization, Clang would make an initializer of shared addresses a global constant, which ptxas refuses.
    $notes notes;
    notes.heads = s->heads, notes.note = &s->tile.note;
    ${classify}_clear(&s->classify);
    (void)numbered;
    @if counted.any then
        whole = ${counted.cut("whole")};
    @end
    ROLLED for (int slot = ${tickets}_open(&s->tickets, counts->slots); slot >= 0; slot = ${tickets}_next(&s->tickets)) {
        const u32 drawn = ${tickets}_draw(&s->tickets, &counts->tickets);
        // The whole input needs no tasks.
        sort_tile_task task = {plain_bucket((i64)slot * $TILE, 0), 0, (int)least(whole - (i64)slot * $TILE, $TILE), 0, (u32)slot};
        if (!whole)
            task = tasks[slot];
        const int count = task.count, scattered = ${runs}_scattered(task.from);
        if (count == 0) {
            sync_block();
            ${tickets}_keep(&s->tickets, drawn);
            sync_block();
            continue;
        }
        const sort_group group = groups[task.group];
        ${rank}_clear(&s->rank);
        $runs(&s->runs, notes, earlier_table, task.from, task.skip, count, 0);

        @stripes.declare(K, "key")
        @stripes.declare(types.u32, "digit")
        $keys(key, arrays.from_keys, notes, scattered, task.from.start, count);
        const i64 position = (i64)task.tile * $TILE;
        if (fresh_thread_index() == 0)
            s->start = group.start + position, s->column = (i64)group.table * 16 + task.tile, s->pitch = group.tiles;
        ${classify}_load(&s->classify, group, position, splitters, cells);
        if (!scattered || group.span || group.has_cells)
            sync_block();
        ${tickets}_keep(&s->tickets, drawn);
        $classify(&s->classify, group, key, digit, count);
        ${rank}_count(&s->rank, digit, count, $loose);
    @if V then
            @stripes.declare(V, "value")
        @if shape.numbers then
                @stripes.each(function()
                    value[k] = ($V)(position + first + step);
                @end)
        @end
            $values(value, arrays.from_values, notes, scattered, task.from.start, ${shape.numbers and "numbered ? 0 : " or ""}count);
    @end
        $rank(&s->rank, digit, count, group.digits);
        ${classify}_clear(&s->classify);

        @stripes.each(function(exists)
            if ($exists) {
                s->tile.items.key[digit[k]] = ${stripes.held(K, "key[k]")};
            @if V then
                    s->tile.items.value[digit[k]] = ${stripes.held(V, "value[k]")};
            @end
            }
        @end)
        GLOBAL u16 *column = table + s->column;
        ROLLED for (int d = fresh_thread_index(); d <= group.digits; d += $BLOCK)
            column[(u64)(u32)d * s->pitch] = (u16)(d < group.digits ? ${rank}_start(&s->rank, d) : (u32)count);
        sync_block();
        const i64 start = s->start;
        @stripes.each_aligned("start", function(exists)
            const $K sorted = s->tile.items.key[at];
            if ($exists)
                (arrays.to_keys + start + first)[step] = ${stripes.held(K, "sorted")};
            @if V then
                const $V moved = s->tile.items.value[at];
                if ($exists)
                    (arrays.to_values + start + first)[step] = ${stripes.held(V, "moved")};
            @end
        @end)
        sync_block();
    }
@end, shape.wishes("partition", self.name .. "_shared"))
