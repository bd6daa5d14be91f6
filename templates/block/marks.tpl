@-- A bit for each item of a block/column_tile.
@need("bits") need("counters")
@local ITEMS, WORDS = tile.ITEMS, (tile.ITEMS + 31) // 32
@self.WORDS, self.handle, self.LOOP = WORDS, ("SHARED %s_shared *"):format(self.name), WORDS <= 4 and "UNROLLED" or "ROLLED"
@-- Writes a walk over this thread's run that fills each of the `sets`. `step(items, place, note, packed)` calls `note` with the code of
@-- a truth value for each.
@function self.fill(sets, fields, step)
    u32 ${join(sets, function(set) return set .. "_word = 0" end)};
    @local function each_item(items, place, packed)
        @step(items, place, function(...)
            @for index, test in ipairs({ ... }) do
                @local set = sets[index]
                ${packed and set .. "_word" or ("%s_own(%s)[at / 32]"):format(self.name, set)} |= (u32)($test) << $place % 32;
            @end
        @end, packed)
    @end
    @local function flush()
        @for _, set in ipairs(sets) do
            ${self}_own($set)[at / 32] = ${set}_word, ${set}_word = 0;
        @end
    @end
    @tile.walk(fields, each_item, { after_word = flush })
@end
typedef struct {
    u32 word[${tile.BLOCK * WORDS}];
} ${self}_shared;

DEVICE SHARED u32 *${self}_own(${self.handle}marks) { return marks->word + thread_index() * $WORDS; }

DEVICE void ${self}_clear(${self.handle}marks)
{
    ${self.LOOP} for (int k = 0; k < $WORDS; k++)
        ${self}_own(marks)[k] = 0;
}

DEVICE void ${self}_set(${self.handle}marks, u32 at)
{
    const u32 place = at % $ITEMS;
    or_shared(marks->word + at / $ITEMS * $WORDS${WORDS > 1 and " + place / 32" or ""}, 1u << place % 32);
}

// How many of this thread's items are marked.
DEVICE int ${self}_count(${self.handle}marks)
{
    int count = 0;
    ${self.LOOP} for (int k = 0; k < $WORDS; k++)
        count += count_bits(${self}_own(marks)[k]);
    return count;
}

// The place of the first of them, or the length of a whole run.
DEVICE int ${self}_first(${self.handle}marks)
{
    int first = $ITEMS;
    ${self.LOOP} for (int k = ${WORDS - 1}; k >= 0; k--) {
        const u32 word = ${self}_own(marks)[k];
        first = word ? 32 * k + highest_bit(word & (0 - word)) : first;
    }
    return first;
}

// The last marked place of a run up to `place`, or -1.
DEVICE int ${self}_last(${self.handle}marks, int run, int place)
{
    int k = ${WORDS > 1 and "place / 32" or 0};
    u32 word = marks->word[run * $WORDS + k] & ((2u << (u32)place % 32) - 1);
    ROLLED while (!word && k > 0)
        word = marks->word[run * $WORDS + --k];
    return word ? 32 * k + highest_bit(word) : -1;
}
