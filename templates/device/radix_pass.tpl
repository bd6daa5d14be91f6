@-- One block's part in a pass of device/sort_radix. It sorts a tile by digit in shared memory, and leaves it there until it
@-- has counted its next one. By then the earlier tiles have posted their counts, so it seldom waits for them.
@local K, V, O, BLOCK, TILE, DIGITS = order.T, shape.V, order.O, shape.BLOCK, shape.TILE, shape.DIGITS
@local stripes, rank = use("block/stripes", { shape = shape }), use("block/rank", { shape = shape, guesses = shape.can_guess })
@local prefix = use("device/digit_prefix", { DIGITS = DIGITS, BATCH = shape.tuning.window })
@local ITEMS = { { name = "key", T = K }, V and { name = "value", T = V } or nil }
@self.prefix = prefix
@if V and target.prefetch then need("prefetch") end
typedef struct {
    $O base;
    i64 total;
    int number, shift, to_spare, numbered;
    u32 mask; // 0 makes the pass a copy
} ${self}_plan;

typedef struct {
    $K key[$TILE];
@if V then
        $V value[$TILE];
@end
    i64 offset[$DIGITS]; // from a place in the tile to one in the output
    u32 run[$DIGITS];    // a digit's first place, and above it its count
    ${rank}_shared rank;
} ${self}_shared;

DEVICE u32 ${self}_digit($O base, int shift, u32 mask, $K key) { return (u32)(($order(key) - base) >> shift) & mask; }
DEVICE int ${self}_count(SHARED const ${self}_plan *plan, int tile) { return tile < 0 ? 0 : (int)least(plan->total - (i64)tile * $TILE, $TILE); }

// Passes go to and fro between the output and the spare arrays.
DEVICE $arrays ${self}_ends(SHARED const ${self}_plan *plan, $arrays arrays, $arrays spare)
{
@for _, name in ipairs({ "keys", V and "values" or nil }) do
        if (plan->number > 0)
            arrays.from_$name = plan->to_spare ? arrays.to_$name : spare.from_$name;
        arrays.to_$name = plan->to_spare ? spare.to_$name : arrays.to_$name;
@end
    return arrays;
}

// `starts` says where each digit of each pass begins in the output.
DEVICE void ${self}_aim(SHARED ${self}_shared *s, SHARED const ${self}_plan *plan, GLOBAL u64 *words, GLOBAL u64 *starts, int tile)
{
    ${DIGITS > BLOCK and "ROLLED " or ""}for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK) {
        i64 offset = (i64)tile * $TILE;
        if (plan->mask) {
            offset = (i64)load_word(starts + (u32)plan->shift / ${shape.BITS} * $DIGITS + d);
            offset += $prefix(words, plan->number, (u32)tile, d, s->run[d] >> 16) - (s->run[d] & 0xffff);
        }
        s->offset[d] = offset;
    }
}

DEVICE void ${self}_store(SHARED ${self}_shared *s, SHARED const ${self}_plan *plan, $arrays arrays, int count)
{
    const $O base = plan->base;
    const int shift = plan->shift;
    const u32 mask = plan->mask;
@for _, pair in ipairs(ITEMS) do
        GLOBAL ${pair.T} *${pair.name}s = arrays.to_${pair.name}s + ${stripes}_first();
        PIN_GLOBAL(${pair.name}s);
@end
    @stripes.each(function(exists)
        const $K sorted = (s->key + first)[step];
        i64 offset = s->offset[${self}_digit(base, shift, mask, sorted)];
        PIN(offset);
        if ($exists)
            (keys + offset)[step] = sorted;
        @if V then
            const $V moved = (s->value + first)[step];
            if ($exists)
                (values + offset)[step] = ${stripes.held(V, "moved")};
        @end
    @end)
}

// Takes in a tile and stores the one that is `held`. Either may be -1 for none. Put a barrier after it.
DEVICE void $self(SHARED ${self}_shared *s, SHARED const ${self}_plan *plan, $arrays arrays, $arrays spare, GLOBAL u64 *words,
                  GLOBAL u64 *starts, int tile, int held)
{
    const int count = ${self}_count(plan, tile);
    @stripes.declare(K, "key")
    @stripes.declare(types.u32, "digit")
    GLOBAL const $K *keys = ${self}_ends(plan, arrays, spare).from_keys + (i64)tile * $TILE;
    @stripes.each(function(exists)
        if ($exists)
            key[k] = (keys + first)[step];
    @end)
@if V and target.prefetch then
        if (fresh_thread_index() == ${BLOCK - 1}${shape.numbers and " && !plan->numbered" or ""}) {
            GLOBAL const $V *values = ${self}_ends(plan, arrays, spare).from_values + (i64)tile * $TILE;
            prefetch_range(values, values + count);
        }
@end
    ${rank}_clear(&s->rank);
    if (held >= 0)
        ${self}_aim(s, plan, words, starts, held);
    sync_block();
    if (count && plan->mask) {
        const $O base = plan->base;
        const int shift = plan->shift;
        @stripes.each(function()
            digit[k] = ${self}_digit(base, shift, ${DIGITS - 1}, key[k]);
        @end)
        ${rank}_count(&s->rank, digit, count, ${shape.can_guess and 1 or 0});
        $rank(&s->rank, digit, count, $DIGITS);
        ${DIGITS > BLOCK and "ROLLED " or ""}for (int d = fresh_thread_index(); d < $DIGITS; d += $BLOCK) {
            const u32 begin = ${rank}_start(&s->rank, d), own = (d < ${DIGITS - 1} ? ${rank}_start(&s->rank, d + 1) : (u32)count) - begin;
            s->run[d] = low_halves(begin, own);
            ${prefix}_post(words, plan->number, (u32)tile, d, own);
        }
    } else {
        @stripes.each(function()
            digit[k] = (u32)(first + step);
        @end)
    }
    ${self}_store(s, plan, ${self}_ends(plan, arrays, spare), ${self}_count(plan, held));
@if V then
        @stripes.declare(V, "value")
        GLOBAL const $V *values = ${self}_ends(plan, arrays, spare).from_values + (i64)tile * $TILE;
    @if shape.numbers then
            const int numbered = plan->numbered;
    @end
        @stripes.each(function(exists)
        @if shape.numbers then
                value[k] = ($V)((i64)tile * $TILE + first + step);
        @end
            if ($exists${shape.numbers and " && !numbered" or ""})
                value[k] = (values + first)[step];
        @end)
@end
    sync_block();
@for _, pair in ipairs(ITEMS) do
        @stripes.each(function(exists)
            if ($exists)
                s->${pair.name}[digit[k]] = ${stripes.held(pair.T, pair.name .. "[k]")};
        @end)
@end
}
