@-- Sorts the whole input by digits, the lowest first, in one launch: it counts all digits, and takes a pass for each that
@-- varies. Tickets deal out the shares of the count and then each pass's tiles, so a block waits only for running ones.
@-- Unless the call is `forced`, a survey's plan says whether to try, and success calls off the sample sort that follows.
@local K, V, O, BLOCK, TILE, BITS, DIGITS = order.T, shape.V, order.O, shape.BLOCK, shape.TILE, shape.BITS, shape.DIGITS
@local stripes, rank = use("block/stripes", { shape = shape }), use("block/rank", { shape = shape, guesses = shape.can_guess })
@local tally = use("block/tally_digits", { order = order, shape = shape })
@local prefix = use("device/digit_prefix", { DIGITS = DIGITS, BATCH = shape.tuning.window })
@local PASSES = tally.PASSES
@self.row_bytes = prefix.row_bytes
@need("fence") need("global_barrier")
// It is zero between calls. The words that many blocks touch have a cache line each.
typedef struct {
    u64 tickets, apart[15], done, varying, left, also_apart[13], total[${PASSES * DIGITS}];
} ${self}_state;
@self.state = state(8 * (32 + PASSES * DIGITS))

typedef struct {
    union {
        ${tally}_shared tally;
        struct {
            $K key[$TILE];
@if V then
                $V value[$TILE];
@end
        } items;
    } tile;
    ${rank}_shared rank;
    i64 offset[$DIGITS]; // from a place in the sorted tile to one in the output
    u64 ticket, first;   // the block's, and the first of its pass
    u32 done;            // tasks that the block has not reported yet
    int pass, passes, shift;
} ${self}_shared;

DEVICE void ${self}_await(GLOBAL ${self}_state *state, u64 tasks)
{
    while (load_word(&state->done) < tasks)
        pause_polling();
    fence_device();
}

// One thread reports the block's tasks, and waits for the pass that its ticket is in. A pass without a shift only copies.
DEVICE void ${self}_advance(SHARED ${self}_shared *s, GLOBAL ${self}_state *state, u32 counted, u32 tiles, int in_place)
{
    fence_device();
    if (s->done)
        add_word(&state->done, s->done);
    u64 first = (u64)block_count();
    if (s->pass < 0)
        ${self}_await(state, first);
    u32 varying = (u32)load_word(&state->varying);
    // The last pass writes the output, and the first must not write what it reads.
    int passes = varying ? count_bits(varying) : 1, pass = 0;
    passes = varying & ~counted ? 0 : passes + (in_place & passes);
    ROLLED for (; pass < passes && s->ticket >= first + tiles; pass++)
        first += tiles, varying &= varying - 1;
    if (pass > 0 && pass < passes)
        ${self}_await(state, first);
    s->first = first, s->done = 0, s->pass = pass, s->passes = passes;
    s->shift = varying ? highest_bit(varying & (0 - varying)) * $BITS : -1;
}

// Moves a tile. It draws the next ticket as late as hides the wait, since later tiles wait for that one.
DEVICE void ${self}_pass(SHARED ${self}_shared *s, GLOBAL ${self}_state *state, GLOBAL u64 *words, $arrays arrays, $arrays spare, $O base,
                         i64 total, int numbered)
{
    const u32 tile = (u32)(s->ticket - s->first);
    const i64 start = (i64)tile * $TILE;
    const int count = (int)least(total - start, $TILE), shift = s->shift;
@local function ends(name, T)
    GLOBAL const $T *from_$name = s->pass == 0 ? arrays.from_$name : (s->passes - s->pass) % 2 ? spare.from_$name : arrays.to_$name;
@end
@local function destinations()
    const int to_spare = (s->passes - s->pass) % 2 == 0;
    GLOBAL $K *to_keys = to_spare ? spare.to_keys : arrays.to_keys;
    @if V then
        GLOBAL $V *to_values = to_spare ? spare.to_values : arrays.to_values;
    @end
@end
@local function digit_of(key) return ("(u32)((%s(%s) - base) >> shift) & %d"):format(order.name, key, DIGITS - 1) end
    @ends("keys", K)
    @stripes.declare(K, "key")
    @stripes.declare(types.u32, "digit")
    @stripes.each(function(exists)
        if ($exists)
            key[k] = (from_keys + start + first)[step];
    @end)
    if (shift >= 0) {
        ${rank}_clear(&s->rank);
        @stripes.each(function()
            digit[k] = ${digit_of("key[k]")};
        @end)
        sync_block();
        ${rank}_count(&s->rank, digit, count, ${shape.can_guess and 1 or 0});
    }
@if V then
        @ends("values", V)
        @stripes.declare(V, "value")
        @stripes.each(function(exists)
        @if shape.numbers then
                value[k] = ($V)(start + first + step);
        @end
            if ($exists${shape.numbers and " && !(numbered && s->pass == 0)" or ""})
                value[k] = (from_values + start + first)[step];
        @end)
@end
    (void)numbered;
    if (shift >= 0) {
        $rank(&s->rank, digit, count, $DIGITS);
    } else {
        @stripes.each(function()
            digit[k] = (u32)(first + step);
        @end)
        sync_block();
    }

@local function each_digit(body)
    ${DIGITS > BLOCK and "ROLLED " or ""}for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK) {
        const u32 begin = ${rank}_start(&s->rank, d), own = (d < ${DIGITS - 1} ? ${rank}_start(&s->rank, d + 1) : (u32)count) - begin;
        @body()
    }
