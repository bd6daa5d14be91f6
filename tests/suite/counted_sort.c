// Sorts whose keys or offsets have their length on the device.
#include "segments.h"

#define SM_90_PATHS .block = 128, .items = 5, .tuning = "compare_all:600,radix_passes:2,halve:1"

static bool has_lower_byte(const void *a, const void *b)
{
    return (uint8_t)bits_of(load(PRIM_I32, a)) < (uint8_t)bits_of(load(PRIM_I32, b));
}

static void give_count(prim_array *array, prim_type type, int64_t count)
{
    *array = prim_counted(*array, holding(type, LIST(count))->array);
}

static int64_t clamp(int64_t count, int64_t most)
{
    return count < 0 ? 0 : count < most ? count : most;
}

static void check_count(const sorting *s, int64_t capacity, int64_t count, distribution d)
{
    sort_call c;
    if (!affordable(capacity))
        return;
    stage_sort(&c, s, any_shape(capacity), d);
    give_count(&c.call.in_arrays[0], PRIM_I32, count);
    c.shape.count = clamp(count, c.shape.count);
    run_sort(&c);
    drop_columns(0);
}

// The capacity chooses the method, and each method meets counts that would have chosen the others.
static void check_counts(const sorting *s)
{
    const int64_t tile = tile_of(s), capacities[] = {200, tile, 3 * tile + 1, many_keys(s) / 4, many_keys(s)};
    for (int k = 0; k < COUNT(capacities); k++) {
        const int64_t all = capacities[k];
        const int64_t counts[] = {
            -3, 0, 1, 33, tile, tile + 1, random_below(all / 8), all - 1 - random_below(all / 2), all + 1};
        for (int j = 0; j < COUNT(counts); j++)
            check_count(s, all, counts[j], random_below(DISTRIBUTIONS));
    }
}

static void counted_keys(void)
{
    const sorting rows[] = {
        {.keys = PRIM_U32},
        {PRIM_F32, PRIM_I32, SHORT_TILE},
        {PRIM_I32, .indices = PRIM_I64, SM_90_PATHS},
        {PRIM_U16, PRIM_I32, SM_90_PATHS},
        {PRIM_I32, .order.less = has_lower_byte, SM_90_PATHS, .flags = "less=(u8)a < (u8)b"},
        {PRIM_I16, .order.descending = true, SHORT_TILE, .tuning = "count_above:64,portion:5000,piece_bits:8"},
        {.keys = PRIM_U8},
        {PRIM_I64, type_of_size(24), .key_kind = ROWS, .out_kind = ROWS, SHORT_TILE},
        {PRIM_F64, PRIM_I32, .value_kind = COUNTING, SHORT_TILE, .flags = "without=shuffles"},
    };
    CHECK_SORTINGS(rows, check_counts);
}

static void takes_the_least_of_the_counts(void)
{
    sort_call c;
    for (int least = 0; least < 3; least++) {
        stage_sort(&c, &(sorting){PRIM_F32, PRIM_I32, SHORT_TILE}, any_shape(3000), UNIFORM);
        give_count(&c.call.in_arrays[0], PRIM_U64, least == 0 ? 700 : -1);
        give_count(&c.call.in_arrays[1], PRIM_U32, least == 1 ? 700 : 2000);
        give_count(&c.call.out_arrays[0], PRIM_I64, least == 2 ? 700 : 900);
        c.shape.count = 700;
        run_sort(&c);
        drop_columns(0);
    }
}

// The offsets past their count are wild, and the keys end with the last segment or soon after.
static void check_counted_segments(const sorting *s)
{
    const int64_t tile = tile_of(s), totals[] = {tile / 2, 3 * tile, many_keys(s) / 3};
    for (int k = 0; k < COUNT(totals) * PATTERNS; k++) {
        sort_call c;
        stage_sort(&c, s, segments_of(k % PATTERNS, tile, totals[k / PATTERNS]), random_below(DISTRIBUTIONS));
        const int64_t all = c.offsets->count, counts[] = {0, 1, 2, random_below(all), all / 2, all - 1, all + 1};
        const int64_t borders = counts[k % COUNT(counts)], kept = clamp(borders, all);
        for (int64_t j = kept; j < all; j++)
            put(c.offsets, j, random_bits());
        send_column(c.offsets);
        c.shape.segments = kept ? kept - 1 : 0;
        give_count(&c.call.in_arrays[c.call.inputs - 1], PRIM_I64, borders);
        give_count(&c.call.in_arrays[0], PRIM_I32, c.shape.offsets[c.shape.segments] + random_below(2));
        run_sort(&c);
        drop_columns(0);
    }
}

static void counted_offsets(void)
{
    const sorting rows[] = {
        {PRIM_F32, PRIM_I32, .offsets = PRIM_I32, SHORT_TILE},
        {PRIM_U32, .indices = PRIM_I32, .offsets = PRIM_U64, SM_90_PATHS},
        {PRIM_U16, type_of_size(24), .offsets = PRIM_I64, SHORT_TILE},
    };
    CHECK_SORTINGS(rows, check_counted_segments);
}

// The count cuts a row short, and the reference takes the rows as offsets.
static void check_counted_rows(const sorting *s)
{
    const int64_t tile = tile_of(s), row_lengths[] = {1, 7, tile / 2 + 1, tile, 3 * tile + 5};
    for (int k = 0; k < 3 * COUNT(row_lengths); k++) {
        const int64_t length = row_lengths[k / 3],
                      rows = 2 + random_below(1 + many_keys(s) / (k % 2 ? 4 : 60) / length);
        const int64_t count = k % 3 ? random_below(rows * length) : k % 2;
        sort_shape shape = any_shape(rows * length);
        sort_call c;
        shape.row_length = length;
        stage_sort(&c, s, shape, random_below(DISTRIBUTIONS));
        give_count(&c.call.in_arrays[0], PRIM_I64, count);
        c.offsets = poisoned(c.sorting.offsets = PRIM_I64, rows + 1);
        c.shape.segments = rows;
        for (int64_t j = 0; j <= rows; j++)
            put(c.offsets, j, clamp(j * length, count));
        send_column(c.offsets);
        run_sort(&c);
        drop_columns(0);
    }
}

static void counted_rows(void)
{
    static const sorting rows[] = {
        {PRIM_I8, .indices = PRIM_I64, .by_rows = true, SHORT_TILE},
        {PRIM_U32, .by_rows = true, .out_kind = ROWS, SM_90_PATHS},
    };
    CHECK_SORTINGS(rows, check_counted_rows);
}

static void reports_offsets_past_the_count(void)
{
    column *keys = holding(PRIM_I32, LIST(5, 4, 9, 8, 3, 1)), *offsets = holding(PRIM_I32, LIST(0, 2, 5));
    prim_array four = keys->array;
    give_count(&four, PRIM_I32, 4);
    OK(prim_segmented_sort(queue, four, offsets->array, four, DEFAULTS));
    REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "segmented_sort: the offsets");
    put_list(keys, LIST(4, 5, 8, 9, 3, 1));
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(counted_keys, ANYWHERE),
        TEST(takes_the_least_of_the_counts, SIMULATOR | ONCE),
        TEST(counted_offsets, ANYWHERE),
        TEST(counted_rows, ANYWHERE),
        TEST(reports_offsets_past_the_count, SIMULATOR | ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
