@-- Gives a tile of a radix pass the number of items with a digit in all earlier tiles. Each tile has a row of words, in
@-- which it posts first its own counts and then its whole ones. It adds up earlier rows until it meets a whole count.
@need("atomics")
@self.row_bytes = 8 * DIGITS
// Above a count is whether it is whole, and above that its pass, from 1.
DEVICE void ${self}_store(GLOBAL u64 *words, u32 tile, int digit, u32 mark, u64 count)
{
    store_word(words + (u64)tile * $DIGITS + digit, (u64)mark << 56 | count);
}
DEVICE void ${self}_clear(GLOBAL u64 *words, u32 tile, int digit) { ${self}_store(words, tile, digit, 0, 0); }
DEVICE void ${self}_post(GLOBAL u64 *words, int pass, u32 tile, int digit, u32 own) { ${self}_store(words, tile, digit, 2 * (u32)pass + 2, own); }

DEVICE i64 $self(GLOBAL u64 *words, int pass, u32 tile, int digit, u32 own)
{
    const u32 partial = 2 * (u32)pass + 2;
    u64 before = 0;
    u32 mark = partial;
    ROLLED for (int next = (int)tile - 1; next >= 0 && mark != partial + 1;) {
        if (mark != partial)
            pause_polling();
        u64 word[$BATCH];
        UNROLLED for (int k = 0; k < $BATCH; k++)
            word[k] = k <= next ? load_word(words + (u64)next * $DIGITS + digit - k * $DIGITS) : 0;
        mark = partial;
        UNROLLED for (int k = 0; k < $BATCH; k++) {
            if (mark == partial) {
                mark = (u32)(word[k] >> 56);
                if (mark >= partial)
                    before += word[k], next--;
            }
        }
    }
    before &= (1ul << 56) - 1;
    ${self}_store(words, tile, digit, partial + 1, before + own);
    return (i64)before;
}
