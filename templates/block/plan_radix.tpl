@-- Judges from samples whether so few digits vary that radix passes would beat a sample sort.
@local O, stripes, FEW = order.O, use("block/stripes", { shape = shape }), shape.tuning.radix_passes
@local plan, union = use("thread/radix_plan", { order = order, BITS = BITS }), use("warp/total", { kind = "union", T = types.u32 })
@need("bits") need("counters")
// The samples' ordinals lie from `low` to `high`. `varying` starts at 0. It has a barrier.
DEVICE radix_plan $self(SHARED u32 *varying, SHARED const $O *ordinal, int count, $O low, $O high)
{
    // Samples on both sides of a round number, such as 0, are moved to the middle of what their digits can hold.
    const $O room = (($O)1 << ${math.min(FEW * BITS, O.size * 8 - 1)}) - 1;
    const $O margin = high - low <= room && (low ^ high) > room ? (room - (high - low)) / 2 : low;
    radix_plan plan = {low > margin ? low - margin : 0, 0};
    $O differ = 0;
    ROLLED for (int i = fresh_thread_index(); i < count; i += ${shape.BLOCK})
        differ |= (ordinal[i] - plan.base) ^ (low - plan.base);
    const u32 own = $union(radix_digits_in(differ));
    if (${stripes}_lane() == 0)
        or_shared(varying, own);
    sync_block();
    plan.digits = *varying ? *varying : 1;
    // Other keys reach further than the samples.
    if (count_bits(plan.digits) < $FEW)
        plan.digits |= 2u << highest_bit(plan.digits) & ${(1 << plan.PASSES) - 1};
    plan.digits = count_bits(plan.digits) <= $FEW ? plan.digits : 0;
    return plan;
}
