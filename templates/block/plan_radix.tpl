@-- Judges from samples whether radix passes would beat a sample sort: if few digits vary, or if the keys
@-- have so little entropy that they will crowd in every bucket, as they do in the whole.
@local O, stripes = order.O, use("block/stripes", { shape = shape })
@local plan = use("thread/radix_plan", { order = order, BITS = BITS })
@local function total(kind) return use("warp/total", { kind = kind, T = types.u32 }) end
@local union, sum, wide = total("union"), total("sum"), O.size == 8
@local FEW = shape.tuning.radix_passes
@self.ALL = (1 << plan.PASSES) - 1
@need("bits") need("counters")
typedef struct {
    u32 low_varying, high_varying, unequal, flips;
} ${self}_shared;

// Put a barrier between this and the piece.
DEVICE void ${self}_clear(SHARED ${self}_shared *s)
{
    if (thread_index() == 0)
        s->low_varying = s->high_varying = s->unequal = s->flips = 0;
}

DEVICE u32 ${self}_ones($O x) { return (u32)(count_bits((u32)x)${wide and " + count_bits((u32)(x >> 32))" or ""}); }

// The samples lie from `low` to `high`. It has a barrier.
DEVICE radix_plan $self(SHARED ${self}_shared *s, SHARED const $O *ordinal, int count, $O low, $O high, int crowded)
{
    // Samples on both sides of a round number, such as 0, are moved to the middle of what their digits can hold.
    const int width = (int)most((${O.size * 8 + BITS - 1} - leading_zeros_$O(high - low)) / $BITS, $FEW) * $BITS;
    const $O margin = width < ${order.bits} && (low ^ high) >> width ? ((($O)1 << width) - 1 - (high - low)) / 2 : low;
    radix_plan plan = {low > margin ? low - margin : 0, 0};
    $O varying = 0;
    u32 unequal = 0, flips = 0;
    ROLLED for (int i = fresh_thread_index(); i < count; i += ${shape.BLOCK}) {
        // Neighbours in sorted input would be alike.
        const $O own = ordinal[i], apart = own ^ ordinal[multiply_high((u32)i * 0x9e3779b1u, (u32)count)];
        varying |= (own - plan.base) ^ (low - plan.base);
        unequal += apart != 0, flips += ${self}_ones(apart);
    }
    const u32 low_varying = $union((u32)varying), high_varying = ${wide and union.name .. "((u32)(varying >> 32))" or "0"};
    unequal = $sum(unequal), flips = $sum(flips);
    if (${stripes}_lane() == 0) {
        or_shared(&s->low_varying, low_varying), or_shared(&s->high_varying, high_varying);
        add_shared(&s->unequal, unequal), add_shared(&s->flips, flips);
    }
    sync_block();
    varying = ${wide and "(u64)s->high_varying << 32 | " or ""}s->low_varying;
    plan.digits = radix_digits_in(varying ? varying : 1);
    // Other keys reach further than the samples.
    if (count_bits(plan.digits) < $FEW)
        plan.digits |= 2u << highest_bit(plan.digits) & ${self.ALL};
    // Random keys differ in half of the bits that vary, and the AND of two words in three eighths.
    const int poor = crowded && s->flips * 100 < s->unequal * ${self}_ones(varying) * 43;
    if (count_bits(plan.digits) > (poor ? ${shape.tuning.poor_passes} : $FEW))
        plan.digits = 0;
    return plan;
}
