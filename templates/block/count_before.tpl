@-- Places a warp's worth of keys by comparing each with all others. Several warps can share those out.
@-- It takes the keys' ordinals, or under a comparator the keys themselves.
@local O = order.O
@need("bits") need("counters") need("votes") need("shuffle")
// Sets of bits are added up as floats, which leaves the integer units to compare.
DEVICE float add_if(bool yes, float sum, float x) { return yes ? sum + x : sum; }

@if order.compares then
    // A bit for each of `these` 32 keys that goes before x. Both of a pair ask the comparator the same.
    DEVICE u32 ${self}_below(SHARED const $O *key, $O x, u32 these, int earlier)
    {
        float low = 0, high = 0;
    @for _, test in ipairs({ { "if (earlier)", "x, key[k%s]" }, { "else", "key[k%s], x" } }) do
            ${test[1]} {
                UNROLLED for (int k = 0; k < 16; k++) {
                    low = add_if(${order}_before(${test[2]:format("")}), low, (float)(1 << k));
                    high = add_if(${order}_before(${test[2]:format(" + 16")}), high, (float)(1 << k));
                }
            }
    @end
        const u32 set = low_halves((u32)low, (u32)high);
        return these & (earlier ? ~set : set);
    }
@else
    // A bit for each of `these` 32 ordinals that goes before x. An earlier one does if it is equal, too.
    DEVICE u32 ${self}_below(SHARED const $O *ordinal, $O x, u32 these, int earlier)
    {
        float low = 0, high = 0;
        x += (u32)earlier;
        UNROLLED for (int k = 0; k < 16; k++)
            low = add_if(ordinal[k] < x, low, (float)(1 << k)), high = add_if(ordinal[k + 16] < x, high, (float)(1 << k));
        return earlier && x == 0 ? these : these & low_halves((u32)low, (u32)high);
    }
@end

DEVICE u32 ${self}_lowest_bits(int count) { return count <= 0 ? 0 : count < 32 ? (1u << count) - 1 : ~0u; }

// Adds to `before` how many from `begin` to `end` go before x, which is at `own`, in one of so many parts. No lane begins
// before the first. The ordinals are filled up to a multiple of 32.
DEVICE void $self(SHARED u32 *before, SHARED const $O *ordinal, $O x, int own, int begin, int end, int part, int parts)
{
    u32 sum = 0;
    ROLLED for (int next = (int)(shuffle_word((u32)begin, 0) / 32 + (u32)part) * 32; vote(next < end); next += parts * 32) {
        const u32 inside = ${self}_lowest_bits(end - next) & ~${self}_lowest_bits(begin - next), earlier = ${self}_lowest_bits(own - next);
        ROLLED for (int side = 0; side < 2; side++) {
            const u32 these = inside & (side ? earlier : ~${self}_lowest_bits(own${order.compares and " + 1" or ""} - next));
            if (vote(these != 0))
                sum += (u32)count_bits(${self}_below(ordinal + next, x, these, side));
        }
    }
    add_shared(before, sum);
}
