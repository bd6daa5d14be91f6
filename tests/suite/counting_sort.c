// The sort of narrow keys by counting.
#include "sorting.h"

#define ALWAYS "count_above:0"

// Each call finds the counts as the one before left them.
static void check_counts(const sorting *s)
{
    static const int64_t counts[] = {0, 1, 7, 16, 33, 2048, 4097};
    for (int k = 0; k < COUNT(counts); k++)
        check_sort(s, any_shape(counts[k]), k % 2 ? RANDOM_BITS : EXTREMES);
    for (int d = 0; d < DISTRIBUTIONS; d++)
        if (whole_product() || d == ALL_EQUAL || d == RANDOM_BITS || !random_below(4))
            check_sort(s, any_shape(1 + random_below(many_keys(s))), d);
    check_sort(s, any_shape(many_keys(s)), TWO_VALUES);
}

static void each_type_of_key(void)
{
    static const sorting rows[] = {
        {PRIM_U8, .tuning = ALWAYS},  {PRIM_I8, .order.descending = true, .tuning = ALWAYS},
        {PRIM_U16, .tuning = ALWAYS}, {PRIM_I16, .order.descending = true, .tuning = ALWAYS},
        {PRIM_F16, .tuning = ALWAYS}, {PRIM_BF16, .order.descending = true, .tuning = ALWAYS},
    };
    CHECK_SORTINGS(rows, check_counts);
}

// Short portions stand in for inputs beyond 2^31 keys.
static void shapes_and_portions(void)
{
    static const sorting rows[] = {
        {PRIM_F16, .order.descending = true, .block = 40, .items = 2,
         .tuning = ALWAYS ",portion:7001,table_bytes:40000"},
        {PRIM_I8, .block = 3, .items = 23, .tuning = ALWAYS ",portion:1000,piece_bits:5"},
        {PRIM_BF16, .block = 1, .items = 64, .tuning = ALWAYS ",piece_bits:6"},
        {PRIM_U16, SHORT_TILE, .flags = "without=shuffles", .tuning = ALWAYS},
    };
    CHECK_SORTINGS(rows, check_counts);
}

// One key is too frequent for a counter of 32 bits.
static void more_than_2_to_the_32(void)
{
    const int64_t rare = (1 << 22) + 1, n = rare * 1026;
    for (prim_type type = PRIM_U8; type; type = type == PRIM_U8 ? PRIM_U16 : 0) {
        prim_array keys;
        column *right = poisoned(PRIM_I64, 1);
        OK(prim_alloc(queue, &keys, type, n));
        OK(prim_transform(queue, NULL, 0, keys, with("map=i %% 1026 == 5 ? 255 : i %% 1026 == 9 ? 3 : 100")));
        OK(prim_sort(queue, keys, keys, DEFAULTS));
        OK(prim_reduce(queue, keys, right->array,
                       with("map=x == (i < %ld ? 3 : i < %ld ? 100 : 255)", rare, n - rare)));
        prim_free(queue, keys);
        put(right, 0, n);
        verify();
    }
}

int main(void)
{
    static const test tests[] = {
        TEST(each_type_of_key, ANYWHERE),
        TEST(shapes_and_portions, ANYWHERE),
        TEST(more_than_2_to_the_32, LARGE),
    };
    return run_suite(tests, COUNT(tests));
}
