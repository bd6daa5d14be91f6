// Argmin and argmax: ties, NaNs, infinities, index types and outputs that are not wanted.
#include <math.h>

#include "job.h"

static void distance(const number *x, int64_t i, number *y)
{
    (void)i;
    y[0] = fabsl(x[0] - x[1]);
}

static void check_argmin(const column *in, number value, number index)
{
    column *least = poisoned(PRIM_F32, 1), *at = poisoned(PRIM_I64, 1);
    OK(prim_argmin(queue, in->array, least->array, at->array, DEFAULTS));
    put(least, 0, value);
    put(at, 0, index);
    verify();
}

static void takes_the_first_of_equals(void)
{
    column *in = poisoned(PRIM_F32, 5000);
    for (int i = 0; i < in->count; i++)
        put(in, i, i == 63 || i == 64 || i == 4097 ? 1 : 9);
    send_column(in);
    check_argmin(in, 1, 63);
    check_argmin(holding(PRIM_F32, LIST(1, 0.0, -0.0)), 0.0, 1);
    check_argmin(holding(PRIM_F32, LIST(1, -0.0, 0.0)), -0.0, 1);
}

static void counts_infinities_and_nans(void)
{
    check_argmin(holding(PRIM_F32, LIST(INFINITY, INFINITY)), INFINITY, 0);
    check_argmin(holding(PRIM_F32, LIST(-FLT_MAX, -INFINITY, 1)), -INFINITY, 1);
    check_argmin(holding(PRIM_F32, LIST(-INFINITY, 1, NAN, -NAN)), NAN, 2);
    check_job(&(job){"argmin", {PRIM_F32}, {PRIM_F32, PRIM_I64}, .longest = 1000003});
}

static void finds_nothing_in_no_items(void)
{
    check_argmin(poisoned(PRIM_F32, 0), INFINITY, -1);
}

static void argmax_has_a_wrapper(void)
{
    column *in = holding(PRIM_I8, LIST(-3, 5, -128, 5)), *most = poisoned(PRIM_I8, 1), *at = poisoned(PRIM_I32, 1);
    OK(prim_argmax(queue, in->array, most->array, at->array, DEFAULTS));
    put(most, 0, 5);
    put(at, 0, 1);
    verify();
}

static void every_type(void)
{
    static const prim_type indices[] = {PRIM_I32, PRIM_I64, PRIM_U32, PRIM_I64, PRIM_U64};
    for (int type = 1; type <= SCALARS; type++)
        for (int most = 0; most < 2; most++)
            if (whole_product() || (most == type % 2 && my_turn(type)))
                check_job(&(job){most ? "argmax" : "argmin", {type}, .out = {type, indices[(type + most) % 5]}});
}

static void outputs_and_maps(void)
{
    static const job jobs[] = {
        {"argmin", {PRIM_F64}, .out = {UNWANTED | PRIM_F64, PRIM_I32}},
        {"argmax", {PRIM_F16}, .out = {PRIM_F16, UNWANTED}},
        {"argmax", {PRIM_I16, PRIM_U8}, {PRIM_I32, PRIM_I64}, "map=abs(x0 - x1)", .map = distance},
        {"argmax", {PRIM_F32 | ROWS}, .out = {PRIM_F32, PRIM_I32}},
    };
    CHECK_JOBS(jobs);
}

// Both items are 1 as floats.
static void compares_before_converting(void)
{
    column *in = holding(PRIM_F64, LIST(1 + 0x1p-40, 1)), *least = poisoned(PRIM_F32, 1), *at = poisoned(PRIM_I32, 1);
    OK(prim_argmin(queue, in->array, least->array, at->array, DEFAULTS));
    put(least, 0, 1);
    put(at, 0, 1);
    verify();
}

static void tunings(void)
{
    static const job jobs[] = {
        {"argmin", {PRIM_I32}, {PRIM_I32, PRIM_I32}, "block=1 items=3", .tile = 3},
        {"argmax", {PRIM_F32}, {PRIM_F32, PRIM_I64}, "block=40 items=5 tuning=max_blocks:3", .tile = 200},
        {"argmin", {PRIM_U8}, {PRIM_U8, PRIM_I64}, "block=96 items=16 without=shuffles,progress", .tile = 1536},
        {"argmax", {PRIM_F64}, {PRIM_F64, PRIM_I32}, "block=1024 items=2 tuning=blocks_per_processor:1", .tile = 2048},
    };
    CHECK_JOBS(jobs);
}

// All ones stands for no index, so an unsigned one reaches an item less than it could.
static void refuses_a_narrow_index(void)
{
    prim_array too_many = prim_counting(0, PRIM_F32, INT64_C(1) << 32), index = poisoned(PRIM_U32, 1)->array;
    REFUSED(prim_argmin(queue, too_many, PRIM_NONE, index, DEFAULTS), PRIM_ERROR_ARGUMENT, "32-bit index");
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(takes_the_first_of_equals, ANYWHERE),
        TEST(counts_infinities_and_nans, ANYWHERE),
        TEST(finds_nothing_in_no_items, ANYWHERE),
        TEST(argmax_has_a_wrapper, ONCE),
        TEST(every_type, ANYWHERE),
        TEST(outputs_and_maps, ANYWHERE),
        TEST(compares_before_converting, ONCE),
        TEST(tunings, ANYWHERE),
        TEST(refuses_a_narrow_index, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
