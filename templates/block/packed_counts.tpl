@-- Counts in shared memory with two slots in a word. A counter just wraps: the thread that sees it do so tells the
@-- `totals`, and takes back from them what was carried into the neighbour.
@local count_up, group = use("thread/count_up", { BLOCK = BLOCK }), totals.arguments[2]
@self.SLOTS, self.bytes = BYTES // 4 * 2, BYTES
typedef struct {
    u32 word[${BYTES // 4}];
} ${self}_shared;

DEVICE void ${self}_clear(SHARED ${self}_shared *s, u32 size)
{
    UNROLLED_BY_4 for (u32 k = (u32)thread_index(); k < (size + 1) / 2; k += $BLOCK)
        s->word[k] = 0;
}

// The block has the `size` slots from `base` on, and k counts from there.
DEVICE void ${self}_add(SHARED ${self}_shared *s, const $group totals, u32 base, u32 size, u32 k, u32 count)
{
    const u32 shift = k % 2 * 16, before = $count_up(s->word + k / 2, count << shift);
    if ((before >> shift & 0xffff) + count > 0xffff) {
        ${totals}_add(totals, base + k, 0x10000);
        if (!shift && k + 1 < size)
            ${totals}_add(totals, base + k + 1, before >> 16 == 0xffff ? 0xffff : -1);
    }
}

DEVICE void ${self}_flush(SHARED ${self}_shared *s, const $group totals, u32 base, u32 size)
{
    ROLLED for (u32 first = (u32)thread_index(); first < size; first += ${4 * BLOCK}) {
        u32 count[4];
        UNROLLED for (u32 j = 0, k = first; j < 4; j++, k += $BLOCK)
            count[j] = k < size ? s->word[k / 2] >> k % 2 * 16 & 0xffff : 0;
        UNROLLED for (u32 j = 0, k = first; j < 4; j++, k += $BLOCK)
            if (count[j])
                ${totals}_add(totals, base + k, count[j]);
    }
}
