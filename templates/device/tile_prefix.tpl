@-- Gives each tile the combination of all tiles before it, in a fixed order, so that floats repeat.
@-- A kernel takes `link`, opens with `claim`, and gives the tile's total to _post and then to the piece itself. Where
@-- blocks cannot wait for each other (`self.two_passes`), another kernel first hands each total to _keep.
@-- The items begin at `origin`, if not at 0. With `least_tiles`, so many blocks run, and tile 0 does so without items.
@-- A `shortcut` in the host logic comes after the memory is taken, so that sizes do not depend on it.
@-- Tiles that are loaded in `bulk` gain nothing from a prefetch.
@local T, BLOCK, TILE = op.T, tuning.block, tuning.block * tuning.items
@local words = use("thread/words", { T = T })
@self.two_passes = not target.progress
@local origin, least_tiles = parameters.origin and parameters.origin .. " + " or "", parameters.least_tiles
@-- Where it `aligns`, the first tile is cut short so that the others begin a cache line of the narrowest input.
@local LINE, narrowest = math.min(128, TILE & -TILE), nil
@for _, one in ipairs(parameters.aligns and target.progress and LINE >= 16 and inputs.stored or {}) do
@    local size = one.type.size
@    if one.kind == "array" and size == one.type.align and size < (narrowest and narrowest.type.size or LINE) then narrowest = one end
@end
@local TILES = ("div_up(n%s, %d)"):format(narrowest and " + " .. LINE // narrowest.type.size - 1 or "", TILE)
@TILES = least_tiles and ("most(%s, %s)"):format(TILES, least_tiles) or TILES
@local prefetch = target.prefetch and target.progress and not parameters.bulk and use("block/prefetch", { inputs = inputs, TILE = TILE })
@-- Declares the block's `tile`, which has `held` items from item `begin` on. A block without any does what `idle` writes.
@function self.claim(shared, idle)
    @if prefetch then
        @local TILE_BYTES = TILE * (parameters.item_bytes or T.size)
        // Some block takes this tile soon, most likely this one once it has its ticket.
        if (link.tiles > ${tuning.prefetch_above // TILE_BYTES})
            $prefetch(inputs, ${origin .. "(link.launched + block_index())"} * $TILE, ${origin}n);
    @end
    @if narrowest then
        const int skew = (int)((size_t)(${origin}inputs.$narrowest) % $LINE / ${narrowest.type.size});
        const i64 tile = ${self}_claim($shared, link, n + skew), passed = tile > 0 ? tile * $TILE - skew : 0;
    @else
        const i64 tile = ${self}_claim($shared, link, n), passed = tile * $TILE;
    @end
    if (${least_tiles and "tile > 0 && " or ""}passed >= n) {
        @if idle then idle() end
        return;
    }
    const i64 begin = ${origin}passed;
    const int held = (int)least(${narrowest and ("tile > 0 ? %d : %d - skew"):format(TILE, TILE) or TILE}, n - passed);
@end
@-- Gives each tile a block, in as many launches as that takes. The `link` bundle's fields are host variables too.
@local function pass(main, list)
    for (i64 launched = 0; launched < tiles; launched += ${tuning.max_blocks})
        launch($main, least(tiles - launched, ${tuning.max_blocks}), $list, ${arguments(self.link)});
@end
@if target.progress then
    @-- Words that share a cache line slow each other down, so they are spread as far as a 256th of the input allows.
    @local item_bytes = 0
    @for _, type in ipairs(#inputs.types > 0 and inputs.types or { T }) do item_bytes = item_bytes + type.size end
    @local PITCH = math.max(words.count, math.min(tuning.pitch, TILE * item_bytes // 2048))
    @local PLACES = math.max(1, math.min(tuning.state_words, (item_bytes << 24) // 2048) // PITCH)
    @local board = use("device/board", { T = T, tuning = tuning, PLACES = PLACES, PITCH = PITCH })
    @local reduce, WINDOW = use("block/reduce", { op = op, BLOCK = BLOCK, to_all = true }), math.min(tuning.window, BLOCK)
    @self.link = bundle("link", { "u64 *state", "u64 *words", "i64 tiles", "i64 launched" })
    typedef struct {
        ${reduce}_shared reduce;
        u64 ticket;
    } ${self}_shared;

    @local AHEAD = target.prefetch and tuning.places_ahead
    @if AHEAD then
        @need("prefetch")
        // A long input has pushed the places out of the cache, and all later tiles would wait for a post to fetch one.
        DEVICE void ${self}_warm(const ${self.link} link, i64 tile)
        {
            if (tile < link.tiles)
                prefetch_range(link.words + tile * $PITCH, link.words + least(tile * $PITCH + ${PITCH % 2 == 0 and PITCH or PITCH + 3}, link.tiles * $PITCH));
        }

    @end
    // Tiles go out in the order in which blocks ask, so every earlier tile has a block that is running.
    DEVICE i64 ${self}_claim(SHARED ${self}_shared *s, const ${self.link} link, i64 n)
    {
        if (link.tiles == 1)
            return 0;
        if (thread_index() == 0) {
    @if AHEAD then
                if (link.tiles > $AHEAD) {
                    const i64 block = link.launched + block_index();
                    ${self}_warm(link, block + $AHEAD);
                    if (block < $AHEAD)
                        ${self}_warm(link, block);
                }
    @end
            const u64 ticket = s->ticket = ${board}_draw(link.state, 1);
            if ((u32)ticket == link.tiles - 1)
                ${board}_close(link.state, ticket, link.words == link.state + ${board.FIRST} ? div_up(n, $TILE) : 0);
        }
        sync_block();
        return (u32)s->ticket;
    }

    @local WIDE = math.min(2 * WINDOW, BLOCK)
    // Tiles form groups. The last of a group posts the combination of everything up to its end, and the others their
    // own total, so a tile reads all that it needs at once. Each group waits for the one before, so few tiles go in
    // large groups; among many, less polling counts for more.
    DEVICE int ${self}_group(const ${self.link} link) { return link.tiles <= ${2 * WIDE} ? $WIDE : $WINDOW; }
    DEVICE int ${self}_place(const ${self.link} link, i64 tile) { return link.tiles <= ${2 * WIDE} ? (u32)tile % $WIDE : (u32)tile % $WINDOW; }

    DEVICE void ${self}_post(SHARED ${self}_shared *s, const ${self.link} link, i64 tile, $T total)
    {
        if (link.tiles > 1 && thread_index() == 0 && (${self}_place(link, tile) < ${self}_group(link) - 1 || tile == 0))
            ${board}_post(link.words, tile, s->ticket, total);
    }

    // Tile 0 gets `total` back.
    DEVICE $T $self(SHARED ${self}_shared *s, const ${self.link} link, i64 tile, $T total)
    {
        if (tile == 0)
            return total;
        const u64 ticket = s->ticket;
        const int group = ${self}_group(link), place = ${self}_place(link, tile), count = place + (tile >= group);
        $T before = total;
        if (thread_index() < count)
            before = ${board}_await(link.words, tile - count + thread_index(), ticket);
        before = $reduce(&s->reduce, before, count);
        if (thread_index() == 0 && place == group - 1)
            ${board}_post(link.words, tile, ticket, $op(before, total));
        return before;
    }
    @function self.host(main, list, _, shortcut)
        i64 tiles = $TILES, bytes = tiles * ${8 * PITCH};
        require(tiles < ${1 << 32}, "the input has too many tiles; use a larger block or more items");
        buffer state = ${board.state}, words = at(state, ${8 * board.FIRST});
        if (tiles > $PLACES)
            words = scratch(bytes);
        @if shortcut then shortcut() end
        if (tiles > $PLACES)
            clear(words, bytes);
        @pass(main, list)
    @end
@else
    @local scan, GROUP = use("block/scan", { op = op, BLOCK = BLOCK }), math.max(BLOCK, 2 * tuning.window)
    @self.link = bundle("link", { T.name .. " *tile_totals", T.name .. " *groups", "i64 launched" })
    typedef struct {
        int unused;
    } ${self}_shared;

    DEVICE i64 ${self}_claim(SHARED ${self}_shared *s, const ${self.link} link, i64 n)
    {
        (void)s, (void)n;
        return link.launched + block_index();
    }

    DEVICE void ${self}_keep(const ${self.link} link, i64 tile, $T total)
    {
        if (thread_index() == 0)
            link.tile_totals[tile] = total;
    }

    DEVICE void ${self}_post(SHARED ${self}_shared *s, const ${self.link} link, i64 tile, $T total)
    {
        (void)s, (void)link, (void)tile, (void)total;
    }

    // Tile 0 gets `total` back.
    DEVICE $T $self(SHARED ${self}_shared *s, const ${self.link} link, i64 tile, $T total)
    {
        (void)s;
        if (tile > $GROUP)
            return $op(link.groups[(tile - 1) / $GROUP - 1], link.tile_totals[tile - 1]);
        return tile ? link.tile_totals[tile - 1] : total;
    }
    @local spine_list = { length, T.name .. " *totals", T.name .. " *sums", "i64 covered", "i64 group" }
    @local spine = kernel("spine", BLOCK, spine_list, function()
        // Scans a group of totals in place, a run of them to each thread, and keeps their sum. Each covers so many items.
        BLOCK_SHARED ${scan}_shared s;
        const i64 first = block_index() * group, count = least(group, div_up(n, covered) - first);
        const i64 each = div_up(group, $BLOCK), begin = first + thread_index() * each;
        const i64 end = least(begin + each, first + count);
        $words sum = {{0}};
        for (i64 k = begin; k < end; k++)
            totals[k] = sum.value = k == begin ? totals[k] : $op(sum.value, totals[k]);
        $T before;
        const $T all = $scan(&s, sum.value, (int)div_up(most(1, count), each), &before);
        for (i64 k = begin; k < end && begin > first; k++)
            totals[k] = $op(before, totals[k]);
        if (thread_index() == 0)
            sums[block_index()] = all;
    @end)
    @function self.host(main, list, first_pass, shortcut)
        i64 tiles = $TILES, group_count = div_up(tiles, $GROUP);
        buffer tile_totals = scratch(tiles * ${T.size}), groups = scratch((group_count + 1) * ${T.size});
        @if shortcut then shortcut() end
        if (tiles > 1) {
            @pass(first_pass, list)
            launch($spine, group_count, ${arguments(length)}, tile_totals, groups, $TILE, $GROUP);
        }
        if (group_count > 1)
            launch($spine, 1, ${arguments(length)}, groups, at(groups, group_count * ${T.size}), ${TILE * GROUP}, group_count);
        @pass(main, list)
    @end
@end
