@-- Moves a tile in a pass of device/sort_radix: the piece sorts it by digit in shared memory, for `_store`.
@local K, V, O, BLOCK, TILE, DIGITS = order.T, shape.V, order.O, shape.BLOCK, shape.TILE, shape.DIGITS
@local stripes, rank = use("block/stripes", { shape = shape }), use("block/rank", { shape = shape, guesses = shape.can_guess })
@local prefix = use("device/digit_prefix", { DIGITS = DIGITS, BATCH = shape.tuning.window })
@local ITEMS = { { name = "key", T = K }, V and { name = "value", T = V } or nil }
@self.prefix = prefix
typedef struct {
    $O base;
    i64 total;
    int length; // of a tile
    int number, shift, to_spare, numbered;
    u32 mask;   // 0 makes the pass a copy
    u32 skewed; // a digit is too common for guessing ranks
} ${self}_plan;

typedef struct {
    $K key[$TILE];
@if V then
        $V value[$TILE];
@end
    i64 offset[$DIGITS]; // from a place in the tile to one in the output
    int end[$DIGITS];
    ${rank}_shared rank;
} ${self}_shared;

DEVICE u32 ${self}_digit(${self}_plan plan, $K key) { return (u32)(($order(key) - plan.base) >> plan.shift) & plan.mask; }
DEVICE i64 ${self}_start(${self}_plan plan, u32 tile) { return (i64)((u64)tile * (u32)plan.length); }
DEVICE int ${self}_count(${self}_plan plan, u32 tile) { return (int)least(plan.total - ${self}_start(plan, tile), plan.length); }

// Passes go to and fro between the output and the spare arrays.
DEVICE $arrays ${self}_ends(${self}_plan plan, $arrays arrays, $arrays spare)
{
@for _, item in ipairs(ITEMS) do
        if (plan.number > 0)
            arrays.from_${item.name}s = plan.to_spare ? arrays.to_${item.name}s : spare.from_${item.name}s;
        arrays.to_${item.name}s = plan.to_spare ? spare.to_${item.name}s : arrays.to_${item.name}s;
@end
    return arrays;
}

// `starts` says where each digit of each pass begins in the output. Put a barrier before and after it.
DEVICE void $self(SHARED ${self}_shared *s, SHARED ${self}_plan *plan, $arrays arrays, $arrays spare, GLOBAL u64 *words,
                  GLOBAL u64 *starts, u32 tile)
{
    const int count = ${self}_count(*plan, tile);
    const ${self}_plan known = *plan;
    @stripes.declare(K, "key")
    @stripes.declare(types.u32, "digit")
    GLOBAL const $K *keys = ${self}_ends(known, arrays, spare).from_keys + ${self}_start(known, tile);
    @stripes.each(function(exists)
        if ($exists)
            key[k] = (keys + first)[step];
    @end)
    ${rank}_clear(&s->rank);
    sync_block();
    @stripes.each(function()
        digit[k] = ${self}_digit(known, key[k]);
    @end)
    ${rank}_count(&s->rank, digit, count, ${shape.can_guess and "!known.skewed" or 0});
@if V then
        @stripes.declare(V, "value")
        GLOBAL const $V *values = ${self}_ends(*plan, arrays, spare).from_values + ${self}_start(*plan, tile);
        @stripes.each(function(exists)
        @if shape.numbers then
                value[k] = ($V)(${self}_start(*plan, tile) + first + step);
        @end
            if ($exists${shape.numbers and " && !plan->numbered" or ""})
                value[k] = (values + first)[step];
        @end)
@end
    $rank(&s->rank, digit, count, $DIGITS);

@local function each_digit(body)
    ${DIGITS > BLOCK and "ROLLED " or ""}for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK) {
        // Items past the count have the last digit, or are not counted.
        const u32 begin = ${rank}_start(&s->rank, d), end = d < ${DIGITS - 1} ? ${rank}_start(&s->rank, d + 1) : (u32)count;
        @body()
    }
@end
    @each_digit(function()
        if (plan->mask)
            ${prefix}_post(words, plan->number, tile, d, end - begin);
        if ((end - begin) * ${DIGITS // 6} > (u32)count)
            max_shared(&plan->skewed, 1);
        s->end[d] = (int)end;
    @end)
@for _, item in ipairs(ITEMS) do
        @stripes.each(function(exists)
            if ($exists)
                s->${item.name}[digit[k]] = ${stripes.held(item.T, item.name .. "[k]")};
        @end)
@end
    @each_digit(function()
        i64 offset = ${self}_start(*plan, tile);
        if (plan->mask) {
            offset = (i64)load_word(starts + (u32)plan->shift / ${shape.BITS} * $DIGITS + d);
            offset += $prefix(words, plan->number, tile, d, end - begin) - begin;
        }
        s->offset[d] = offset;
    @end)
}

// Each warp takes an equal stretch, run by run, and shifts its stores to fill whole cache lines. Lines that several
// stores fill cost a third of the speed.
DEVICE void ${self}_store(SHARED ${self}_shared *s, SHARED const ${self}_plan *plan, $arrays arrays, $arrays spare, u32 tile)
{
    const ${self}_plan known = *plan;
    const $arrays ends = ${self}_ends(known, arrays, spare);
    const int count = ${self}_count(known, tile), each = (int)((u32)(count + ${BLOCK - 1}) / $BLOCK) * WARP, lane = ${stripes}_lane();
    const int first = ${stripes}_even_row() * each, last = first + each < count ? first + each : count;
    ROLLED for (int begin = first; begin < last;) {
        const u32 d = ${self}_digit(known, s->key[begin]);
        const i64 offset = s->offset[d];
        const int end = s->end[d] < last ? s->end[d] : last;
        ROLLED for (int line = begin - (int)(((u32)offset + (u32)begin) % 32); line < end; line += 2 * WARP) {
            UNROLLED for (int k = 0; k < 2; k++) {
                const int at = line + lane + k * WARP;
                if (at >= begin && at < end) {
@for _, item in ipairs(ITEMS) do
                        const ${item.T} ${item.name} = s->${item.name}[at];
                        (ends.to_${item.name}s + offset + (line + lane))[k * WARP] = ${stripes.held(item.T, item.name)};
@end
                }
            }
        }
        begin = end;
    }
}
