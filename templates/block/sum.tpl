@-- Adds up one u32 from each thread, in steps that let several sums share a barrier: post them, put a barrier, and then
@-- ask for what is needed. Put another before the next post.
@local BLOCK, stripes = shape.BLOCK, use("block/stripes", { shape = shape })
@if shape.votes then
    @local total = use("warp/total", { kind = "sum", T = types.u32 })
    @need("shuffle")
    typedef struct {
        u32 part[$BLOCK / WARP];
    } ${self}_shared;

    // The threads from `active` on have 0. The result is for _before.
    DEVICE u32 ${self}_post(SHARED ${self}_shared *s, u32 x, int active)
    {
        const int row = ${stripes}_even_row(), lane = ${stripes}_lane();
        u32 sum = x;
        if (row * WARP < active) {
            UNROLLED for (int distance = 1; distance < WARP; distance *= 2) {
    @if target.warp_totals then
                    sum = add_earlier_lane(sum, distance);
    @else
                    const u32 earlier = shuffle_word(sum, lane - distance);
                    sum += lane >= distance ? earlier : 0;
    @end
            }
        }
        if (lane == WARP - 1)
            s->part[row] = sum;
        return sum - x;
    }

    DEVICE void ${self}_post_for_total(SHARED ${self}_shared *s, u32 x)
    {
        x = $total(x);
        if (${stripes}_lane() == 0)
            s->part[${stripes}_row()] = x;
    }

    DEVICE u32 ${self}_of_rows(SHARED ${self}_shared *s, int rows)
    {
        const int lane = ${stripes}_lane();
        return $total(lane < rows ? s->part[lane] : 0);
    }
    DEVICE u32 ${self}_before(SHARED ${self}_shared *s, u32 posted) { return posted + ${self}_of_rows(s, ${stripes}_row()); }
    DEVICE u32 ${self}_total(SHARED ${self}_shared *s) { return ${self}_of_rows(s, $BLOCK / WARP); }
@else
    @local scan = use("block/scan", { op = use("thread/sum", { T = types.u32 }), BLOCK = BLOCK })
    typedef struct {
        ${scan}_shared scan;
        u32 total;
    } ${self}_shared;

    DEVICE u32 ${self}_post(SHARED ${self}_shared *s, u32 x, int active)
    {
        u32 before;
        const u32 total = $scan(&s->scan, x, $BLOCK, &before);
        if (thread_index() == 0)
            s->total = total, before = 0;
        (void)active;
        return before;
    }
    DEVICE void ${self}_post_for_total(SHARED ${self}_shared *s, u32 x) { ${self}_post(s, x, $BLOCK); }
    DEVICE u32 ${self}_before(SHARED ${self}_shared *s, u32 posted) { (void)s; return posted; }
    DEVICE u32 ${self}_total(SHARED ${self}_shared *s) { return s->total; }
@end
