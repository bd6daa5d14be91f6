// Inputs that are not plain arrays: constants, counting, lengths on the device and named values.
#include "job.h"

static void multiply_add(const number *x, int64_t i, number *y)
{
    (void)i;
    y[0] = x[0] * x[1] + x[2];
}

#define MULTIPLY_ADD "map=x0 * x1 + x2", .map = multiply_add

static void constants_and_counting(void)
{
    static const job jobs[] = {
        {"transform", {PRIM_I16 | CONSTANT, PRIM_F32 | COUNTING, PRIM_I8}, {PRIM_F32}, MULTIPLY_ADD},
        {"transform", {PRIM_F16 | COUNTING}, .out = {PRIM_F32}},
        {"reduce", {PRIM_U8 | CONSTANT}, .out = {PRIM_I64}},
        {"reduce", {PRIM_I32 | COUNTING}, .out = {PRIM_I64}},
        {"scan", {PRIM_F64 | CONSTANT}, {PRIM_F64}, .exclusive = true},
        {"scan", {PRIM_U64 | COUNTING}, .out = {PRIM_U64}},
        {"argmax", {PRIM_I8 | COUNTING}, .out = {PRIM_I8, PRIM_I32}},
        {"argmin", {PRIM_F32 | CONSTANT}, .out = {PRIM_F32, PRIM_I64}},
    };
    CHECK_JOBS(jobs);
}

static void lengths_on_the_device(void)
{
    static const job jobs[] = {
        {"transform", {PRIM_F32 | COUNTED(PRIM_I32)}, .out = {PRIM_F32}},
        {"reduce", {PRIM_I32 | COUNTED(PRIM_I64)}, {PRIM_I32}, .init = "5", .longest = 500009},
        {"scan", {PRIM_U32 | COUNTED(PRIM_U64)}, {PRIM_U32}, "block=64 items=2", .op = AFFINE, .tile = 128},
        {"argmin", {PRIM_F32 | COUNTED(PRIM_U32)}, .out = {PRIM_F32, PRIM_I64}},
        {"scan", {PRIM_I32 | COUNTING | COUNTED(PRIM_I32)}, {PRIM_I64}, "without=progress", .exclusive = true},
        {"reduce",
         {PRIM_U32 | COUNTED(PRIM_I32)},
         {PRIM_U32},
         "block=64 items=2",
         .op = AFFINE,
         .init = "3",
         .tile = 128},
        {"transform",
         {PRIM_I8 | COUNTED(PRIM_I64), PRIM_I8 | CONSTANT, PRIM_I8 | COUNTED(PRIM_U32)},
         {PRIM_I32},
         MULTIPLY_ADD},
        {"transform", {PRIM_U16 | ROWS}, .out = {PRIM_U16 | COUNTED(PRIM_I32)}},
    };
    CHECK_JOBS(jobs);
}

// No download comes between the call that makes the length and the one that reads it.
static void takes_a_length_from_the_last_call(void)
{
    column *in = holding(PRIM_I32, LIST(1, 1, 1, 0, 0, 0)), *length = poisoned(PRIM_I32, 1),
           *out = poisoned(PRIM_I32, 6);
    OK(prim_reduce(queue, in->array, length->array, DEFAULTS));
    prim_array counted = prim_counted(in->array, length->array);
    OK(prim_transform(queue, &counted, 1, out->array, with("map=x + i")));
    put(length, 0, 3);
    put_list(out, LIST(1, 2, 3));
    verify();
}

static void copies_up_to_a_counted_length(void)
{
    column *c = holding(PRIM_I32, LIST(1, 2, 3, 4)), *length = holding(PRIM_U64, LIST(2));
    int32_t host[] = {9, 9, 9, 9};
    prim_array counted = prim_counted(c->array, length->array);
    OK(prim_download(queue, host, counted));
    CHECK(host[0] == 1 && host[1] == 2 && host[2] == 9 && host[3] == 9);
    OK(prim_upload(queue, counted, (int32_t[]){5, 6, 7, 8}));
    put_list(c, LIST(5, 6));
    verify();
}

static void slices_whole_rows(void)
{
    column *in = holding(PRIM_I32, LIST(1, 2, 100, 3, 4, 100, 5, 6)), *out = poisoned(PRIM_I32, 4);
    prim_array rows = prim_rows(in->array, 2, 3);
    CHECK(rows.count == 6 && prim_rows(prim_slice(in->array, 0, 7), 2, 3).count == 4);
    prim_array last = prim_slice(rows, 2, 4);
    OK(prim_transform(queue, &last, 1, out->array, with("map=10 * x + i")));
    put_list(out, LIST(30, 41, 52, 63));
    verify();
}

static float limit;
static const column *weights;

static void weigh(const number *x, int64_t i, number *y)
{
    y[0] = x[0] > limit ? get(weights, i % 8) : 0;
}

static void named_constants_and_arrays(void)
{
    static const char *const names[] = {"transform", "reduce", "scan"};
    weights = holding(PRIM_F16, LIST(1, -2, 3, -5, 8, -13, 21, -14));
    prim_value values[] = {{"limit", prim_constant(&limit, PRIM_F32, 1)}, {"weight", weights->array}};
    for (int k = 0; k < COUNT(names); k++) {
        job j = {names[k],
                 {PRIM_F32},
                 {PRIM_F32},
                 "map=x > limit ? weight[i % 8] : 0",
                 weigh,
                 .values = values,
                 .value_count = COUNT(values)};
        for (int round = 0; round < 3 && my_turn(k); round++) {
            limit = (float)random_below(100) - 50;
            check_size(&j, 1 + random_below(20000), round);
        }
    }
}

static void a_value_named_init(void)
{
    static const char *const inits[] = {"3", "196613"};
    for (int k = 0; k < 4; k++) {
        for (int n = 0; n < COUNT(inits) && my_turn(k); n++) {
            column *init = holding(PRIM_U32, LIST(n ? 196613 : 3));
            prim_value value = {"init", k / 2 ? init->array : prim_constant(init->items, PRIM_U32, 1)};
            job j = {k % 2 ? "scan" : "reduce", {PRIM_U32},       {PRIM_U32},       .op = AFFINE,
                     .exclusive = k % 2,        .init = inits[n], .values = &value, .value_count = 1};
            check_size(&j, 0, false);
            check_size(&j, 19001, n);
        }
    }
}

// The calls are still queued when the host's variable changes.
static void copies_constants_at_the_call(void)
{
    enum { CALLS = 50 };
    column *out = poisoned(PRIM_I64, CALLS);
    int64_t item, step;
    prim_array in = prim_constant(&item, PRIM_I64, 1);
    prim_options o = {with("map=x + step")->flags, &(prim_value){"step", prim_constant(&step, PRIM_I64, 1)}, 1};
    for (item = 0; item < CALLS; item++) {
        step = item << 33;
        OK(prim_transform(queue, &in, 1, prim_slice(out->array, item, 1), &o));
        put(out, item, item + step);
    }
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(constants_and_counting, ANYWHERE),
        TEST(lengths_on_the_device, ANYWHERE),
        TEST(takes_a_length_from_the_last_call, ONCE),
        TEST(copies_up_to_a_counted_length, ONCE),
        TEST(slices_whole_rows, ONCE),
        TEST(named_constants_and_arrays, ANYWHERE),
        TEST(a_value_named_init, ANYWHERE),
        TEST(copies_constants_at_the_call, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
