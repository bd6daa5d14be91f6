@-- Sorts a tile of words in shared memory by as many digits as its range of ordinals has, the lowest first.
@local O, BLOCK, stripes = word.O, shape.BLOCK, use("block/stripes", { shape = shape })
@local rank, guesses = use("block/rank", { shape = shape }), shape.votes and shape.tuning.lanes_in_order == 1
@local least_of = guesses and not segmented and use("warp/total", { kind = "least", T = O })
typedef struct {
    ${rank}_shared rank;
    u32 unsorted;
} ${self}_shared;

@local function permute(body)
    @stripes.declare(word.W, "own")
    @stripes.each(function()
        own[k] = (tile + first)[step];
    @end)
    @local place = body()
    @stripes.each(function(exists)
        if ($exists)
            tile[$place] = ${stripes.held(word.W, "own[k]")};
    @end)
    sync_block();
@end
DEVICE void ${self}_pass(SHARED ${rank}_shared *s, SHARED $word *tile, int count, $O low, int width, int shift, int bits, int loose)
{
    ${rank}_clear(s);
    @stripes.declare(types.u32, "place")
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
    (void)width;
    sync_block();
    ${rank}_count(s, place, count, loose);
    @permute(function()
        $rank(s, place, count, 1 << bits);
        @return "place[k]"
    @end)
}
@if guesses then

    // `check` counts the calls, from 1.
    DEVICE int ${self}_went_wrong(SHARED ${self}_shared *s, SHARED $word *tile, int count, u32 check)
    {
        int wrong = 0;
        UNROLLED_BY_4 for (int i = fresh_thread_index() + 1; i < count; i += $BLOCK)
            wrong |= ${word}_before(tile[i], tile[i - 1]);
        if (wrong)
            max_shared(&s->unsorted, check);
        sync_block();
        return s->unsorted == check;
    }
    @if not segmented then

        // If some samples suggest few distinct keys, how many of their lowest bits tell none apart. Each warp looks at the
        // same samples, so they agree without a barrier.
        DEVICE int ${self}_idle_bits(SHARED $word *tile, int count, $O low)
        {
            const $O own = ${word}_ordinal(tile[${stripes}_lane() * count / WARP]) - low;
            $O nearest = ~($O)0;
            int equal = 0;
            UNROLLED_BY_4 for (int k = 0; k < 32; k++) {
                const $O apart = own ^ (${word}_ordinal(tile[(2 * k + 1) * count / 64]) - low);
                equal |= apart == 0, nearest = apart && apart < nearest ? apart : nearest;
            }
            nearest = $least_of(nearest);
            return count_lanes(vote(equal)) > WARP * 5 / 8 ? ${O.size * 8 - 1} - leading_zeros_$O(nearest) : 0;
        }

        // Whether any neighbours differ below bit `top` alone. Samples miss rare keys, and a wrong guess wastes passes.
        DEVICE int ${self}_needs_low_bits(SHARED ${self}_shared *s, SHARED $word *tile, int count, $O low, int top)
        {
            int needs = 0;
            UNROLLED_BY_4 for (int i = fresh_thread_index() + 1; i < count; i += $BLOCK) {
                const $O apart = (${word}_ordinal(tile[i]) - low) ^ (${word}_ordinal(tile[i - 1]) - low);
                needs |= apart && !(apart >> top);
            }
            ${rank.sum}_post_for_total(&s->rank.scan, (u32)needs);
            sync_block();
            return ${rank.sum}_total(&s->rank.scan) != 0;
        }
    @end
    @if word.tagged then

        DEVICE void ${self}_undo(SHARED $word *tile, int count)
        {
            @permute(function()
                sync_block();
                @return ("%s_position(own[k])"):format(word.name)
            @end)
        }
    @end
@end

// It is stable. A `lumpy` tile may have few distinct keys. It needs a barrier before it, and ends with one.
DEVICE void $self(SHARED ${self}_shared *s, SHARED $word *tile, int count, $O low, $O high, int lumpy)
{
    (void)lumpy;
    const int width = ${O.size * 8} - leading_zeros_$O(high - low);
    const int total = width${segmented and (" + 32 - leading_zeros_u32((u32)%s_segment(tile[count - 1]))"):format(word.name) or ""};
    const int passes = (total + ${shape.BITS - 1}) / ${shape.BITS}, bits = (total + passes - 1) / passes;
@if guesses then
        // Atomics serve a warp's lanes in order here, but nothing promises it. So the result is checked.
        if (fresh_thread_index() == 0)
            s->unsorted = 0;
        enum { TOP_DIGITS = 1, GUESSING, SURE };
        const int idle = ${segmented and "0" or ("lumpy && passes > 1 ? %s_idle_bits(tile, count, low) : 0"):format(self.name)};
        const int top = width - ((idle < width ? width - idle : 1) + ${shape.BITS - 1}) / ${shape.BITS} * ${shape.BITS};
        int way = ${segmented and "GUESSING" or ("top > 0 && !%s_needs_low_bits(s, tile, count, low, top) ? TOP_DIGITS : GUESSING"):format(self.name)};
        ROLLED for (int shift = way == TOP_DIGITS ? top : 0; shift < total;) {
            const int step = way == TOP_DIGITS ? ${shape.BITS} : bits;
            ${self}_pass(&s->rank, tile, count, low, width, shift, step, way != SURE);
            shift += step;
            if (shift >= total && way != SURE && ${self}_went_wrong(s, tile, count, (u32)way)) {
                shift = 0, way++;
    @if word.tagged then
                    if (way == SURE)
                        ${self}_undo(tile, count);
    @end
            }
        }
@else
        ROLLED for (int shift = 0; shift < total; shift += bits)
            ${self}_pass(&s->rank, tile, count, low, width, shift, bits, 0);
@end
}
