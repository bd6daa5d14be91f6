// Segmented sorts, by offsets and by rows.
#include "segments.h"

static const sorting short_pairs = {PRIM_F32, PRIM_I32, .offsets = PRIM_I32, SHORT_TILE};
static const sorting short_inputs = {PRIM_U32, .offsets = PRIM_U64, .block = 128, .items = 5,
                                     .tuning = "compare_all:600,halve:1"};

static void known_segments(void)
{
    sort_call c;
    sort_shape shape = {8, .offsets = (const int64_t[]){1, 4, 4, 7}, .segments = 3};
    shape.keys_in_place = shape.values_in_place = true;
    stage_sort(&c, &short_pairs, shape, UNIFORM);
    put_list(c.keys, LIST(9, 3, 1, 2, 5, 4, 4, 0));
    put_list(c.values, LIST(0, 1, 2, 3, 4, 5, 6, 7));
    send_column(c.keys);
    send_column(c.values);
    OK(prim_segmented_sort_pairs(queue, c.keys->array, c.values->array, c.offsets->array, c.keys->array,
                                 c.values->array, &c.call.options));
    put_list(c.keys, LIST(9, 1, 2, 3, 4, 4, 5, 0));
    put_list(c.values, LIST(0, 2, 3, 1, 5, 6, 4, 7));
    verify();
}

static void unsigned_offsets_past_the_end_mean_the_end(void)
{
    column *keys = holding(PRIM_I32, LIST(5, 4, 3, 9, 8, 7)), *sorted = poisoned(PRIM_I32, 6);
    column *offsets = holding(PRIM_U64, LIST(0, 2, UINT64_MAX)), *top = poisoned(PRIM_I32, 2);
    OK(prim_segmented_sort(queue, keys->array, offsets->array, sorted->array, DEFAULTS));
    REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "segmented_sort: the offsets");
    OK(prim_segmented_top_k(queue, keys->array, offsets->array, prim_rows(top->array, 1, 1), PRIM_NONE, DEFAULTS));
    REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "segmented_top_k: the offsets");
    put_list(sorted, LIST(4, 5, 3, 7, 8, 9));
    put_list(top, LIST(5, 9));
    verify();
}

static void no_segments_and_no_keys(void)
{
    static const int64_t zeros[] = {0, 0, 0}, late[] = {50}, last[] = {500, 500};
    static const sort_shape shapes[] = {
        {0, .offsets = zeros},
        {0, .offsets = zeros, .segments = 2},
        {500, .offsets = late},
        {500, .offsets = last, .segments = 1},
    };
    for (int k = 0; k < COUNT(shapes); k++)
        check_sort(&short_pairs, shapes[k], UNIFORM);
}

static void lengths_and_distributions(void)
{
    check_offsets(&short_pairs);
    for (int d = 0; d < DISTRIBUTIONS; d++)
        check_sort(&short_pairs, segments_of(MIXED, tile_of(&short_pairs), many_keys(&short_pairs) / 6), d);
}

static bool has_lower_byte(const void *a, const void *b)
{
    return (uint8_t)bits_of(load(PRIM_I32, a)) < (uint8_t)bits_of(load(PRIM_I32, b));
}

static void by_offsets(void)
{
    const sorting rows[] = {
        {PRIM_U32, .offsets = PRIM_I32},
        {PRIM_F64, .indices = PRIM_I32, .offsets = PRIM_I64, .order.descending = true, .block = 40, .items = 3},
        {PRIM_U16, type_of_size(24), .offsets = PRIM_U32, .order = {BITS(2, 13)}, SHORT_TILE},
        {PRIM_I32, .offsets = PRIM_U64, .order.less = has_lower_byte, SHORT_TILE, .flags = "less=(u8)a < (u8)b"},
        short_inputs,
        {PRIM_BF16, .offsets = PRIM_I64, SHORT_TILE, .flags = "without=shuffles"},
        {PRIM_U64, PRIM_I32, .offsets = PRIM_I32, .value_kind = COUNTING, SHORT_TILE, .tuning = "fill:100,samples:1"},
    };
    CHECK_SORTINGS(rows, check_offsets);
}

static void by_rows(void)
{
    static const sorting rows[] = {
        {PRIM_F32, .by_rows = true, .out_kind = ROWS, .order.descending = true},
        {PRIM_I64, PRIM_U16, .by_rows = true, .value_kind = ROWS, .out_kind = ROWS, SHORT_TILE},
        {PRIM_I8, .indices = PRIM_I64, .by_rows = true, SHORT_TILE},
    };
    CHECK_SORTINGS(rows, check_rows);
}

