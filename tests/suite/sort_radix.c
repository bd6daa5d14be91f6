// Sorts that take radix passes: by few bits, or of keys whose samples differ in few digits.
#include "sorting.h"

// Digits of 4 bits, and two levels from 7169 keys on.
#define SMALL_DIGITS .block = 128, .items = 5

static void few_bits(void)
{
    const sorting rows[] = {
        {PRIM_U32, PRIM_I32, .order = {BITS(4, 20)}, .tuning = "radix_passes:3"},
        {PRIM_U64, .order = {BITS(29, 40), .descending = true}, SMALL_DIGITS, .tuning = "radix_passes:3"},
        {PRIM_F16, .indices = PRIM_I64, SMALL_DIGITS, .tuning = "radix_passes:4,lanes_in_order:1"},
        {PRIM_I8, type_of_size(12), SMALL_DIGITS, .tuning = "radix_passes:2"},
        {PRIM_U16, PRIM_U8, .order = {BITS(5, 5)}, SMALL_DIGITS, .tuning = "radix_passes:1"},
    };
    CHECK_SORTINGS(rows, check_sorting);
}

static void near_zero(void *key)
{
    *(int32_t *)key %= 100;
}

// So few that the samples seldom have one.
static void with_strays(void *key)
{
    if (random_below(5000))
        near_zero(key);
}

static void check_two_levels(const sorting *s)
{
    check_distributions(s, 7200 + random_below(3000));
}

static void few_digits(void)
{
    const sorting rows[] = {
        {PRIM_I32, PRIM_I32, .field = PRIM_I32, .amend = near_zero, SMALL_DIGITS, .tuning = "radix_passes:2"},
        {PRIM_I32, PRIM_I32, .field = PRIM_I32, .amend = with_strays, SMALL_DIGITS, .tuning = "radix_passes:2"},
        {PRIM_F32, .indices = PRIM_I32, .order.descending = true, SMALL_DIGITS, .tuning = "radix_passes:7"},
        {PRIM_I64, SMALL_DIGITS, .tuning = "radix_passes:9"},
    };
    CHECK_SORTINGS(rows, check_two_levels);
}

static void millions_of_small_keys(void)
{
    static const sorting rows[] = {
        {PRIM_I32, PRIM_I32, .field = PRIM_I32, .amend = near_zero},
        {PRIM_U32, .order = {BITS(9, 25)}},
    };
    for (int k = 0; k < 2 * COUNT(rows); k++)
        check_sort(&rows[k / 2], any_shape((INT64_C(5) << 20) + random_below(1 << 20)), k % 2 ? LOW_ENTROPY : UNIFORM);
}

int main(void)
{
    static const test tests[] = {
        TEST(few_bits, GRAPHS),
        TEST(few_digits, GRAPHS),
        TEST(millions_of_small_keys, LARGE),
    };
    return run_suite(tests, COUNT(tests));
}
