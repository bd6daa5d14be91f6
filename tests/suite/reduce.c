// Reduce: operators, init, fused maps, accumulators and tunings.
#include <math.h>

#include "job.h"

static void product_of_two(const number *x, int64_t i, number *y)
{
    (void)i;
    y[0] = x[0] * x[1];
}

static void is_positive(const number *x, int64_t i, number *y)
{
    (void)i;
    y[0] = x[0] > 0;
}

static void weighted_by_index(const number *x, int64_t i, number *y)
{
    y[0] = x[0] * i;
}

static void sums_floats(void)
{
    check_job(&(job){"reduce", {PRIM_F32}, {PRIM_F32}, .longest = 3000017});
}

static void keeps_the_order_of_a_users_operator(void)
{
    check_job(&(job){"reduce", {PRIM_U32}, {PRIM_U32}, .op = AFFINE, .init = "196613", .longest = 1000003});
}

static void types_and_operators(void)
{
    check_types_and_operators((job){.name = "reduce"});
}

static void applies_init_once(void)
{
    static const job jobs[] = {
        {"reduce", {PRIM_F64}, {PRIM_F64}, .init = "0.5"},
        {"reduce", {PRIM_I16}, {PRIM_I16}, .op = MIN, .init = "-7"},
        {"reduce", {PRIM_I64}, {PRIM_I64}, "op=a + b", .init = "1000"},
    };
    CHECK_JOBS(jobs);
}

static void fuses_a_map(void)
{
    static const job jobs[] = {
        {"reduce", {PRIM_F32, PRIM_F32}, {PRIM_F32}, "map=x0 * x1", .map = product_of_two},
        {"reduce", {PRIM_I8, PRIM_F16}, {PRIM_F64}, "map=x0 * x1", .map = product_of_two},
        {"reduce", {PRIM_F64}, {PRIM_I64}, "map=x > 0", .map = is_positive},
        {"reduce", {PRIM_I16 | ROWS}, {PRIM_I64}, "map=x * i", .map = weighted_by_index},
    };
    CHECK_JOBS(jobs);
}

static void accumulates_in_the_outputs_type(void)
{
    static const job jobs[] = {
        {"reduce", {PRIM_U8}, {PRIM_U64}, .longest = 1000003},
        {"reduce", {PRIM_I32}, .out = {PRIM_I64}},
        {"reduce", {PRIM_I64}, {PRIM_I8}, .op = XOR},
        {"reduce", {PRIM_BF16}, .out = {PRIM_F32}},
    };
    CHECK_JOBS(jobs);
}

// Ones stop adding at 2048 in half, and at 256 in bfloat16.
static void short_floats_accumulate_in_float(void)
{
    for (prim_type type = PRIM_F16; type <= PRIM_BF16; type++) {
        if (!my_turn((int)type))
            continue;
        column *in = poisoned(type, 16384), *out = poisoned(type, 1);
        for (int i = 0; i < in->count; i++)
            put(in, i, i % 256 ? 1 : 2048);
        send_column(in);
        OK(prim_reduce(queue, prim_slice(in->array, 0, 4096), out->array, DEFAULTS));
        put(out, 0, 16 * (2048 + 255));
        verify();
    }
}

static void tunings(void)
{
    static const job jobs[] = {
        {"reduce", {PRIM_U32}, {PRIM_U32}, "block=1 items=1", .op = AFFINE, .init = "3", .tile = 1},
        {"reduce", {PRIM_U32}, {PRIM_U32}, "block=40 items=3", .op = AFFINE, .init = "3", .tile = 120},
        {"reduce", {PRIM_U32}, {PRIM_U32}, "block=96 items=5 without=shuffles", .op = AFFINE, .init = "3", .tile = 480},
        {"reduce", {PRIM_I32}, {PRIM_I32}, "block=1024 items=4", .tile = 4096},
        {"reduce", {PRIM_U8}, {PRIM_U8}, "block=96 items=7", .tile = 672},
        {"reduce", {PRIM_F64}, {PRIM_F64}, "block=40 items=2 tuning=blocks_per_processor:1", .op = MAX, .tile = 80},
        {"reduce", {PRIM_I16}, {PRIM_I32}, "block=64 items=8 tuning=max_blocks:3", .tile = 512},
        {"reduce", {PRIM_U32}, {PRIM_U32}, "block=64 items=4 without=progress", .op = AFFINE, .init = "3", .tile = 256},
        {"reduce", {PRIM_F32}, {PRIM_F32}, .flags = "without=progress,early_launch,prefetch"},
    };
    CHECK_JOBS(jobs);
}

static void float_sums_repeat(void)
{
    static const number cycle[] = {1e8, 0.3, -1e8, 0.7};
    int runs = target.gpu ? 200 : 5;
    column *in = poisoned(PRIM_F32, 1 << 20), *out = poisoned(PRIM_F32, runs);
    for (int i = 0; i < in->count; i++)
        put(in, i, cycle[i % 4] * (1 + random_below(1000)));
    send_column(in);
    for (int run = 0; run < runs; run++)
        OK(prim_reduce(queue, in->array, prim_slice(out->array, run, 1), DEFAULTS));
    accept_items(out);
    CHECK(isfinite(get(out, 0)));
    for (int run = 1; run < runs; run++)
        put(out, run, get(out, 0));
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(sums_floats, ANYWHERE),
        TEST(keeps_the_order_of_a_users_operator, ANYWHERE),
        TEST(types_and_operators, ANYWHERE),
        TEST(applies_init_once, ANYWHERE),
        TEST(fuses_a_map, ANYWHERE),
        TEST(accumulates_in_the_outputs_type, ANYWHERE),
        TEST(short_floats_accumulate_in_float, ANYWHERE),
        TEST(tunings, ANYWHERE),
        TEST(float_sums_repeat, LONG),
    };
    return run_suite(tests, COUNT(tests));
}
