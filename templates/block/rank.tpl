@-- Finds where a tile's items go when it is sorted by a digit below DIGITS. Each row of block/stripes counts its digits,
@-- and a scan over all rows' counters gives the places. The steps are `clear`, a barrier, `count`, and the piece itself.
@local BLOCK, ITEMS, DIGITS = shape.BLOCK, shape.ITEMS, shape.DIGITS
@local stripes, scan = use("block/stripes", { shape = shape }), use("block/sum", { shape = shape })
@local LANES, EACH, masks = stripes.LANES, (DIGITS + BLOCK - 1) // BLOCK, not shape.votes and BLOCK > 1
@local ROWS, OWNERS = ("(%d / %s)"):format(BLOCK, LANES), (DIGITS + EACH - 1) // EACH
@-- Rows share their words in pairs, unless they need the room to check a guess.
@local guess = parameters.guesses and use("warp/guess_digits", { ITEMS = ITEMS })
@local SHARE = guess and 1 or 2
@local PAIRS = guess and ROWS or ("((%s + 1) / 2)"):format(ROWS)
@local by_votes = shape.votes and use("warp/count_digits", { ITEMS = ITEMS })
@self.sum = scan
@need("bits") need("counters")
typedef struct {
    u32 counter[$PAIRS * $DIGITS${shape.votes and " + WARP" or ""}];
@if masks then
        u32 peers[$ROWS * $DIGITS];
@end
    ${scan}_shared scan;
} ${self}_shared;

DEVICE void ${self}_clear(SHARED ${self}_shared *s)
{
    ${shape.votes and "UNROLLED " or ""}for (int k = 0; k < $PAIRS * $DIGITS; k += $BLOCK) {
        const int at = k + fresh_thread_index();
        if (k + $BLOCK <= $PAIRS * $DIGITS || at < $PAIRS * $DIGITS)
            s->counter[at] = 0;
    }
@if masks then
        ROLLED for (int at = thread_index(); at < $ROWS * $DIGITS; at += $BLOCK)
            s->peers[at] = 0;
@end
}

// Notes, above each digit, how many like it its row has before it. If `loose`, ${guess and "it tries plain atomics first" or "equal digits may change their order"}.
DEVICE void ${self}_count(SHARED ${self}_shared *s, u32 *digit, int count, int loose)
{
    const int row = ${stripes}_even_row(), half_word = (int)((u32)row % $SHARE * 16);
    SHARED u32 *counter = s->counter + (u32)row / $SHARE * $DIGITS;
@if shape.votes then
        if (row * (WARP * $ITEMS) >= count)
            return;
        // Atomics are cheaper than votes, unless all lanes want one counter.
        const int alike = count_lanes(vote(digit[0] == shuffle_word(digit[0], 0)));
        const u32 spare = ($PAIRS - (u32)row / $SHARE) * $DIGITS + (u32)${stripes}_lane();
    @if guess then
            if (loose && alike < 4 && (row + 1) * (WARP * $ITEMS) <= count) {
                if ($guess(counter, digit))
                    return;
                UNROLLED for (int k = 0; k < $ITEMS; k++)
                    digit[k] &= 0xffff;
                UNROLLED for (int d = 0; d < $DIGITS; d += WARP)
                    counter[(d + ${stripes}_lane()) % $DIGITS] = 0;
                sync_warp();
            }
    @else
            if (loose && alike < WARP) {
                const int left = count - ${stripes}_first();
                UNROLLED for (int k = 0; k < $ITEMS; k++)
                    digit[k] = low_halves(digit[k], add_shared(counter + (k * WARP < left ? digit[k] : spare), 1u << half_word) >> half_word);
                return;
            }
    @end
        // Items past the count go last.
        @stripes.fill("digit", DIGITS - 1)
        $by_votes(counter, half_word, spare, digit);
@elseif masks then
        // Lanes with the same digit find each other in a mask.
        SHARED u32 *peers = s->peers + row * $DIGITS;
        const u32 own = 1u << ${stripes}_lane();
        UNROLLED for (int k = 0; k < $ITEMS; k++) {
            if (${stripes}_first() + k * $LANES < count)
                or_shared(peers + digit[k], own);
            sync_block();
            const u32 alike = peers[digit[k]], before = (counter[digit[k]] >> half_word) + (u32)count_bits(alike & (own - 1));
            sync_block();
            if ((alike & (0 - own)) == own)
                add_shared(counter + digit[k], (u32)count_bits(alike) << half_word), peers[digit[k]] = 0;
            digit[k] = low_halves(digit[k], before);
            sync_block();
        }
        (void)loose;
@else
        @stripes.each(function()
            digit[k] |= counter[digit[k]]++ << 16;
        @end)
        (void)loose, (void)half_word;
@end
}

// Turns the counted digits, which are below `digits`, into places. It has barriers.
DEVICE void $self(SHARED ${self}_shared *s, u32 *digit, int count, int digits)
{
    const int own = fresh_thread_index() * $EACH, row = ${stripes}_row();
    u32 sum = 0;
    sync_block();
@local function own_digits(body)
    ${EACH == 1 and "" or "ROLLED "}for (int d = own; d < own + $EACH; d++) {
        if (d < digits) {
            UNROLLED for (int k = 0; k < $PAIRS; k++) {
                SHARED u32 *counter = s->counter + k * $DIGITS + d;
                const u32 own_count = *counter${guess and " & " .. (1 << guess.COUNT_BITS) - 1 or ""};
                @body()
            }
        }
    }
@end
    @own_digits(function()
        sum += own_count;
    @end)
    sum = ${scan}_post(&s->scan, ${guess and "sum" or "(sum & 0xffff) + (sum >> 16)"}, $OWNERS);
    sync_block();
    if (row * $LANES < $OWNERS) {
        sum = ${scan}_before(&s->scan, sum)${guess and "" or " * 0x10001"};
        @own_digits(function()
            *counter = sum${guess and "" or " + (own_count << 16)"};
            sum += own_count${guess and "" or " + (own_count << 16 | own_count >> 16)"};
        @end)
    }
    sync_block();
    SHARED const u32 *counter = s->counter + (u32)row / $SHARE * $DIGITS;
    @stripes.each(function()
        const u32 starts = counter[digit[k] & 0xffff];
        digit[k] = ${guess and "starts + (digit[k] >> 16)" or "((starts << (16 - (u32)row % 2 * 16)) + digit[k]) >> 16"};
    @end)
}

// The first place of a digit, until the next clear.
DEVICE u32 ${self}_start(SHARED ${self}_shared *s, int digit) { return s->counter[digit] & 0xffff; }
