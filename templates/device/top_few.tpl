@-- Top-k for k up to self.MOST, always sorted. A block finds the first k of a slice; then a block finds the first k of a
@-- segment's slices' winners, or of a short segment itself. `tuning` has the block's shape.
@local K, O, BLOCK, TILE = keys.type, order.O, tuning.block, tuning.block * tuning.items
@local runs = use("thread/key_runs", { keys = keys, input = input, order = order, RUN = tuning.items, vectors = tuning.vectors, by_row = by_row })
@local spare = target.shared_bytes - 2048 - (target.shuffles and 512 or BLOCK * (2 * O.size + 4))
@local best = use("block/best_few", { runs = runs, O = O, BLOCK = BLOCK, ROOM = math.min(tuning.pool, spare // (O.size + 4)) })
@local pool, alone = best.pool, batches and BLOCK > 1
@self.MOST = best.MOST
@if alone then
    DEVICE int ${self}_is_tiny(${slices}_segment one, i64 k) { return one.slices == 1 && (one.length + 4) * k <= ${tuning.alone}; }

    // One thread takes a whole segment, with a pass over it for each place.
    DEVICE void ${self}_alone(${runs.handle}inputs, ${winners.handle}outputs, ${slices}_segment one, int k)
    {
        const ${runs}_range range = ${runs}_of_keys(inputs, one.begin, (int)one.length);
        ${pool}_entry last = {0, 0};
        ROLLED for (int place = 0; place < k; place++) {
            ${pool}_entry next = {~0u, ~($O)0};
            for (int position = 0; position < range.count; position++) {
                const ${pool}_entry entry = {(u32)position, $order(${runs}_key(inputs, range, position))};
                if (${pool}_before(entry, next) && (place == 0 || ${pool}_before(last, entry)))
                    next = entry;
            }
            if (place < range.count)
                $winners(outputs, one.index * k + place, ${runs}_key(inputs, range, (int)next.position), next.position);
            else
                $winners(outputs, one.index * k + place, ${winners}_filler(), -1);
            last = next;
        }
    }
@end
@local list = { input, slices, winners, "i64 k", K.name .. " *kept", "i64 *origins" }
@local function take_job()
    const ${slices}_segment one = $slices(segments, n, of_slots ? ${slices}_owner(segments, job) : job);
    if (of_slots ${alone and ("? !%s_has(one, job) : batch > 1 && %s_is_tiny(one, k)"):format(slices.name, self.name) or ("&& !%s_has(one, job)"):format(slices.name)})
        continue;

    // Of equal winners, those of earlier slices come first, so their positions break ties as their indices would.
    const int again = !of_slots && one.slices > 1;
    const i64 slice = of_slots ? job - one.slot : one.slices - 1, base = again ? one.slot * k : slice * one.each;
    const int items = ${slices}_items(one, slice);
    const ${runs}_range range = again ? ${runs}_of_buffer(kept + base, (int)(slice * k + least(k, items)))
                                      : ${runs}_of_keys(inputs, one.begin + base, items);
    const int from = $best(s, inputs, range, (int)k);
    ROLLED for (int place = thread_index(); place < (int)k; place += $BLOCK) {
        $K key = ${winners}_filler();
        i64 index = -1;
        if (place < range.count) {
            const u32 position = ${pool}_get(s, from + place).position;
            key = ${runs}_key(inputs, range, (int)position);
            index = again ? origins[base + position] : base + position;
        }
        if (of_slots)
            kept[job * k + place] = key, origins[job * k + place] = index;
        else
            $winners(outputs, job * k + place, key, index);
    }
    sync_block();
@end
@local main = kernel(parameters.name, BLOCK, concat(list, { "i64 of_slots", "i64 jobs", alone and "i64 batch" or nil }), function()
    @if alone then
        ROLLED for (i64 first = block_index() * batch; first < jobs; first += block_count() * batch) {
            if (batch > 1 && first + thread_index() < least(first + batch, jobs)) {
                const ${slices}_segment one = $slices(segments, n, first + thread_index());
                if (${self}_is_tiny(one, k))
                    ${self}_alone(inputs, outputs, one, (int)k);
            }
            ROLLED for (i64 job = first; job < least(first + batch, jobs); job++) {
                @take_job()
            }
        }
    @else
        ROLLED for (i64 job = block_index(); job < jobs; job += block_count()) {
            @take_job()
        }
    @end
@end, { shared = { type = pool.name .. "_shared", bytes = target.shared_bytes }, resident = tuning.blocks_per_processor })
@local blocks = "processors() * " .. tuning.blocks_per_processor
@-- Sets `root` to about the square root of `items` * `k`. Slices that long leave no more winners than one has items.
@local function set_root(items, k)
    i64 root = $TILE;
    for (i64 most_slices = root / $k; most_slices < $items / root; most_slices = root / $k)
        root += div_up(root, 2);
@end
@-- Raises `room_bytes` to what any call of up to these sizes needs.
@function self.reserve()
    {
        i64 most_k = least(k, ${self.MOST}), kept_places = ${slices.most_slots(blocks, TILE)} * most_k;
    @if not slices.rows then
            @set_root("n", "most_k")
            kept_places = least(kept_places, root + most_k);
    @end
        room_bytes = most(room_bytes, kept_places * ${8 + K.size});
    }
@end
@function self.host()
    @set_root("longest", "k")
    i64 blocks = $blocks, shortest = most(2 * k, longest > ${tuning.whole * TILE} ? root : longest);
    @slices.host("blocks", TILE, "shortest")
    buffer origins = room, kept = at(room, slots * k * 8);
    launch($main, least(slots, ${tuning.max_blocks}), ${arguments(table.unpack(list))}, 1, slots${alone and ", 1" or ""});
    @if alone then
        i64 batch = most(1, least(m / blocks / 2, $BLOCK));
        launch($main, least(div_up(m, batch), ${tuning.max_blocks}), ${arguments(table.unpack(list))}, 0, m, batch);
    @else
        launch($main, least(m, ${tuning.max_blocks}), ${arguments(table.unpack(list))}, 0, m);
    @end
@end
