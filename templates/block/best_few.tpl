@-- Finds the first k, for k up to self.MOST, of a range of `runs`, in one read. Keys within a limit join a pool, and
@-- the limit tightens whenever the pool is full.
@local RUN, SLACK = runs.RUN, math.min(32, ROOM // 8)
@local pool = use("block/pool", { O = O, BLOCK = BLOCK, ROOM = ROOM })
@self.pool, self.MOST = pool, ROOM // 4
@if BLOCK > 1 then
    // Tiles are taken first, last, and then scattered, so that sorted keys do not beat the limit again and again.
    DEVICE int ${self}_next_tile(int tile, int tiles)
    {
        if (tile == 0)
            return tiles - 1;
        const u32 mask = ~0u >> leading_zeros_u32((u32)tiles), stride = multiply_high(mask, 0x9e3779b9u) | 1;
        u32 back = (u32)(tiles - 1 - tile);
        do
            back = (back + stride) & mask;
        while (back >= (u32)tiles - 1);
        return tiles - 1 - (int)back;
    }
@end

// Adds a `set` of a run's places to the pool, and gives those that found no room.
DEVICE u32 ${self}_offer(SHARED ${pool}_shared *s, const $O *ordinal, int start, u32 set)
{
    u32 place = ${pool.count_up}(&s->count, (u32)count_bits(set));
    u32 left = set, next = place;
    ROLLED for (; left && next < $ROOM; left &= left - 1)
        ${pool.field("position", "next++")} = (u32)(start + count_bits(~left & (left - 1)));
    set ^= left;
    UNROLLED for (int k = 0; k < $RUN; k++)
        if (set >> k & 1)
            ${pool.field("ordinal", "place++")} = ordinal[k];
    return left;
}

// Leaves the winners in the pool, in order, and gives the place of the first. Put a barrier before the next use of s.
DEVICE int $self(SHARED ${pool}_shared *s, ${runs.handle}inputs, ${runs}_range range, int k)
{
    const int runs = ${runs}_count(range), tiles = (runs + ${BLOCK - 1}) / $BLOCK, goal = k + k / 4 + $SLACK;
    ${pool}_entry limit = {~0u, ~($O)0};
    int count = 0;
    if (thread_index() == 0)
        s->count = 0;
    sync_block();
    ROLLED for (int left = tiles, tile = 0; left > 0; left--) {
        const int run = tile * $BLOCK + thread_index(), start = run * $RUN - range.lead;
        $O ordinal[$RUN] = {0};
        u32 set = run < runs ? $runs(inputs, range, run, ordinal) : 0;
        const $O best = ${runs}_least(ordinal);

        // The first limit comes from the best of each run alone. A position past the run's is on the safe side.
        const int seeds = (int)least(runs, ${math.min(BLOCK, ROOM)});
        ROLLED for (int seeding = left == tiles && seeds > goal;; seeding = 0) {
            if (seeding) {
                const ${pool}_entry entry = {(u32)(start + ${RUN - 1}), best};
                if (thread_index() < seeds)
                    ${pool}_put(s, thread_index(), entry);
            } else {
                const int past = start > 0 && (u32)start > limit.position;
                if (best > limit.ordinal || (past && best == limit.ordinal))
                    set = 0;
                if (set)
                    set = ${self}_offer(s, ordinal, start, set & ${runs}_up_to(ordinal, limit.ordinal - ($O)past));
            }
            sync_block();
            count = (int)s->count;
            sync_block();
            if (!seeding && count <= (left > 1 ? $ROOM : goal))
                break;
            count = count < $ROOM ? count : $ROOM;
            limit = ${pool}_limit(s, seeding ? seeds : count, (u32)k, (u32)goal);
            ${pool}_keep(s, count, limit);
        }
@if BLOCK > 1 then
            if (left > 1)
                tile = ${self}_next_tile(tile, tiles);
@else
            tile++;
@end
    }
    return ${pool}_sort(s, count);
}
