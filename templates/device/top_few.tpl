@-- Top-k for k up to self.MOST, always sorted. A block takes a segment: all of a short one, and of a long one only the
@-- runs that the notes on its `chunks` point to. With `batches`, a block takes several segments.
@local O, BLOCK = order.O, tuning.block
@local spare = target.shared_bytes - 2048 - (target.shuffles and 512 or BLOCK * (2 * O.size + 4))
@local MOST = math.min(tuning.few, tuning.pool // 4, spare // 128)
@local ROOM = math.min(tuning.pool, (spare - (MOST * 5 // 4 + 32) * (2 * O.size + 8)) // (O.size + 4))
@local best = use("block/best_few", { runs = runs, O = O, BLOCK = BLOCK, ROOM = ROOM, MOST = MOST })
@local pool, alone = best.pool, batches and BLOCK > 1
@self.MOST = MOST
// Turns the `count` chunks in the pool into runs to read. Of most, only one run has an ordinal up to `bound`.
DEVICE ${best}_choice ${self}_choose(SHARED ${best}_shared *s, GLOBAL const ${chunks}_note *notes, int shift, int count, $O bound)
{
    if (thread_index() == 0)
        s->pool.count = 0;
    sync_block();
    ROLLED for (int place = thread_index(); place < count; place += $BLOCK) {
        ${pool}_entry chunk = ${pool}_get(&s->pool, place);
        const ${chunks}_note note = notes[chunk.position];
        const u32 before = ${pool.count_up}(&s->pool.count, note.second > bound ? 1 : 1 << 16);
        chunk.position <<= shift;
        if (note.second > bound)
            s->single[before & 0xffff] = chunk.position + (note.run & ((1u << shift) - 1));
        else
            ${pool}_put(&s->pool, ${ROOM // 2} + (int)(before >> 16), chunk);
    }
    sync_block();

    // The others go best first, so that the limit tightens at once.
    const ${best}_choice choice = {(int)(s->pool.count & 0xffff), (int)(s->pool.count >> 16), shift};
    ROLLED for (int place = thread_index(); place < choice.chunks; place += $BLOCK) {
        const ${pool}_entry chunk = ${pool}_get(&s->pool, ${ROOM // 2} + place);
        int rank = 0;
        for (int other = 0; other < choice.chunks; other++)
            rank += ${pool}_before(${pool}_get(&s->pool, ${ROOM // 2} + other), chunk);
        s->chunk[rank] = chunk;
    }
    sync_block();
    return choice;
}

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
@local function take_segment()
    const ${runs}_range range = ${runs}_of_keys(inputs, one.begin, (int)one.length);
    ${best}_choice choice = {0, 0, -1};
    ${pool}_entry limit = {~0u, ~($O)0};
    int count;
    ROLLED for (int of_notes = one.slices > 1;; of_notes = 0) {
        const i64 notes = ${chunks}_first(one, shift);
        count = $best(s, inputs, of_notes ? ${runs}_of_buffer(bests + notes, ${chunks}_count(range, shift)) : range, choice, (int)k, &limit);
        if (!of_notes)
            break;
        choice = ${self}_choose(s, others + notes, (int)shift, count, limit.ordinal);
        limit.position = ~0u;
    }
    ${pool}_rank(&s->pool, count);
    ROLLED for (int place = thread_index(); place < count; place += $BLOCK) {
        const u32 position = ${pool}_get(&s->pool, place).position, rank = s->pool.bins[place];
        if (rank < (u32)k)
            $winners(outputs, one.index * k + rank, ${runs}_key(inputs, range, (int)position), position);
    }
    ROLLED for (int place = range.count + thread_index(); place < (int)k; place += $BLOCK)
        $winners(outputs, one.index * k + place, ${winners}_filler(), -1);
@end
@local list = concat({ input, slices, winners, "i64 k" }, chunks.list, { alone and "i64 batch" or nil })
@local main = kernel(parameters.name, BLOCK, list, function()
    @if alone then
        ROLLED for (i64 first = block_index() * batch; first < m; first += block_count() * batch) {
            i64 end = least(first + batch, m);
            if (batch > 1) {
                if (thread_index() == 0)
                    s->pool.count = 0;
                sync_block();
                if (first + thread_index() < end) {
                    const ${slices}_segment one = $slices(segments, n, first + thread_index());
                    if (${self}_is_tiny(one, k))
                        ${self}_alone(inputs, outputs, one, (int)k);
                    else
                        ${pool.count_up}(&s->pool.count, 1);
                }
                sync_block();
                end = s->pool.count ? end : first;
                sync_block();
            }
            ROLLED for (i64 index = first; index < end; index++) {
                const ${slices}_segment one = $slices(segments, n, index);
                if (batch > 1 && ${self}_is_tiny(one, k))
                    continue;
                @take_segment()
            }
        }
    @else
        ROLLED for (i64 index = block_index(); index < m; index += block_count()) {
            const ${slices}_segment one = $slices(segments, n, index);
            @take_segment()
        }
    @end
@end, { shared = { type = best.name .. "_shared", bytes = target.shared_bytes }, resident = tuning.resident })
@function self.host()
    @chunks.host(tuning.whole * BLOCK * runs.RUN)
    @if alone then
        i64 batch = most(1, least(m / processors() / ${2 * tuning.resident}, $BLOCK));
    @end
    launch($main, least(${alone and "div_up(m, batch)" or "m"}, ${tuning.max_blocks}), ${arguments(table.unpack(list))});
@end
