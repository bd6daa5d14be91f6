@-- Gives each tile the combination of all tiles before it, in a fixed order, so that floats repeat.
@-- A kernel takes `link`, calls _claim for its tile and then the piece itself with the tile's total. Where blocks
@-- cannot wait for each other (`self.two_passes`), another kernel first hands each total to _keep.
@local T, BLOCK, TILE = op.T, tuning.block, tuning.block * tuning.items
@local words = use("thread/words", { T = T })
@self.two_passes = not target.progress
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

    // Tiles go out in the order in which blocks ask, so every earlier tile has a block that is running.
    DEVICE i64 ${self}_claim(SHARED ${self}_shared *s, const ${self.link} link, i64 n)
    {
        if (link.tiles == 1)
            return 0;
        if (thread_index() == 0) {
            const u64 ticket = s->ticket = ${board}_draw(link.state);
            if ((u32)ticket == link.tiles - 1)
                ${board}_close(link.state, ticket, link.words == link.state + ${board.FIRST} ? div_up(n, $TILE) : 0);
        }
        sync_block();
        return (u32)s->ticket;
    }

    @local WIDE = math.min(2 * WINDOW, BLOCK)
    // Tiles form groups. The last of a group posts the combination of everything up to its end, and the others their
    // own total, so a tile reads all that it needs at once. Tile 0 gets `total` back.
    DEVICE $T $self(SHARED ${self}_shared *s, const ${self.link} link, i64 tile, $T total)
    {
        if (link.tiles == 1)
            return total;
        const u64 ticket = s->ticket;
        // Each group waits for the one before, so few tiles go in large groups; among many, less polling counts for more.
        const int few = link.tiles <= ${2 * WIDE}, group = few ? $WIDE : $WINDOW;
        const int place = few ? (u32)tile % $WIDE : (u32)tile % $WINDOW, count = place + (tile >= group);
        if (thread_index() == 0 && (place < group - 1 || tile == 0))
            ${board}_post(link.words, tile, ticket, total);
        if (tile == 0)
            return total;
        $T before = total;
        if (thread_index() < count)
            before = ${board}_await(link.words, tile - count + thread_index(), ticket);
        before = $reduce(&s->reduce, before, count);
        if (thread_index() == 0 && place == group - 1)
            ${board}_post(link.words, tile, ticket, $op(before, total));
        return before;
    }
    @function self.host(main, list)
        i64 tiles = div_up(n, $TILE), bytes = tiles * ${8 * PITCH};
        require(tiles < ${1 << 32}, "the input has too many tiles; use a larger block or more items");
        buffer state = ${board.state}, words = at(state, ${8 * board.FIRST});
        if (tiles > 1 && tiles > $PLACES) {
            words = scratch(bytes);
            clear(words, bytes);
        }
        @pass(main, list)
    @end
@else
    @local scan, GROUP = use("block/scan", { op = op, BLOCK = BLOCK }), math.max(BLOCK, 2 * tuning.window)
    @self.link = bundle("link", { T.name .. " *totals", T.name .. " *groups", "i64 launched" })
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
            link.totals[tile] = total;
    }

    // Tile 0 gets `total` back.
    DEVICE $T $self(SHARED ${self}_shared *s, const ${self.link} link, i64 tile, $T total)
    {
        (void)s;
        if (tile > $GROUP)
            return $op(link.groups[(tile - 1) / $GROUP - 1], link.totals[tile - 1]);
        return tile ? link.totals[tile - 1] : total;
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
    @function self.host(main, list, first_pass)
        i64 tiles = div_up(n, $TILE), group_count = div_up(tiles, $GROUP);
        buffer totals = scratch(tiles * ${T.size}), groups = scratch((group_count + 1) * ${T.size});
        if (tiles > 1) {
            @pass(first_pass, list)
            launch($spine, group_count, ${arguments(length)}, totals, groups, $TILE, $GROUP);
        }
        if (group_count > 1)
            launch($spine, 1, ${arguments(length)}, groups, at(groups, group_count * ${T.size}), ${TILE * GROUP}, group_count);
        @pass(main, list)
    @end
@end
