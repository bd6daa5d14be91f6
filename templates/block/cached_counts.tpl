@-- Counts any number of slots, with the interface of block/packed_counts. The first slot to ask for a line of shared
@-- memory has it until the next flush, and the others go straight to the `totals`. Frequent slots tend to be first.
@local count_up, group = use("thread/count_up", { BLOCK = BLOCK }), totals.arguments[2]
@local BITS = 1
@while 16 << BITS <= BYTES do BITS = BITS + 1 end
@need("claims")
@self.bytes = 8 << BITS
typedef struct {
    u32 owner[${1 << BITS}], count[${1 << BITS}];
} ${self}_shared;

DEVICE void ${self}_clear(SHARED ${self}_shared *s, u32 size)
{
    (void)size;
    UNROLLED_BY_4 for (int line = thread_index(); line < ${1 << BITS}; line += $BLOCK)
        s->owner[line] = ~0u, s->count[line] = 0;
}

DEVICE void ${self}_add(SHARED ${self}_shared *s, const $group totals, u32 base, u32 size, u32 k, u32 count)
{
    const u32 line = k * 0x9e3779b1u >> ${32 - BITS};
    (void)base, (void)size;
    if (claim_shared(s->owner + line, k))
        $count_up(s->count + line, count);
    else
        ${totals}_add(totals, k, count);
}

// It leaves the lines cleared.
DEVICE void ${self}_flush(SHARED ${self}_shared *s, const $group totals, u32 base, u32 size)
{
    (void)base, (void)size;
    ROLLED for (int line = thread_index(); line < ${1 << BITS}; line += $BLOCK) {
        if (s->count[line])
            ${totals}_add(totals, s->owner[line], s->count[line]);
        s->owner[line] = ~0u, s->count[line] = 0;
    }
}
