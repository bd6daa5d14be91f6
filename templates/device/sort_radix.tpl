@-- Sorts the whole input by digits, the lowest first, in one launch: it counts all digits, and takes a pass for each that
@-- varies. Tickets deal out the shares of the count and then each pass's tiles, so a block waits only for running ones.
@-- Unless the call is `forced`, a survey's plan says whether to try, and success calls off the sample sort that follows.
@local K, V, BLOCK, BITS, DIGITS = order.T, shape.V, shape.BLOCK, shape.BITS, shape.DIGITS
@local tally = use("block/tally_digits", { order = order, shape = shape })
@local pass = use("device/radix_pass", { order = order, shape = shape, arrays = arrays })
@local PASSES = tally.PASSES
@need("fence") need("global_barrier")
// It is zero between calls. The words that many blocks touch have a cache line each.
typedef struct {
    u64 tickets, apart[15], done, varying, left, also_apart[13], starts[${PASSES * DIGITS}];
} ${self}_state;
@local STATE = state(8 * (32 + PASSES * DIGITS))

typedef struct {
    union {
        ${tally}_shared tally;
        ${pass}_shared pass;
    } phase;
    ${pass}_plan plan;
    u64 ticket, first; // the block's, and the first of its pass
    u32 done, varying; // tasks that the block has not reported yet, and a bit for each digit
    int passes;
} ${self}_shared;

DEVICE void ${self}_await(GLOBAL ${self}_state *state, u64 tasks)
{
    while (load_word(&state->done) < tasks)
        pause_polling();
    fence_device();
}

// One thread reports the block's tasks, and waits for the pass that its ticket is in.
DEVICE void ${self}_advance(SHARED ${self}_shared *s, GLOBAL ${self}_state *state, u32 counted, u32 tiles, int in_place)
{
    if (s->done) {
        fence_device();
        add_word(&state->done, s->done);
    }
    u64 first = (u64)block_count();
    if (s->plan.number < 0) {
        ${self}_await(state, first);
        s->varying = (u32)load_word(&state->varying);
    }
    // The last pass writes the output, and the first must not write what it reads. Copies make up the number.
    u32 varying = s->varying;
    int passes = varying ? count_bits(varying) : 1, number = 0;
    passes = varying & ~counted ? 0 : passes + (in_place & passes);
    ROLLED for (; number < passes && s->ticket >= first + tiles; number++)
        first += tiles, varying &= varying - 1;
    if (number > 0 && number < passes)
        ${self}_await(state, first);
    const int digit = varying ? highest_bit(varying & (0 - varying)) : 0;
    s->first = first, s->done = 0, s->passes = passes;
    s->plan.number = number, s->plan.shift = digit * $BITS, s->plan.mask = varying ? ${DIGITS - 1} : 0;
    s->plan.to_spare = (passes - number) % 2 == 0, s->plan.numbered &= number == 0, s->plan.skewed = 0;
}
@local spare = concat({ K.name .. " *spare_keys" }, { V and V.name .. " *spare_values" or nil })
@local list = concat({ arrays }, spare, { self.name .. "_state *state", "u64 *words", level.counts, "const radix_plan *planned" },
@    { "i64 total", "i64 length", "i64 tile_count", "i64 forced", "i64 in_place", "i64 numbered", counted })
@local main = kernel("radix", BLOCK, list, function()
    const $arrays spare = {spare_keys, spare_keys${V and ", spare_values, spare_values" or ""}};
    radix_plan plan = {0, ${(1 << PASSES) - 1}};
    if (!forced)
        plan = *planned;
    if (!plan.digits)
        return;
    @if counted.any then
        total = ${counted.cut("total")}, tile_count = div_up(total, length);
    @end
    const u32 tiles = (u32)tile_count;
    if (thread_index() == 0) {
        s->ticket = add_word(&state->tickets, 1), s->done = 0;
        s->plan.base = plan.base, s->plan.total = total, s->plan.length = (int)length;
        s->plan.number = -1, s->plan.numbered = (int)numbered;
    }
    sync_block();
    while (s->ticket < (u64)block_count()) {
        const i64 share = (i64)s->ticket;
        ROLLED for (i64 tile = share; tile < tiles; tile += block_count())
            ROLLED for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK)
                ${pass.prefix}_clear(words, (u32)tile, d);
        const u32 varying = $tally(&s->phase.tally, state->starts, arrays.from_keys, share, total, (int)length, plan);
        if (thread_index() == 0) {
            or_word(&state->varying, varying);
            s->ticket = add_word(&state->tickets, 1), s->done++;
        }
        sync_block_global();
    }

    for (;;) {
        sync_block();
        if (thread_index() == 0)
            ${self}_advance(s, state, plan.digits, tiles, (int)in_place);
        sync_block_global();
        if (s->plan.number >= s->passes)
            break;
        do {
            const u32 tile = (u32)(s->ticket - s->first);
            $pass(&s->phase.pass, &s->plan, arrays, spare, words, state->starts, tile);
            sync_block();
            const u64 ticket = fresh_thread_index() == 0 ? add_word(&state->tickets, 1) : 0;
            ${pass}_store(&s->phase.pass, &s->plan, arrays, spare, tile);
            if (fresh_thread_index() == 0)
                s->ticket = ticket, s->done++;
            sync_block_global();
        } while (s->ticket < s->first + tiles);
    }

    sync_block();
    if (thread_index() == 0) {
        fence_device();
        s->ticket = add_word(&state->left, 1);
    }
    sync_block_global();
    if (s->ticket == (u64)block_count() - 1) {
        ROLLED for (u32 word = (u32)thread_index(); word < sizeof *state / 8; word += $BLOCK)
            store_word((GLOBAL u64 *)state + word, 0);
        if (thread_index() == 0 && !forced && s->passes)
            counts[0].slots = counts[1].slots = counts[1].buckets = 0;
    }
@end, shape.wishes("radix", self.name .. "_shared"))
@local TILE = shape.TILE
@-- The scratch for `words`.
@self.bytes = ("(sort_items / %d + least(sort_items / %d, processors() * %d) + 1) * %d"):format(TILE, TILE // 4, shape.resident,
@    pass.prefix.row_bytes)
@-- Without a `plan`, the call is forced.
@function self.host(words, counts, plan)
    // Shorter tiles make whole waves of blocks.
    i64 radix_blocks = processors() * ${shape.resident}, waves = div_up(sort_items, radix_blocks * $TILE);
    i64 radix_length = most(${TILE // 4}, least($TILE, div_up(sort_items, radix_blocks * waves * 32) * 32));
    i64 radix_tiles = div_up(sort_items, radix_length);
    launch($main, least(radix_tiles, radix_blocks), ${ends.moving("source", "result")}, spare_keys${V and ", spare_values" or ""}, $STATE,
           $words, ${counts or words}, ${plan or words}, sort_items, radix_length, radix_tiles, ${plan and 0 or 1}, in_place, numbered${counted.arguments});
@end
