// Reduce by key and scan by key.
#include <math.h>

#include "grouping.h"

static void doubled_plus_index(const number *x, int64_t i, number *y)
{
    y[0] = 2 * x[0] + i;
}

static const job sums = {"reduce_by_key", {PRIM_I32, PRIM_F32}, {PRIM_I32, PRIM_F32, PRIM_I32}, .longest = 150001};
static const job scan = {"scan_by_key", {PRIM_I32, PRIM_F32}, {PRIM_F32}, .longest = 150001};
static const job ordered = {"reduce_by_key", {PRIM_F64, PRIM_U32}, {PRIM_F64, PRIM_U32, PRIM_I64}, .op = AFFINE};
static const job ordered_scan = {"scan_by_key", {PRIM_U8, PRIM_U32}, {PRIM_U32},
                                 .op = AFFINE,  .init = "196613",    .exclusive = true};
static const job *const defaults[] = {&sums, &scan, &ordered, &ordered_scan};

static void reduces_each_run(void)
{
    column *keys = holding(PRIM_I32, LIST(4, 4, 1, 4, 4, 4)), *values = holding(PRIM_F32, LIST(1, 2, -0.0, 4, NAN, 6));
    column *unique = poisoned(PRIM_I32, 6), *totals = poisoned(PRIM_F32, 6), *count = poisoned(PRIM_I32, 1);
    OK(prim_reduce_by_key(queue, keys->array, values->array, unique->array, totals->array, count->array, DEFAULTS));
    put_list(unique, LIST(4, 1, 4));
    put_list(totals, LIST(3, -0.0, NAN));
    put(count, 0, 3);
    verify();
    check_grouping(&sums);
}

// A NaN or an infinity stays within its run.
static void scans_each_run(void)
{
    column *keys = holding(PRIM_I32, LIST(4, 4, 1, 1, 4, 4)), *out = poisoned(PRIM_F32, 6);
    column *values = holding(PRIM_F32, LIST(NAN, 2, 3, INFINITY, 5, 6));
    OK(prim_scan_by_key(queue, keys->array, values->array, out->array, DEFAULTS));
    put_list(out, LIST(NAN, NAN, 3, INFINITY, 5, 11));
    verify();
    check_grouping(&scan);
}

static void keeps_the_order_and_puts_init_first(void)
{
    const job jobs[] = {
        ordered,
        ordered_scan,
        {"reduce_by_key",
         {PRIM_F16, PRIM_U32},
         {PRIM_F16, PRIM_U32, PRIM_I32},
         TILED(40, 5, ""),
         .op = AFFINE,
         .init = "196613"},
    };
    CHECK_GROUPINGS(jobs);
}

static void blocks_and_fallbacks(void)
{
    static const job jobs[] = {
        {"reduce_by_key", {PRIM_I16, PRIM_U32}, {PRIM_I16, PRIM_U32, PRIM_U32}, TILED(1, 1, ""), .op = AFFINE},
        {"scan_by_key", {PRIM_F32, PRIM_U32}, {PRIM_U32}, TILED(96, 1, "without=shuffles"), .op = AFFINE},
        {"reduce_by_key", {PRIM_U8, PRIM_U8}, {PRIM_U8, PRIM_U32, PRIM_U64}, TILED(40, 70, "tuning=max_blocks:3")},
        {"scan_by_key", {PRIM_I8, PRIM_U8}, {PRIM_U8}, TILED(40, 70, "tuning=window:2"), .exclusive = true},
        {"reduce_by_key",
         {PRIM_I64, PRIM_U32},
         {PRIM_I64, PRIM_U32, PRIM_I32},
         TILED(96, 5, "without=progress tuning=window:2"),
         .op = AFFINE},
        {"scan_by_key",
         {PRIM_U16, PRIM_U32},
         {PRIM_U32},
         TILED(1, 5, "without=progress tuning=window:2,max_blocks:3"),
         .op = AFFINE,
         .init = "196613"},
        {"reduce_by_key",
         {PRIM_I32, PRIM_F64},
         {PRIM_I32, PRIM_F64, PRIM_I32},
         TILED(32, 2, "tuning=state_words:2,window:2")},
    };
    CHECK_GROUPINGS(jobs);
}

