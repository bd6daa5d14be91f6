@-- Finds where a tile's items go when it is sorted by a digit of up to log2(DIGITS) bits. Each row of block/stripes
@-- counts its digits, and a scan over all rows' counters gives the places. Equal digits keep their order if `stable`.
@-- `unrolled` is faster where most bits are used, and longer.
@local BLOCK, ITEMS, DIGITS = shape.BLOCK, shape.ITEMS, shape.DIGITS
@local stripes, scan = use("block/stripes", { shape = shape }), use("block/sum", { shape = shape })
@local LANES, EACH, atomic = stripes.LANES, (DIGITS + BLOCK - 1) // BLOCK, shape.votes and not stable
@local ROWS, C = ("(%d / %s)"):format(BLOCK, LANES), atomic and "u32" or "u16"
@need("bits") need("counters")
@if shape.votes then need("votes") need("shuffle") end
typedef struct {
    $C counter[$ROWS * $DIGITS];
@if not shape.votes and LANES > 1 then
        u32 peers[$ROWS * $DIGITS];
@end
    ${scan}_shared scan;
} ${self}_shared;
@if shape.votes then
    @local BATCH = parameters.unrolled and 1 or (ITEMS + (ITEMS + 8) // 9 - 1) // ((ITEMS + 8) // 9)

    // A vote on each bit finds the lanes with the same digit. The last of them adds them all to its counter.
    DEVICE void ${self}_by_votes(SHARED $C *counter, u32 *digit, int bits)
    {
        const lanes own = (lanes)1 << ${stripes}_lane();
        (void)bits;
        UNROLLED for (int first = 0; first < $ITEMS; first += $BATCH) {
            lanes peers[$BATCH];
            UNROLLED for (int k = 0; k < $BATCH; k++)
                peers[k] = ~(lanes)0;
            ${parameters.unrolled and "UNROLLED" or "ROLLED"} for (u32 bit = 1u << ${parameters.unrolled and shape.BITS or "bits"} >> 1; bit; bit >>= 1) {
                UNROLLED for (int k = 0; k < $BATCH; k++)
                    if (first + k < $ITEMS)
                        peers[k] &= lanes_alike(digit[first + k], bit);
            }
            UNROLLED for (int k = 0; k < $BATCH; k++) {
                if (first + k < $ITEMS) {
                    const u32 before = counter[digit[first + k]] + (u32)count_lanes(peers[k] & (own - 1));
                    sync_warp();
                    if (peers[k] <= (own | (own - 1)))
                        counter[digit[first + k]] = ($C)(before + 1);
                    sync_warp();
                    digit[first + k] |= before << 16;
                }
            }
        }
    }
@end

// Notes, above each digit, how many like it its row has before it. Put a barrier before the next use of s.
DEVICE void ${self}_count(SHARED ${self}_shared *s, u32 *digit, int count, int bits)
{
    const int row = ${stripes}_even_row(), lane = ${stripes}_lane();
    SHARED $C *counter = s->counter + row * $DIGITS;
    ${shape.votes and "UNROLLED " or ""}for (int d = 0; d < $DIGITS; d += $LANES) {
        if (d + lane < $DIGITS)
            counter[d + lane] = 0${not shape.votes and LANES > 1 and (", s->peers[row * %d + d + lane] = 0"):format(DIGITS) or ""};
    }
    // Items past the count go last.
    @stripes.fill("digit", "(1u << bits) - 1")
    (void)bits;
@if shape.votes then
        sync_warp();
        if (row * (WARP * $ITEMS) >= count)
            return;
    @if atomic then
            // Atomics are cheaper than votes, unless many lanes want one counter.
            const int alike = count_lanes(vote(digit[0] == shuffle_word(digit[0], WARP / 2)));
            if ((row + 1) * (WARP * $ITEMS) <= count && alike < WARP / 4) {
                UNROLLED for (int k = 0; k < $ITEMS; k++)
                    digit[k] |= add_shared(counter + digit[k], 1) << 16;
                return;
            }
    @end
        ${self}_by_votes(counter, digit, bits);
@elseif LANES == 1 then
        @stripes.each(function()
            digit[k] |= (u32)counter[digit[k]]++ << 16;
        @end)
@else
        // Lanes with the same digit find each other in a mask.
        SHARED u32 *peers = s->peers + row * $DIGITS;
        const u32 own = 1u << lane;
        UNROLLED for (int k = 0; k < $ITEMS; k++) {
            // Rows without items keep the barriers, and go last too.
            digit[k] = row * ($LANES * $ITEMS) < count ? digit[k] : (1u << bits) - 1;
            sync_block();
            or_shared(peers + digit[k], own);
            sync_block();
            const u32 alike = peers[digit[k]], before = counter[digit[k]] + (u32)count_bits(alike & (own - 1));
            sync_block();
            if ((alike >> 1) < own)
                counter[digit[k]] = ($C)(before + 1), peers[digit[k]] = 0;
            digit[k] |= before << 16;
        }
@end
}

// Turns the counted digits into places. It has barriers, and leaves the first place of digit d in s->counter[d].
DEVICE void $self(SHARED ${self}_shared *s, u32 *digit, int count, int bits)
{
    const int first = fresh_thread_index() * $EACH, row = ${stripes}_row();
    u32 sum = 0;
    sync_block();
@local function own_digits(body)
    ${EACH == 1 and "" or "ROLLED "}for (int d = first; d < first + $EACH; d++) {
        if (d < 1 << bits) {
            UNROLLED for (int k = 0; k < $ROWS; k++) {
                const u32 own = s->counter[k * $DIGITS + d];
                @body()
                sum += own;
            }
        }
    }
@end
    @own_digits(function() end)
    sum = ${scan}_post(&s->scan, sum, ${(DIGITS + EACH - 1) // EACH});
    sync_block();
    if (row * $LANES < ${(DIGITS + EACH - 1) // EACH}) {
        sum = ${scan}_before(&s->scan, sum);
        @own_digits(function()
            s->counter[k * $DIGITS + d] = ($C)sum;
        @end)
    }
    sync_block();
    SHARED const $C *counter = s->counter + row * $DIGITS;
    @stripes.each(function()
        digit[k] = counter[digit[k] & 0xffff] + (digit[k] >> 16);
    @end)
}
