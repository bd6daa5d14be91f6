// The sort of narrow keys by counting, through a template that gives it every size.
#include "sorting.h"

static const char by_counting[] =
    "@primitive { summary = 'Sorts by counting.', options = { 'descending' },\n"
    "@    inputs = { { name = 'keys', length = 'n' } },\n"
    "@    outputs = { { name = 'sorted', length = 'n', in_place = true } } }\n"
    "@local order = use('thread/order', { T = request.type, descending = options.descending, exact = true })\n"
    "@local sort = use('device/counting_sort', { order = order })\n"
    "@host(function() sort.host({ keys = 'keys', sorted = 'sorted', n = 'n' }) end)\n";

static void check_count(const sorting *s, int64_t count, distribution d)
{
    if (!affordable(count))
        return;
    sort_call c;
    stage_sort(&c, s, any_shape(count), d);
    c.call.job.name = "by_counting";
    run_sort(&c);
    drop_columns(0);
}

// Each call finds the counts as the one before left them.
static void check_counts(const sorting *s)
{
    static const int64_t counts[] = {0, 1, 7, 16, 33, 2048, 4097};
    OK(prim_add_template(queue, "device/by_counting", by_counting));
    for (int k = 0; k < COUNT(counts); k++)
        check_count(s, counts[k], k % 2 ? RANDOM_BITS : EXTREMES);
    for (int d = 0; d < DISTRIBUTIONS; d++)
        if (whole_product() || d == ALL_EQUAL || d == RANDOM_BITS || !random_below(4))
            check_count(s, 1 + random_below(many_keys(s)), d);
    check_count(s, many_keys(s), TWO_VALUES);
}

static void each_type_of_key(void)
{
    static const sorting rows[] = {
        {PRIM_U8, .seed = -1},  {PRIM_I8, .order.descending = true, .seed = -1},
        {PRIM_U16, .seed = -1}, {PRIM_I16, .order.descending = true, .seed = -1},
        {PRIM_F16, .seed = -1}, {PRIM_BF16, .order.descending = true, .seed = -1},
    };
    CHECK_SORTINGS(rows, check_counts);
}

// Short portions stand in for inputs beyond 2^31 keys.
static void shapes_and_portions(void)
{
    static const sorting rows[] = {
        {PRIM_F16, .order.descending = true, .block = 40, .items = 1, .tuning = "portion:7001,table_bytes:40000", .seed = -1},
        {PRIM_I8, .block = 3, .items = 1, .tuning = "portion:1000,piece_bits:5", .seed = -1},
        {PRIM_BF16, .block = 1, .items = 1, .tuning = "piece_bits:6", .seed = -1},
        {PRIM_U16, .block = 32, .items = 1, .flags = "without=shuffles", .seed = -1},
    };
    CHECK_SORTINGS(rows, check_counts);
}

// One key is too frequent for a counter of 32 bits.
static void more_than_2_to_the_32(void)
{
    const int64_t rare = (1 << 22) + 1, n = rare * 1026;
    OK(prim_add_template(queue, "device/by_counting", by_counting));
    for (prim_type type = PRIM_U8; type; type = type == PRIM_U8 ? PRIM_U16 : 0) {
        prim_array keys;
        column *right = poisoned(PRIM_I64, 1);
        OK(prim_alloc(queue, &keys, type, n));
        OK(prim_transform(queue, NULL, 0, keys, with("map=i %% 1026 == 5 ? 255 : i %% 1026 == 9 ? 3 : 100")));
        OK(prim_run(queue, "by_counting", &keys, 1, &keys, 1, DEFAULTS));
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
