@-- Scans the last column of a `tile` under `op`, afresh from each head. Each thread scans its run in place, and what
@-- comes before the run is put in front of its items as they are read. `start` goes before each head.
@local T, ITEMS, column = op.T, tile.ITEMS, tile.fields[#tile.fields]
@local start, exclusive = parameters.start, parameters.exclusive
@self.handle, self.tile, self.column = ("SHARED %s_shared *"):format(self.name), tile, column
typedef struct {
    $T carry[${tile.BLOCK}];
    int open[${tile.BLOCK}]; // the items before the run's first head
@if op.follows then
        ${marks}_shared best;
@end
} ${self}_shared;
@-- Notes what comes before each of the `runs`: under `stretch`, the tile's `carry` if it `follows` others, and the thread's `before`.
@function self.keep_carries(stretch, follows)
    ${stretch.T} earlier = carry;
    if (thread_index() > 0 && thread_index() < runs)
        earlier = $follows ? $stretch(carry, before) : before;
    s->runs.carry[thread_index()] = earlier.value;
@end
@local function head(place, packed)
@    return ("%s >> %s %% 32 & 1"):format(packed and marks.WORDS == 1 and "word" or marks.name .. "_own(heads)[at / 32]", place)
@end
@local function scan(items, place, packed)
    const $T x = ${items[1]};
    if (${head(place, packed)}) {
    @if exclusive then
            ${items[1]} = $start;
    @end
        sum = ${start and call(op, start, "x") or "x"};
    } else {
    @if exclusive then
            ${items[1]} = sum;
    @end
        sum = $place == 0 ? x : $op(sum, x);
    }
    @if not exclusive then
        ${items[1]} = sum;
    @end
@end
@local function compare(items, place, note, packed)
    const int wins = $place == 0 || (${head(place, packed)}) || !${op}_keeps(sum.value, ${items[1]});
    sum.value = wins ? ${items[1]} : sum.value;
    @note("wins")
@end

// Gives the total of this thread's run from its last head on. The tile has `held` items from item `begin` on.
DEVICE $T $self(${self.handle}s, ${tile.handle}tile, ${marks.handle}heads, i64 begin, int held)
{
    const ${use("thread/words", { T = T })} nothing = {{0}};
    $T sum = nothing.value;
@if marks.WORDS == 1 then
        const u32 word = *${marks}_own(heads);
@end
    s->open[thread_index()] = ${marks}_first(heads);
@if op.follows then
        // The column has no indices, so it stays as it is, and the items that are the best so far are marked.
        ${marks.handle}best = &s->best;
        @marks.fill({ "best" }, { column }, compare)
        sum.index = begin + base + ${marks}_last(best, thread_index(), ${ITEMS - 1});
@else
        (void)begin;
        @tile.walk({ column }, scan, { changes = true })
@end
    return sum;
}
@if not exclusive then

    // The total of the items before place `at`, from their last head on.
    DEVICE $T ${self}_before(${self.handle}s, ${tile.handle}tile, i64 begin, int at)
    {
        if (at == 0)
            return s->carry[0];
        const int run = (int)((u32)(at - 1) / $ITEMS), place = at - 1 - run * $ITEMS;
    @if op.follows then
            const int best = run * $ITEMS + ${marks}_last(&s->best, run, place);
            $T x = {tile->$column[best], begin + best};
    @else
            $T x = tile->$column[at - 1];
            (void)begin;
    @end
        if (place < s->open[run])
            x = $op(s->carry[run], x);
        return x;
    }
@end
