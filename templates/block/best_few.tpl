@-- Finds the first k, for k up to MOST, of a range of `runs`, in one read. Keys within a limit join a pool, and the
@-- limit tightens whenever the pool is full.
@local RUN, SLACK = runs.RUN, math.min(32, ROOM // 8)
@local LISTED = MOST + MOST // 4 + SLACK
@local pool = use("block/pool", { O = O, BLOCK = BLOCK, ROOM = ROOM, RANKED = LISTED })
@self.pool, self.LISTED = pool, LISTED
typedef struct {
    ${pool}_shared pool;
    u32 single[$LISTED];           // runs
    ${pool}_entry chunk[$LISTED]; // the least ordinal and the first run of each, in order
} ${self}_shared;

// Which runs to read: all, if `shift` is negative, or else those listed. A chunk has 1 << shift runs.
typedef struct {
    int singles, chunks, shift;
} ${self}_choice;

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

// Whether a key of a run, whose least ordinal is `best` or more, can be within a limit.
DEVICE int ${self}_may_win($O best, int start, ${pool}_entry limit)
{
    const ${pool}_entry first = {start > 0 ? (u32)start : 0, best};
    return !${pool}_before(limit, first);
}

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

// Leaves the winners and a few more in the pool, and counts them. At least k keys must be within the `limit`, unless it is
// the last of all; that stays so as it tightens.
DEVICE int $self(SHARED ${self}_shared *s, ${runs.handle}inputs, ${runs}_range range, ${self}_choice choice, int k, ${pool}_entry *limit)
{
    const int runs = ${runs}_count(range), turns = choice.shift < 0 ? runs : choice.singles + (choice.chunks << choice.shift);
    const int tiles = (turns + ${BLOCK - 1}) / $BLOCK, goal = k + k / 4 + $SLACK;
    int count = 0;
    if (thread_index() == 0)
        s->pool.count = 0;
    sync_block();
    ROLLED for (int left = tiles, tile = 0; left > 0; left--) {
        const int turn = tile * $BLOCK + thread_index();
        int run = turn;
        $O best = 0;
        if (choice.shift >= 0 && turn < choice.singles) {
            run = (int)s->single[turn];
        } else if (choice.shift >= 0 && turn < turns) {
            const ${pool}_entry chunk = s->chunk[(turn - choice.singles) >> choice.shift];
            run = (int)chunk.position + ((turn - choice.singles) & ((1 << choice.shift) - 1));
            best = chunk.ordinal;
        }
        const int start = run * $RUN - range.lead;
        $O ordinal[$RUN] = {0};
        u32 set = 0;
        if (turn < turns && run < runs && ${self}_may_win(best, start, *limit))
            set = $runs(inputs, range, run, ordinal);
        best = set ? ${runs}_least(ordinal) : ~($O)0;

        // A first limit comes from the best of each run alone. The run's last position is on the safe side.
        const int seeds = (int)least(turns, ${math.min(BLOCK, ROOM)});
        const int seeded = choice.shift < 0 ? seeds >= k + k / 4 && range.count > goal : seeds > k && choice.chunks > k / 2;
        ROLLED for (int seeding = left == tiles && seeded;; seeding = 0) {
            if (seeding) {
                const ${pool}_entry entry = {(u32)(start + ${RUN - 1}), best};
                if (thread_index() < seeds)
                    ${pool}_put(&s->pool, thread_index(), entry);
            } else if (set && ${self}_may_win(best, start, *limit)) {
                const $O bound = limit->ordinal - (start > 0 && (u32)start > limit->position);
                set = ${self}_offer(&s->pool, ordinal, start, set & ${runs}_up_to(ordinal, bound));
            }
            sync_block();
            count = (int)s->pool.count;
            sync_block();
            if (!seeding && count <= (left > 1 ? $ROOM : goal))
                break;
            count = count < $ROOM ? count : $ROOM;
            const ${pool}_entry found = ${pool}_limit(&s->pool, seeding ? seeds : count, (u32)k, (u32)goal);
            if (${pool}_before(found, *limit))
                *limit = found;
            if (!seeding)
                ${pool}_keep(&s->pool, count, *limit);
        }
@if BLOCK > 1 then
            tile = choice.shift < 0 && left > 1 ? ${self}_next_tile(tile, tiles) : tile + 1;
@else
            tile++;
@end
    }
    return count;
}
