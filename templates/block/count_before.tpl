@-- Places a warp's worth of ordinals of O by comparing each with all others. The block's warps share those out.
@need("bits") need("counters") need("votes")
// A bit for each of 32 ordinals that is less than x.
DEVICE u32 ${self}_below(SHARED const $O *ordinal, $O x)
{
    u32 set = 0;
    UNROLLED for (int k = 0; k < 32; k++)
        if (ordinal[k] < x)
            set += 1u << k;
    return set;
}

DEVICE u32 ${self}_lowest_bits(int count) { return count <= 0 ? 0 : count < 32 ? (1u << count) - 1 : ~0u; }

// Adds to `before` how many ordinals from `begin` to `end` go before x, which is at `own`. There is room for `count`
// rounded up to 32.
DEVICE void $self(SHARED u32 *before, SHARED const $O *ordinal, int count, $O x, int own, int begin, int end)
{
    u32 sum = 0;
    ROLLED for (int next = (int)((u32)thread_index() / WARP * 32); next < count; next += $BLOCK / WARP * 32) {
        const u32 inside = ${self}_lowest_bits(end - next) & ~${self}_lowest_bits(begin - next), earlier = ${self}_lowest_bits(own - next);
        // An earlier one goes first if it is equal, too.
        ROLLED for (int ties = 0; ties < 2; ties++) {
            const u32 these = inside & (ties ? earlier : ~earlier);
            if (vote(these != 0))
                sum += (u32)count_bits(these & (ties && x + 1 == 0 ? ~0u : ${self}_below(ordinal + next, x + (u32)ties)));
        }
    }
    add_shared(before, sum);
}
