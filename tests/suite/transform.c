// Transform: types, numbers of inputs and outputs, rows and tunings.
#include "job.h"

static void sevens(const number *x, int64_t i, number *y)
{
    y[0] = i % 3 ? x[0] : 7;
}

static void saxpy(const number *x, int64_t i, number *y)
{
    (void)i;
    y[0] = 2.5 * x[0] + x[1];
}

static void three_ways(const number *x, int64_t i, number *y)
{
    y[0] = x[0] + x[1];
    y[1] = x[0] - x[1] * x[2];
    y[2] = i;
}

static void exchange(const number *x, int64_t i, number *y)
{
    (void)i;
    y[0] = x[1];
    y[1] = x[0];
}

static void sequence(const number *x, int64_t i, number *y)
{
    (void)x;
    y[0] = 5 + 3 * i;
}

#define SEVENS "map=i % 3 ? x : 7"
#define THREE_WAYS "map=x0 + x1, x0 - x1 * x2, i"

static void adds_ten_to_1024_floats(void)
{
    column *c = poisoned(PRIM_F32, 1024);
    for (int i = 0; i < 1024; i++)
        put(c, i, i * 0.25);
    send_column(c);
    OK(prim_transform(queue, &c->array, 1, c->array, with("map=x + 10")));
    for (int i = 0; i < 1024; i++)
        put(c, i, i * 0.25 + 10);
    verify();
}

static void every_type(void)
{
    for (int type = 1; type <= SCALARS; type++)
        if (my_turn(type))
            check_job(&(job){"transform", {type}, {type}, SEVENS, sevens, .longest = type == PRIM_U8 ? 300001 : 0});
}

static number small_natural(prim_type type, int64_t i)
{
    (void)i;
    return (number)random_below(128) + (is_float(type) ? 0.5 : 0);
}

static void converts_between_types(void)
{
    for (int from = 1; from <= SCALARS; from++) {
        job j = {"transform", {from}, .data = small_natural};
        for (int step = 1; step < SCALARS; step++) {
            j.out[0] = (from - 1 + step) % SCALARS + 1;
            if (target.stress || (step == 5 && from % 2 && my_turn(from / 2)))
                check_job(&j);
        }
    }
}

static void sixteen_inputs_and_outputs(void)
{
    job j = {"transform", .flags = "map=x0", .data = small_natural};
    for (int k = 0; k < OPERANDS; k++) {
        j.in[k] = k % SCALARS + 1;
        j.out[k] = (k * 5 + 3) % SCALARS + 1;
        if (k)
            j.flags = text("%s, x%d", j.flags, k);
    }
    check_size(&j, 5003, false);
    check_size(&j, 5003, true);
}

static void several_inputs_and_outputs(void)
{
    static const job jobs[] = {
        {"transform", {PRIM_F32, PRIM_F32}, {PRIM_F32}, "map=2.5f * x0 + x1", saxpy, .longest = 1000003},
        {"transform", {PRIM_I8, PRIM_F64}, {PRIM_F16}, "map=2.5f * x0 + x1", .map = saxpy},
        {"transform", {PRIM_I16, PRIM_U8, PRIM_BF16}, {PRIM_I32, PRIM_F64, PRIM_U16}, THREE_WAYS, .map = three_ways},
        {"transform", {PRIM_I8, PRIM_I8, PRIM_I8}, {PRIM_I8, PRIM_I16, PRIM_I64}, THREE_WAYS, .map = three_ways},
    };
    CHECK_JOBS(jobs);
}

static void fills_and_sequences(void)
{
    static const job jobs[] = {
        {"transform", {PRIM_F16 | CONSTANT}, .out = {PRIM_F16}},
        {"transform", {PRIM_I64 | COUNTING}, .out = {PRIM_I64}},
        {"transform", {0}, {PRIM_U32}, "map=5 + 3 * i", .map = sequence},
    };
    CHECK_JOBS(jobs);
}

static void in_place(void)
{
    static const job jobs[] = {
        {"transform", {PRIM_U8}, {PRIM_U8 | IN_PLACE}, SEVENS, .map = sevens},
        {"transform", {PRIM_I32}, {PRIM_F32 | IN_PLACE}, SEVENS, .map = sevens},
        {"transform", {PRIM_I16, PRIM_I16}, {PRIM_I16 | IN_PLACE, PRIM_I16 | IN_PLACE}, "map=x1, x0", .map = exchange},
    };
    CHECK_JOBS(jobs);
}

static void rows(void)
{
    static const job jobs[] = {
        {"transform", {PRIM_F32 | ROWS, PRIM_I16 | ROWS}, {PRIM_F32}, "map=2.5f * x0 + x1", .map = saxpy},
        {"transform", {PRIM_U8}, {PRIM_U8 | ROWS}, SEVENS, .map = sevens},
        {"transform", {PRIM_I64 | ROWS}, {PRIM_I64 | IN_PLACE}, SEVENS, .map = sevens},
    };
    CHECK_JOBS(jobs);
}

static void tunings(void)
{
    static const job jobs[] = {
        {"transform", {PRIM_I32}, {PRIM_I32}, "block=1 items=1 " SEVENS, sevens, .tile = 1},
        {"transform", {PRIM_U8}, {PRIM_U8}, "block=40 items=3 " SEVENS, sevens, .tile = 120},
        {"transform", {PRIM_F16}, {PRIM_F64}, "block=96 items=7 " SEVENS, sevens, .tile = 672},
        {"transform", {PRIM_F32}, {PRIM_F32}, "block=1024 items=4 " SEVENS, sevens, .tile = 4096},
        {"transform", {PRIM_I16}, {PRIM_I16}, "block=64 items=8 tuning=max_blocks:3 " SEVENS, sevens, .tile = 512},
        {"transform", {PRIM_I32}, {PRIM_I32}, "without=early_launch,prefetch " SEVENS, .map = sevens},
    };
    CHECK_JOBS(jobs);
}

static void for_each_scatters(void)
{
    enum { N = 10007, STEP = 4099 };
    column *places = poisoned(PRIM_I32, N), *table = poisoned(PRIM_I64, N);
    for (int i = 0; i < N; i++) {
        put(places, i, i * STEP % N);
        put(table, i * STEP % N, i);
    }
    send_column(places);
    prim_options o = {with("map=table[x] = i")->flags, &(prim_value){"table", table->array}, 1};
    OK(prim_run(queue, "transform", &places->array, 1, NULL, 0, &o));
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(adds_ten_to_1024_floats, ANYWHERE),
        TEST(every_type, ANYWHERE),
        TEST(converts_between_types, ANYWHERE),
        TEST(sixteen_inputs_and_outputs, ONCE),
        TEST(several_inputs_and_outputs, ANYWHERE),
        TEST(fills_and_sequences, ANYWHERE),
        TEST(in_place, ANYWHERE),
        TEST(rows, ANYWHERE),
        TEST(tunings, ANYWHERE),
        TEST(for_each_scatters, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