static void operators_and_types(void)
{
    static const job jobs[] = {
        {"reduce_by_key", {PRIM_U8, PRIM_F16}, {PRIM_U8, PRIM_F16, PRIM_I32}, TILED(64, 3, ""), .op = MIN},
        {"scan_by_key", {PRIM_I32, PRIM_F64}, {PRIM_F64}, TILED(64, 3, ""), .op = MAX, .exclusive = true},
        {"scan_by_key", {BYTES_3, PRIM_BF16}, {PRIM_BF16}, TILED(64, 3, "")},
        {"reduce_by_key", {BYTES_12, BYTES_3}, {BYTES_12, BYTES_3, PRIM_I32}, .op = FIELDWISE},
        {"scan_by_key",
         {PRIM_I32, BYTES_200},
         {BYTES_200},
         .op = FIELDWISE,
         .init = "any",
         .exclusive = true,
         .tile = 32},
        {"reduce_by_key",
         {PRIM_U32, PRIM_I16},
         {PRIM_U32, PRIM_I64, PRIM_I32},
         TILED(64, 3, "map=2 * x + i equal=b - a == 1"),
         .map = doubled_plus_index,
         .step = 1},
    };
    CHECK_GROUPINGS(jobs);
}

static void kinds_of_array_and_absent_outputs(void)
{
    static const job jobs[] = {
        {"reduce_by_key",
         {PRIM_I16 | ROWS, PRIM_I32 | CONSTANT},
         {UNWANTED, PRIM_I32 | ROWS, UNWANTED},
         TILED(64, 3, "")},
        {"scan_by_key",
         {PRIM_I32 | COUNTED(PRIM_I64), PRIM_I32 | ROWS},
         {PRIM_I32 | IN_PLACE},
         TILED(64, 3, ""),
         .exclusive = true},
        {"scan_by_key", {PRIM_I32 | CONSTANT, PRIM_I64 | COUNTING}, {PRIM_I64 | ROWS}, TILED(64, 3, "")},
        {"scan_by_key", {PRIM_I8, PRIM_I32}, {PRIM_F32 | IN_PLACE}, TILED(64, 3, "without=progress")},
        {"reduce_by_key",
         {PRIM_I32, PRIM_I32 | COUNTED(PRIM_U32)},
         {PRIM_I32, UNWANTED | PRIM_I32, PRIM_I32},
         TILED(64, 3, "")},
    };
    CHECK_GROUPINGS(jobs);
}

static void operators_never_see_padding(void)
{
    static const job jobs[] = {
        {"reduce_by_key",
         {PRIM_I32, PRIM_U64 | TAGS | COUNTED(PRIM_I32)},
         {PRIM_I32, PRIM_U64, PRIM_I32},
         TILED(96, 3, "map=x + " CHECKED(x)),
         .op = TAGGED},
        {"scan_by_key",
         {PRIM_I32, PRIM_U64 | TAGS},
         {PRIM_U64},
         TILED(96, 3, ""),
         .op = TAGGED,
         .init = "any",
         .exclusive = true},
        {"scan_by_key",
         {PRIM_I32 | COUNTED(PRIM_I32), PRIM_U64 | TAGS},
         {PRIM_U64},
         TILED(40, 2, "without=progress"),
         .op = TAGGED},
    };
    CHECK_GROUPINGS(jobs);
}