@end
    @each_digit(function()
        if (shift >= 0)
            ${prefix}_post(words, s->pass, tile + 1, d, own);
    @end)
    @stripes.each(function(exists)
        if ($exists) {
            s->tile.items.key[digit[k]] = ${stripes.held(K, "key[k]")};
        @if V then
                s->tile.items.value[digit[k]] = ${stripes.held(V, "value[k]")};
        @end
        }
    @end)
    @each_digit(function()
        s->offset[d] = shift < 0 ? start : $prefix(words, s->pass, tile + 1, d, own) - begin;
    @end)
    sync_block();

    u64 ticket = 0;
    if (fresh_thread_index() == 0)
        ticket = add_word(&state->tickets, 1);
    @destinations()
    @stripes.each(function(exists)
        if ($exists) {
            const $K sorted = (s->tile.items.key + first)[step];
            const i64 at = s->offset[shift < 0 ? 0 : ${digit_of("sorted")}] + first;
            (to_keys + at)[step] = sorted;
        @if V then
                const $V moved = (s->tile.items.value + first)[step];
                (to_values + at)[step] = ${stripes.held(V, "moved")};
        @end
        }
    @end)
    if (fresh_thread_index() == 0)
        s->ticket = ticket, s->done++;
    sync_block_global();
}
@local spare = concat({ K.name .. " *spare_keys" }, { V and V.name .. " *spare_values" or nil })
@local list = concat({ arrays }, spare, { self.name .. "_state *state", "u64 *words", level.counts, "const radix_plan *planned" },
@    { "i64 total", "i64 forced", "i64 in_place", "i64 numbered" })
@self.kernel = kernel("radix", BLOCK, list, function()
    const $arrays spare = {spare_keys, spare_keys${V and ", spare_values, spare_values" or ""}};
    radix_plan plan = {0, ${(1 << PASSES) - 1}};
    if (!forced)
        plan = *planned;
    if (!plan.digits)
        return;
    const u32 tiles = (u32)div_up(total, $TILE);
    if (thread_index() == 0)
        s->ticket = add_word(&state->tickets, 1), s->done = 0, s->pass = -1;
    sync_block();
    while (s->ticket < (u64)block_count()) {
        const i64 share = (i64)s->ticket;
        ROLLED for (i64 row = share; row <= tiles; row += block_count())
            ROLLED for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK)
                ${prefix}_clear(words, (u32)row, d);
        const u32 varying = $tally(&s->tile.tally, state->total, arrays.from_keys, share, total, plan);
        if (thread_index() == 0) {
            or_word(&state->varying, varying);
            s->ticket = add_word(&state->tickets, 1), s->done++;
        }
        sync_block_global();
    }

    for (;;) {
        if (s->pass < 0 || s->ticket >= s->first + tiles) {
            sync_block();
            if (thread_index() == 0)
                ${self}_advance(s, state, plan.digits, tiles, (int)in_place);
            sync_block_global();
            if (s->pass >= s->passes)
                break;
            // The row before the first tile's says where each digit begins.
            if (s->ticket == s->first && s->shift >= 0) {
                ROLLED for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK)
                    s->offset[d] = (i64)load_word(state->total + s->shift / $BITS * $DIGITS + d);
                sync_block();
                ROLLED for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK) {
                    i64 before = 0;
                    UNROLLED_BY_4 for (int earlier = 0; earlier < d; earlier++)
                        before += s->offset[earlier];
                    ${prefix}_post_whole(words, s->pass, 0, d, before);
                }
            }
        }
        ${self}_pass(s, state, words, arrays, spare, plan.base, total, (int)numbered);
    }

    sync_block();
    if (thread_index() == 0) {
        fence_device();
        s->ticket = add_word(&state->left, 1);
        fence_device();
    }
    sync_block_global();
    if (s->ticket == (u64)block_count() - 1) {
        ROLLED for (u32 word = (u32)thread_index(); word < sizeof *state / 8; word += $BLOCK)
            store_word((GLOBAL u64 *)state + word, 0);
        if (thread_index() == 0 && !forced && s->passes)
            counts[0].slots = counts[1].slots = counts[1].buckets = 0;
    }
@end, shape.wishes("radix", self.name .. "_shared"))
