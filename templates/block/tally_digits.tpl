@-- Counts the digits of a share of the input for all passes of device/sort_radix.
@local K, O, BLOCK, TILE, BITS, DIGITS = order.T, order.O, shape.BLOCK, shape.TILE, shape.BITS, shape.DIGITS
@local stripes, plan = use("block/stripes", { shape = shape }), use("thread/radix_plan", { order = order, BITS = BITS })
@local PASSES, COPIES, union = plan.PASSES, 32, use("warp/total", { kind = "union", T = types.u32 })
@-- Lanes that count in different copies use different banks.
@while COPIES > 1 and PASSES * DIGITS * COPIES * 4 + 4 > 8 * TILE do COPIES = COPIES // 2 end
@local scan, EACH = use("block/sum", { shape = shape }), (DIGITS + BLOCK - 1) // BLOCK
@self.PASSES = PASSES
@need("atomics") need("counters")
typedef struct {
    u32 counter[${PASSES * DIGITS * COPIES}], varying;
    ${scan}_shared scan;
} ${self}_shared;

// Adds the keys of the tiles `share`, `share + block_count()`... to the starts of all greater digits. Gives a bit for each digit in which
// they differ from the first key, and all bits if one is below the plan's base. It has barriers.
DEVICE u32 $self(SHARED ${self}_shared *s, GLOBAL u64 *starts, GLOBAL const $K *keys, i64 share, i64 total, int length,
                 radix_plan plan)
{
    const $O reference = $order(keys[0]) - plan.base;
    UNROLLED_BY_4 for (int at = fresh_thread_index(); at < ${PASSES * DIGITS * COPIES}; at += $BLOCK)
        s->counter[at] = 0;
    if (thread_index() == 0)
        s->varying = 0;
    sync_block();
    $O differ = 0;
    int below = 0;
    ROLLED for (i64 start = share * length; start < total; start += block_count() * length) {
        const int count = (int)least(total - start, length);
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
    ROLLED for (int pass = 0; pass < $PASSES; pass++) {
        if (!(plan.digits >> pass & 1))
            continue;
        const int first = fresh_thread_index() * $EACH;
        u32 own[$EACH], sum = 0;
        UNROLLED for (int d = 0; d < $EACH; d++) {
            own[d] = sum;
            UNROLLED_BY_4 for (int k = 0; first + d < $DIGITS && k < $COPIES; k++)
                sum += s->counter[(pass * $DIGITS + first + d) * $COPIES + (u32)(k + first / ${32 // COPIES}) % $COPIES];
        }
        sum = ${scan}_post(&s->scan, sum, $DIGITS);
        sync_block();
        sum = ${scan}_before(&s->scan, sum);
        UNROLLED for (int d = 0; d < $EACH; d++)
            if (first + d < $DIGITS)
                add_word(starts + pass * $DIGITS + first + d, sum + own[d]);
        sync_block();
    }
    return s->varying;
}