// Bytes, the type of the keys, would not hold the values.
static void expressions_take_the_types_of_the_values(void)
{
    static const char flags[] = "map=(X)x op=add(a, b) prelude=T add(T a, T b) { return a + b; }";
    column *keys = holding(PRIM_U8, LIST(1, 1, 2)), *values = holding(PRIM_F32, LIST(300.5, 300.5, 300.5));
    for (int k = 0; k < 3; k++) {
        if (!my_turn(k + 1))
            continue;
        column *unique = poisoned(PRIM_U8, 3), *out = poisoned(PRIM_F32, 3);
        if (k == 2) {
            OK(prim_scan_by_key(queue, keys->array, values->array, out->array, with(flags)));
            put_list(out, LIST(300.5, 601, 300.5));
        } else {
            OK(prim_reduce_by_key(queue, keys->array, values->array, k ? unique->array : PRIM_NONE, out->array,
                                  PRIM_NONE, with(flags)));
            put_list(out, LIST(601, 300.5));
        }
        if (k == 1)
            put_list(unique, LIST(1, 2));
        verify();
    }
}

static void floats_repeat(void)
{
    check_repeats(&sums);
    check_repeats(&scan);
}

static void refuses_a_scan_on_top_of_its_keys(void)
{
    column *keys = poisoned(PRIM_F32, affordable(1 << 22) ? 1 << 22 : 1000), *values = poisoned(PRIM_F32, keys->count);
    prim_array ints = keys->array;
    ints.type = PRIM_I32;
    REFUSED(prim_scan_by_key(queue, ints, values->array, keys->array, DEFAULTS), PRIM_ERROR_ARGUMENT, "overlap");
    verify();
}

static void refusals(void)
{
    check_refusals(&sums);
    check_refusals(&scan);

    prim_array keys = holding(PRIM_I32, LIST(1, 2, 3))->array, out = poisoned(PRIM_I32, 3)->array, none = PRIM_NONE;
    prim_array count = poisoned(PRIM_I32, 1)->array, floats = poisoned(PRIM_F32, 3)->array;
    prim_array vast = prim_counting(0, PRIM_I32, INT64_C(1) << 31);
    note("wrong requests");
    REFUSED(prim_reduce_by_key(queue, keys, keys, none, out, floats, NULL), PRIM_ERROR_REQUEST, "count");
    REFUSED(prim_reduce_by_key(queue, keys, none, none, out, count, NULL), PRIM_ERROR_REQUEST, "values");
    REFUSED(prim_reduce_by_key(queue, keys, keys, none, floats, count, PRIM_OPTS("op=xor")), PRIM_ERROR_REQUEST, "xor");
    REFUSED(prim_scan_by_key(queue, keys, keys, out, PRIM_OPTS("exclusive op=a + b")), PRIM_ERROR_REQUEST, "init");
    REFUSED(prim_scan_by_key(queue, keys, keys, none, NULL), PRIM_ERROR_REQUEST, "out");
    REFUSED(prim_reduce_by_key(queue, vast, vast, none, out, count, NULL), PRIM_ERROR_ARGUMENT, "too long");
    verify();
}

static void scratch_grows_with_tiles(void)
{
    check_scratch_size(&sums);
    check_scratch_size(&scan);
}

static void random_cases(void)
{
    check_random_groupings(defaults, COUNT(defaults));
}

int main(void)
{
    static const test tests[] = {
        TEST(reduces_each_run, ANYWHERE),
        TEST(scans_each_run, ANYWHERE),
        TEST(keeps_the_order_and_puts_init_first, ANYWHERE),
        TEST(blocks_and_fallbacks, ANYWHERE),
        TEST(operators_and_types, ANYWHERE),
        TEST(kinds_of_array_and_absent_outputs, ANYWHERE),
        TEST(operators_never_see_padding, ANYWHERE),
        TEST(expressions_take_the_types_of_the_values, ANYWHERE),
        TEST(floats_repeat, LONG),
        TEST(refuses_a_scan_on_top_of_its_keys, ONCE),
        TEST(refusals, ONCE),
        TEST(scratch_grows_with_tiles, ANYWHERE),
        TEST(random_cases, ANYWHERE),
    };
    favour_simulators();
    return run_suite(tests, COUNT(tests));
}