enum { DECREASING, NEGATIVE, PAST_THE_END, A_FEW_WILD, OVERLAPPING, SCATTERED, ANY_BITS, FAULTS };

static number bad_offset(int fault, const column *good, int64_t k, int64_t count)
{
    switch (fault) {
    case DECREASING:
        return count - get(good, k);
    case NEGATIVE:
        return get(good, k) - (number)count / 2;
    case PAST_THE_END:
        return get(good, k) + (number)count / 2;
    case A_FEW_WILD:
        return random_below(20) ? get(good, k) : random_below(2) ? highest(good->type) : lowest(good->type);
    case OVERLAPPING:
        return k % 8 == 5 ? count : get(good, k);
    case SCATTERED:
        return random_below(count + 1);
    default:
        return random_bits();
    }
}

static bool has_bad_offsets(const sort_call *c)
{
    bool bad = get(c->offsets, 0) < 0 || get(c->offsets, c->shape.segments) > c->shape.count;
    for (int64_t k = 0; k < c->shape.segments; k++)
        bad |= get(c->offsets, k) > get(c->offsets, k + 1);
    return bad;
}

// The results are unspecified, but the guards and the inputs must stay.
static void run_on_any_offsets(sort_call *c)
{
    OK(prim_run(queue, ARGUMENTS(&c->call)));
    if (has_bad_offsets(c))
        REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "offsets decrease or point outside");
    accept_first_items(c->sorted_keys, c->shape.count);
    if (c->sorted_values)
        accept_first_items(c->sorted_values, c->shape.count);
    verify();
}

static void check_bad_offsets(const sorting *s)
{
    static const lengths patterns[] = {TINY, TILE_EDGES, MIXED};
    for (int fault = 0; fault < FAULTS; fault++) {
        for (int p = 0; p < COUNT(patterns); p++) {
            sort_call c;
            stage_sort(&c, s, segments_of(patterns[p], tile_of(s), p ? 3000 : 500), UNIFORM);
            for (int64_t k = 0; k < c.offsets->count; k++)
                put(c.offsets, k, bad_offset(fault, c.offsets, k, c.shape.count));
            send_column(c.offsets);
            note("%s of %ld keys in %ld segments with fault %d in their offsets, \"%s\"", c.call.job.name,
                 c.shape.count, c.shape.segments, fault, c.call.flags);
            OK(prim_trim(queue));
            run_on_any_offsets(&c);
            drop_columns(0);
        }
    }
    // They leave nothing behind that harms the next call.
    check_sort(s, segments_of(MIXED, tile_of(s), 3000), UNIFORM);
}

// A search that trusts the offsets would step over the plateau, and never see its end.
static void check_hidden_faults(const sorting *s)
{
    for (int round = 0; round < 12; round++) {
        sort_call c;
        stage_sort(&c, s, segments_of(TINY, tile_of(s), round % 3 ? 6000 : 300), UNIFORM);
        const int64_t m = c.shape.segments, first = round < 2 ? round * m : random_below(m),
                      width = round % 2 ? 1 : m / 4;
        for (int64_t k = first; k < first + width && k <= m; k++)
            put(c.offsets, k, c.shape.count + (round < 6));
        send_column(c.offsets);
        run_on_any_offsets(&c);
        drop_columns(0);
    }
}

static void reports_a_single_fault(void)
{
    sort_call c;
    check_hidden_faults(&short_pairs);
    check_hidden_faults(&short_inputs);
    stage_sort(&c, &short_pairs, (sort_shape){0, .offsets = (const int64_t[]){0, 0, 1}, .segments = 2}, UNIFORM);
    run_on_any_offsets(&c);
}

// The host never sees the offsets, so it cannot refuse them. The call must still end and stay inside its arrays.
static void survives_bad_offsets(void)
{
    check_bad_offsets(&short_pairs);
    check_bad_offsets(&short_inputs);
    // A lone thread sees few offsets at a time, so it takes overlapping segments for good ones.
    check_bad_offsets(&(sorting){PRIM_I32, type_of_size(24), .offsets = PRIM_I64, .block = 1, .items = 64});
}

int main(void)
{
    static const test tests[] = {
        TEST(known_segments, ANYWHERE),
        TEST(unsigned_offsets_past_the_end_mean_the_end, ANYWHERE),
        TEST(no_segments_and_no_keys, ANYWHERE),
        TEST(lengths_and_distributions, ANYWHERE),
        TEST(by_offsets, ANYWHERE),
        TEST(by_rows, ANYWHERE),
        TEST(reports_a_single_fault, ANYWHERE),
        TEST(survives_bad_offsets, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
