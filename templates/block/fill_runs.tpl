@-- Writes RUNS runs of equal items of U, which is u8 or u16, one after another. RUNS is a power of two.
@local WIDTH = 16 // U.size
@local pack = use("thread/pack", { name = "fill_pack", T = types.u32, space = "GLOBAL", shape = { width = 4, align = 16 } })
typedef struct {
    int end[$RUNS]; // they ascend to the count
    $U item[$RUNS];
} ${self}_shared;

DEVICE void $self(SHARED const ${self}_shared *s, GLOBAL $U *to, int count)
{
    // Neighbouring threads write neighbouring packs, if they lie within one run. Each warp starts at a cache line.
    const int skew = (int)((size_t)to % 128 / ${U.size});
    int end = 0;
    u32 word = 0;
    ROLLED for (int at = thread_index() * $WIDTH - skew; at + $WIDTH <= count; at += ${BLOCK * WIDTH}) {
        if (at >= end) {
            int run = 0;
            UNROLLED for (int step = ${RUNS // 2}; step > 0; step /= 2)
                run += s->end[run + step - 1] <= at ? step : 0;
            end = s->end[run], word = s->item[run] * ${U.size == 1 and "0x1010101u" or "0x10001u"};
        }
        if (at >= 0 && at + $WIDTH <= end) {
            $pack packed;
            UNROLLED for (int k = 0; k < 4; k++)
                packed.item[k] = word;
            ${pack}_store((GLOBAL u32 *)(to + at), packed);
        }
    }

    // One thread writes what a run has before and after its whole packs.
    ROLLED for (int run = thread_index(); run < $RUNS; run += $BLOCK) {
        const int first = run > 0 ? s->end[run - 1] : 0, stop = s->end[run];
        const int head = (int)least(stop, first + (-(first + skew) & ${WIDTH - 1}));
        const $U item = s->item[run];
        ROLLED for (int at = first; at < head; at++)
            to[at] = item;
        ROLLED for (int at = (int)most(head, stop - ((stop + skew) & ${WIDTH - 1})); at < stop; at++)
            to[at] = item;
    }
}
