@-- Lets the blocks of one call hand values of T to each other, with no fence and nothing to clear beforehand.
@-- Its state has PLACES for values, at least PITCH words apart.
@need("atomics")
@local words = use("thread/words", { T = T })
@local W, TAG_MASK = words.count, (1 << tuning.tag_bits) - 1
@local PITCH = math.max(W, parameters.PITCH or 1)
@if TAG_MASK + 1 < 2 * PLACES then
@    refuse("tuning: %d places of state need more than %d tag_bits", PLACES, tuning.tag_bits)
@end
@local paired = unit.dialect.parts.word_pairs and W % 2 == 0 and PITCH % 2 == 0
@if paired then need("word_pairs") end
@self.FIRST = 16
@self.state = state(8 * (self.FIRST + PLACES * PITCH))
@local function store(k)
    @if paired then
        store_word_pair(to + 2 * $k, tag | both.word[2 * $k], tag | both.word[2 * $k + 1]);
    @else
        store_word(to + $k, tag | both.word[$k]);
    @end
@end
@local function load(k)
    @if paired then
        load_word_pair(from + 2 * $k, &word[2 * $k], &word[2 * $k + 1]);
    @else
        word[$k] = load_word(from + $k);
    @end
@end
@local function take(k)
    both.word[$k] = (u32)word[$k];
    ready &= word[$k] >> 32 == ${self}_tag(ticket);
@end
// The state's first word counts the calls in its high half and this call's blocks in its low half. From word ${self.FIRST} on,
// each word holds 32 bits of a value under the tag of the call that wrote it.
DEVICE u64 ${self}_draw(GLOBAL u64 *state, u32 step) { return add_word(state, step); }
DEVICE u64 ${self}_tag(u64 ticket) { return (ticket >> 32 & $TAG_MASK) | 0x80000000u; }

DEVICE void ${self}_post(GLOBAL u64 *words, i64 place, u64 ticket, $T x)
{
    $words both = {{0}};
    both.value = x;
    const u64 tag = ${self}_tag(ticket) << 32;
    GLOBAL u64 *to = words + place * $PITCH;
    @each(paired and W // 2 or W, store)
}

// The block with the last ticket readies the state for the next call. Each call also renews one place beyond the `used`
// ones, in turn, so that no tag grows old enough to come round again.
DEVICE void ${self}_close(GLOBAL u64 *state, u64 ticket, i64 used)
{
    const u32 call = (u32)(ticket >> 32);
    const $words nothing = {{0}};
    store_word(state, (u64)(call + 1) << 32);
    if (call % $PLACES >= used)
        ${self}_post(state + ${self.FIRST}, call % $PLACES, ticket, nothing.value);
}

// Only wait for a block with an earlier ticket: it has started, so it will finish.
DEVICE $T ${self}_await(GLOBAL u64 *words, i64 place, u64 ticket)
{
    GLOBAL u64 *from = words + place * $PITCH;
    $words both;
    for (;;) {
        u64 word[$W];
        int ready = 1;
        @each(paired and W // 2 or W, load)
        @each(W, take)
        if (ready)
            return both.value;
        pause_polling();
    }
}
