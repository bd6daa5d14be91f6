@-- Brings the blocks' counts together in the call's output `counts`, whose items are slots: bins, channel after channel.
@-- A table of up to SLOTS can be delivered by the kernel that counts. Otherwise blocks add to cleared totals, which
@-- are the output itself where no count can be too large for it, and else scratch that a last kernel stores.
@local C, output = counts.type, bundle("output", { counts })
@local place = use("thread/operand").item(counts, "output.counts", "slot")
@need("counters")
@if target.progress then need("atomics") end
@local group = bundle("totals", concat({ "u32 *sums", "i64 wide" }, { target.progress and "u64 *meeting" or nil }))
@self.arguments, self.meets = { output, group }, target.progress
@local HIGHEST = C.class == "integer" and ("0x%xu"):format(-1 >> 64 - 8 * C.size + (C.signed and 1 or 0))
// A count that does not fit saturates.
DEVICE void ${self}_store(const $output output, i64 slot, u64 count)
{
@if HIGHEST then
        const u64 before = ${options.accumulate and "(u64)" .. place or "0"}, room = $HIGHEST - before;
        $place = ($C)(before + (count < room ? count : room));
@elseif options.accumulate then
        const double before = ${convert(place, C, types.double)}, sum = before + (double)count;
        $place = ${convert(C == types.f16 and "(sum > 65504 && before <= 65504 ? 65504 : sum)" or "sum", types.double, C)};
@else
        $place = ${convert(C == types.f16 and "(count < 65504 ? count : 65504)" or "count", types.u64, C)};
@end
}

// `wide` totals have 64 bits. They wrap, so an addition may be negative.
DEVICE void ${self}_add(const $group totals, u32 slot, i64 count)
{
    if (!totals.wide) {
        add_global(totals.sums + slot, (u32)count);
    } else {
@if target.progress then
            add_word((GLOBAL u64 *)totals.sums + slot, (u64)count);
@else
            GLOBAL u32 *const halves = totals.sums + 2 * (i64)slot;
            const u32 high = (u32)(((u64)count + add_global(halves, (u32)count)) >> 32);
            if (high)
                add_global(halves + 1, high);
@end
    }
}
@if target.progress then

    // Each block adds its count to the slot's word of state, and its arrival above that. The last to arrive has the
    // total, and leaves the word cleared: no block waits for another, and nothing needs a fence.
    DEVICE u64 ${self}_arrive(const $group totals, u32 slot, u32 count)
    {
        return add_word(totals.meeting + slot, (u64)1 << 48 | count) + count;
    }

    DEVICE void ${self}_leave(const $output output, const $group totals, u32 slot, u64 word, i64 blocks)
    {
        if ((i64)(word >> 48) == blocks - 1) {
            store_word(totals.meeting + slot, 0);
            ${self}_store(output, slot, word & 0xffffffffffff);
        }
    }
@end

// Hands on a block's `table` for the `size` slots from `base` on, which so many `blocks` have counted.
DEVICE void ${self}_deliver(const $output output, const $group totals, SHARED const u32 *table, u32 base, u32 size, i64 blocks)
{
    if (blocks == 1) {
        ROLLED for (u32 k = (u32)thread_index(); k < size; k += $BLOCK)
            ${self}_store(output, base + k, table[k]);
        return;
    }
@if target.progress then
        ROLLED for (u32 first = (u32)thread_index(); first < size; first += ${4 * BLOCK}) {
            u64 word[4];
            UNROLLED for (u32 j = 0, k = first; j < 4; j++, k += $BLOCK)
                word[j] = k < size ? ${self}_arrive(totals, k, table[k]) : 0;
            UNROLLED for (u32 j = 0, k = first; j < 4; j++, k += $BLOCK)
                ${self}_leave(output, totals, k, word[j], blocks);
        }
@else
        ROLLED for (u32 k = (u32)thread_index(); k < size; k += $BLOCK)
            if (table[k])
                ${self}_add(totals, base + k, table[k]);
@end
}
@local TILE = BLOCK > 1 and 1024 or 16384
@local THREADS = math.min(BLOCK, 256)
@local store = kernel("store", THREADS, { output, "const u32 *sums", "i64 wide", "i64 slots" }, function()
    ROLLED for (i64 slot = block_index() * $TILE + thread_index(); slot < least(slots, (block_index() + 1) * $TILE); slot += $THREADS)
        ${self}_store(output, slot, wide ? ((GLOBAL const u64 *)sums)[slot] : sums[slot]);
@end)
@local meeting = target.progress and state(8 * SLOTS)
@-- Host logic. `reserve` comes first, and `clear` and `finish` go round a kernel that adds to the totals.
@function self.reserve(needed)
    @local own = HIGHEST and C.size >= 4 and counts.kind == "array" and not options.accumulate
    i64 in_output = ${not own and "0" or C.size == 8 and "1" or "n < " .. (C.signed and tuning.portion or 2 * tuning.portion)};
    i64 wide = ${own and C.size == 8 and "1" or own and "!in_output" or "n >= " .. 2 * tuning.portion};
    buffer sums = scratch($needed && !in_output ? slots * (wide ? 8 : 4) : 0);
    @if own then
        if (in_output)
            sums = counts;
    @end
    @if meeting then
        buffer meeting = $meeting;
    @end
@end
@function self.clear()
    clear(sums, slots * (wide ? 8 : 4));
@end
@function self.finish()
    launch($store, in_output ? 0 : div_up(slots, $TILE), ${arguments(output)}, sums, wide, slots);
@end
