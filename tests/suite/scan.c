// Scan: operators, init, fused maps, accumulators and outputs in place.
#include "job.h"

static void product_plus_index(const number *x, int64_t i, number *y)
{
    y[0] = x[0] * x[1] + i;
}

static void widens_bytes(void)
{
    column *in = holding(PRIM_U8, LIST(200, 100, 250)), *out = poisoned(PRIM_U32, 3);
    OK(prim_scan(queue, in->array, out->array, DEFAULTS));
    put_list(out, LIST(200, 300, 550));
    verify();
    check_job(&(job){"scan", {PRIM_U8}, {PRIM_U32}, .longest = 1000003});
}

static void keeps_64_bits(void)
{
    column *in = holding(PRIM_I64, LIST(0x1p40, 1)), *out = poisoned(PRIM_I64, 2);
    OK(prim_scan(queue, in->array, out->array, with("exclusive")));
    put_list(out, LIST(0, 0x1p40));
    verify();
    check_job(&(job){"scan", {PRIM_I64}, {PRIM_I64}, .exclusive = true});
}

static void inclusive_types_and_operators(void)
{
    check_types_and_operators((job){.name = "scan"});
}

// An exclusive scan starts with the identity.
static void exclusive_types_and_operators(void)
{
    static const job jobs[] = {
        {"scan", {PRIM_F32}, {PRIM_F32}, .op = SUM, .exclusive = true},
        {"scan", {PRIM_U16}, {PRIM_U16}, .op = PRODUCT, .exclusive = true},
        {"scan", {PRIM_F16}, {PRIM_F16}, .op = MIN, .exclusive = true},
        {"scan", {PRIM_I8}, {PRIM_I8}, .op = MAX, .exclusive = true},
        {"scan", {PRIM_U64}, {PRIM_U64}, .op = AND, .exclusive = true},
    };
    CHECK_JOBS(jobs);
    if (target.stress)
        check_types_and_operators((job){"scan", .exclusive = true});
}

static void applies_init_once_on_the_left(void)
{
    static const job jobs[] = {
        {"scan", {PRIM_U32}, {PRIM_U32}, .op = AFFINE, .init = "196613"},
        {"scan", {PRIM_U32}, {PRIM_U32}, .op = AFFINE, .init = "196613", .exclusive = true},
        {"scan", {PRIM_F64}, {PRIM_F64}, .init = "0.5", .exclusive = true},
    };
    CHECK_JOBS(jobs);
}

static void in_place(void)
{
    static const job jobs[] = {
        {"scan", {PRIM_I32}, {PRIM_I32 | IN_PLACE}, .exclusive = true, .longest = 500009},
        {"scan", {PRIM_U8}, .out = {PRIM_U8 | IN_PLACE}},
        {"scan", {PRIM_I32 | ROWS}, {PRIM_F32 | IN_PLACE}, .flags = "without=progress"},
    };
    CHECK_JOBS(jobs);
}

static void maps_rows_and_mixed_types(void)
{
    static const job jobs[] = {
        {"scan", {PRIM_I8, PRIM_I32}, {PRIM_I64}, "map=(i64)x0 * x1 + i", .map = product_plus_index},
        {"scan", {PRIM_BF16 | ROWS}, .out = {PRIM_F32}},
        {"scan", {PRIM_U64}, .out = {PRIM_U16 | ROWS}},
    };
    CHECK_JOBS(jobs);
}

int main(void)
{
    static const test tests[] = {
        TEST(widens_bytes, ANYWHERE),
        TEST(keeps_64_bits, ANYWHERE),
        TEST(inclusive_types_and_operators, ANYWHERE),
        TEST(exclusive_types_and_operators, ANYWHERE),
        TEST(applies_init_once_on_the_left, ANYWHERE),
        TEST(in_place, ANYWHERE),
        TEST(maps_rows_and_mixed_types, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
