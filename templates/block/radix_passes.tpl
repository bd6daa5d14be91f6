@-- Sorts a tile of words in shared memory by as many digits as its range of ordinals has, the lowest first.
@local O, stripes = word.O, use("block/stripes", { shape = shape })
@local rank = use("block/rank", { shape = shape, stable = true })
typedef ${rank}_shared ${self}_shared;

// It is stable. It needs a barrier before it, and ends with one.
DEVICE void $self(SHARED ${self}_shared *s, SHARED $word *tile, int count, $O low, $O high)
{
    const int width = ${O.size * 8} - leading_zeros_$O(high - low);
    const int total = width${segmented and (" + 32 - leading_zeros_u32((u32)%s_segment(tile[count - 1]))"):format(word.name) or ""};
    const int passes = (total + ${shape.BITS - 1}) / ${shape.BITS}, bits = (total + passes - 1) / passes;
    ROLLED for (int shift = 0; shift < total; shift += bits) {
        @stripes.declare(types.u32, "place")
        @stripes.declare(word.W, "own")
        @stripes.each(function()
            const $word one = (tile + first)[step];
            @if segmented then
                const u32 segment = (u32)${word}_segment(one);
                place[k] = shift >= width ? segment >> (shift - width)
                                          : (u32)((${word}_ordinal(one) - low) >> shift) | segment << (width - shift < 16 ? width - shift : 16);
            @else
                place[k] = (u32)((${word}_ordinal(one) - low) >> shift);
            @end
            place[k] &= (1u << bits) - 1;
        @end)
        ${rank}_count(s, place, count, bits);
        @stripes.each(function()
            own[k] = (tile + first)[step];
        @end)
        $rank(s, place, count, bits);
        @stripes.each(function()
            tile[place[k]] = ${stripes.held(word.W, "own")};
        @end)
        sync_block();
    }
}
