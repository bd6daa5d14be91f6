@-- Counts the digits of a share of the input for all passes of device/sort_radix.
@local K, O, BLOCK, TILE, BITS, DIGITS = order.T, order.O, shape.BLOCK, shape.TILE, shape.BITS, shape.DIGITS
@local stripes, plan = use("block/stripes", { shape = shape }), use("thread/radix_plan", { order = order, BITS = BITS })
@local PASSES, COPIES, union = plan.PASSES, 32, use("warp/total", { kind = "union", T = types.u32 })
@-- Lanes that count in different copies use different banks.
@while COPIES > 1 and PASSES * DIGITS * COPIES * 4 + 4 > 8 * TILE do COPIES = COPIES // 2 end
@self.PASSES = PASSES
@need("atomics") need("counters")
typedef struct {
    u32 counter[${PASSES * DIGITS * COPIES}], varying;
} ${self}_shared;

// Adds the plan's digits of the tiles `share`, `share + block_count()`... to the totals. Gives a bit for each digit in which
// they differ from the first key, and all bits if one is below the plan's base. It has barriers.
DEVICE u32 $self(SHARED ${self}_shared *s, GLOBAL u64 *totals, GLOBAL const $K *keys, i64 share, i64 total, radix_plan plan)
{
    const $O reference = $order(keys[0]) - plan.base;
    UNROLLED_BY_4 for (int at = fresh_thread_index(); at < ${PASSES * DIGITS * COPIES}; at += $BLOCK)
        s->counter[at] = 0;
    if (thread_index() == 0)
        s->varying = 0;
    sync_block();
    $O differ = 0;
    int below = 0;
    ROLLED for (i64 start = share * $TILE; start < total; start += block_count() * $TILE) {
        const int count = (int)least(total - start, $TILE);
        @stripes.declare(O, "ordinal")
        @stripes.each(function(exists)
            ordinal[k] = $order((keys + start)[$exists ? first + step : 0]);
        @end)
        @stripes.each(function()
            below |= ordinal[k] < plan.base;
            ordinal[k] -= plan.base, differ |= ordinal[k] ^ reference;
        @end)
        ROLLED for (int pass = 0; pass < $PASSES; pass++) {
            SHARED u32 *counter = s->counter + pass * ${DIGITS * COPIES} + (u32)fresh_thread_index() % $COPIES;
            if (plan.digits >> pass & 1) {
                @stripes.each(function(exists)
                    add_shared(counter + ((u32)(ordinal[k] >> pass * $BITS) & ${DIGITS - 1}) * $COPIES, $exists);
                @end)
            }
        }
    }
    const u32 varying = $union(below ? ~0u : radix_digits_in(differ));
    if (${stripes}_lane() == 0)
        or_shared(&s->varying, varying);
    sync_block();
    ROLLED for (int bin = fresh_thread_index(); bin < ${PASSES * DIGITS}; bin += $BLOCK) {
        u64 sum = 0;
        UNROLLED_BY_4 for (int k = 0; k < $COPIES; k++)
            sum += s->counter[bin * $COPIES + (k + bin / ${32 // COPIES}) % $COPIES];
        if (sum)
            add_word(totals + bin, sum);
    }
    return s->varying;
}
