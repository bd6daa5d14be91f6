// Sorts whose types, order, arrays, tile and tuning are all drawn from the seed.
#include <stdio.h>

#include "segments.h"

#define ANY(type, ...) ((const type[]){__VA_ARGS__})[random_below(COUNT(((const type[]){__VA_ARGS__})))]

static prim_type compared;

// The sign and a rough size, so many keys tie, and so do all NaNs with 0.
static int coarse(float x)
{
    return (x > 0) + (x > 50) + (x > 30000) - (x < 0) - (x < -50);
}

static bool is_coarsely_less(const void *a, const void *b)
{
    return coarse((float)load(compared, a)) < coarse((float)load(compared, b));
}

static ordering any_order(prim_type keys)
{
    ordering o = {.descending = random_below(2)};
    if (!random_below(5)) {
        compared = keys;
        o.less = is_coarsely_less;
    } else if (!is_signed(keys) && random_below(2)) {
        o.has_bits = true;
        o.end_bit = 1 + (int)random_below(8 * (int64_t)size_of(keys));
        o.first_bit = (int)random_below(o.end_bit);
    }
    return o;
}

static void draw_tile(sorting *s)
{
    s->block = ANY(int, 1, 2, 7, 32, 32, 33, 40, 64, 64, 96, 128);
    int least = (63 + s->block) / s->block;
    s->items = least + (int)random_below(random_below(3) ? 4 : 1 + 700 / s->block);
}

static sorting any_sorting(void)
{
    static char tuning[160], flags[300];
    sorting s = {.keys = 1 + random_below(SCALARS)};
    s.order = any_order(s.keys);
    if (random_below(2))
        s.values = type_of_size(ANY(int, 1, 2, 3, 4, 6, 8, 12, 16, 20));
    else if (!random_below(3))
        s.indices = ANY(prim_type, PRIM_I32, PRIM_U32, PRIM_I64, PRIM_U64);
    if (!random_below(3))
        s.offsets = ANY(prim_type, PRIM_I32, PRIM_U32, PRIM_I64, PRIM_U64);
    else
        s.by_rows = !random_below(4);
    if (!s.offsets && !random_below(3)) {
        s.key_kind = ANY(unsigned, 0, ROWS, COUNTING);
        s.value_kind = s.values ? ANY(unsigned, 0, ROWS, CONSTANT) : 0;
        s.out_kind = ANY(unsigned, 0, ROWS);
    }
    draw_tile(&s);
    int fill = ANY(int, 25, 66, 66, 100), samples = ANY(int, 2, 8, 32, 32), blocks = ANY(int, 1, 3, 1000, 1000);
    snprintf(tuning, sizeof tuning,
             "fill:%d,samples:%d,max_blocks:%d,lanes_in_order:%d,compare_all:%d,radix_passes:%d,halve:%d", fill,
             samples, blocks, (int)random_below(2), ANY(int, 0, 200, 5120), ANY(int, 0, 2, 5), (int)random_below(2));
    snprintf(flags, sizeof flags, "%s %s", random_below(4) ? "" : "without=shuffles",
             !s.order.less ? ""
                           : "less=coarse(a) < coarse(b) prelude=int coarse(float x)"
                             " { return (x > 0) + (x > 50) + (x > 30000) - (x < 0) - (x < -50); }");
    s.tuning = tuning;
    s.flags = flags;
    return s;
}

static void check_any(const sorting *s)
{
    (s->offsets ? check_offsets : s->by_rows ? check_rows : check_sorting)(s);
}

static void drawn_sorts(void)
{
    uint64_t start = random_bits();
    for (int k = 0; k < (target.stress ? 24 : 6); k++) {
        // Each has a sequence of its own, so that it is the same on every target.
        seed_random(scramble(start, k));
        sorting s = any_sorting();
        check_sortings(&s, 1, check_any);
    }
}

int main(void)
{
    static const test tests[] = {TEST(drawn_sorts, ANYWHERE)};
    return run_suite(tests, COUNT(tests));
}
