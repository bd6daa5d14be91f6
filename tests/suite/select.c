// Select and partition: by a predicate or by flags, of items or their indices.
#include <math.h>

#include "grouping.h"

#define ODD "where=x & 1 "
#define THIRDS "where=x % 3 == 0, x % 3 != 2 "

static int odd(const number *x, int64_t i)
{
    (void)i;
    return !(bits_of(x[0]) & 1);
}

// The second test holds wherever the first does.
static int thirds(const number *x, int64_t i)
{
    (void)i;
    return (int)(bits_of(x[0]) % 3);
}

static int positive(const number *x, int64_t i)
{
    (void)i;
    return !(x[0] > 0);
}

static int below_the_second_or_seventh(const number *x, int64_t i)
{
    return !(x[0] < x[1] || i % 7 == 0);
}

static int odd_above_the_tag(const number *x, int64_t i)
{
    (void)i;
    return !(bits_of(x[0]) >> 32 & 1);
}

static void sum_and_index(const number *x, int64_t i, number *y)
{
    y[0] = x[0] + x[1];
    y[1] = i;
}

static void halved(const number *x, int64_t i, number *y)
{
    (void)i;
    y[0] = bits_of(x[0]) >> 1;
}

static const job plain = {"select", {PRIM_I32}, {PRIM_I32, PRIM_I32}, ODD, .where = odd, .longest = 300007};
static const job flagged = {"select_flagged", {PRIM_F32, PRIM_U8}, .out = {PRIM_F32, PRIM_I64}};
static const job indices = {"select_indices", {PRIM_U8}, .out = {PRIM_I64, PRIM_I64}};
static const job halves = {"partition", {PRIM_F32}, {PRIM_F32, PRIM_F32, PRIM_I32}, "where=x > 0", .where = positive};
static const job flagged_halves = {"partition_flagged", {PRIM_I64, PRIM_I32}, .out = {PRIM_I64, PRIM_I64, PRIM_U32}};
static const job three = {
    "partition_three", {PRIM_U32}, {PRIM_U32, PRIM_U32, PRIM_U32, PRIM_I64}, THIRDS, .where = thirds};
static const job *const defaults[] = {&flagged, &indices, &halves, &flagged_halves, &three, &plain};

static void takes_items_at_the_ends_of_warps(void)
{
    column *in = poisoned(PRIM_I32, 200), *out = poisoned(PRIM_I32, 200), *count = poisoned(PRIM_I32, 1);
    for (int i = 0; i < in->count; i++)
        put(in, i, 2 * i + (i == 31 || i == 32 || i == 63));
    send_column(in);
    OK(prim_select(queue, in->array, out->array, count->array, with(ODD)));
    put_list(out, LIST(63, 65, 127));
    put(count, 0, 3);
    verify();
    check_grouping(&plain);
}

static void check_flagged(void)
{
    column *in = holding(PRIM_F32, LIST(1, 2, 3, 4)), *flags = holding(PRIM_U8, LIST(0, 128, 0, 1));
    column *out = poisoned(PRIM_F32, 4), *count = poisoned(PRIM_I64, 1);
    OK(prim_select_flagged(queue, in->array, flags->array, out->array, count->array, DEFAULTS));
    put_list(out, LIST(2, 4));
    put(count, 0, 2);
}

static void check_indices(void)
{
    column *in = holding(PRIM_U8, LIST(0, 128, 0, 1)), *out = poisoned(PRIM_I64, 2), *count = poisoned(PRIM_I64, 1);
    OK(prim_select_indices(queue, in->array, out->array, count->array, DEFAULTS));
    put_list(out, LIST(1, 3));
    put(count, 0, 2);
}

static void check_halves(void)
{
    column *in = holding(PRIM_F32, LIST(2, NAN, -0.0, 1, -3)), *counts = poisoned(PRIM_I32, 2);
    column *first = poisoned(PRIM_F32, 5), *second = poisoned(PRIM_F32, 5);
    OK(prim_partition(queue, in->array, first->array, second->array, counts->array, with("where=x > 0")));
    put_list(first, LIST(2, 1));
    put_list(second, LIST(NAN, -0.0, -3));
    put_list(counts, LIST(2, 3));
}

static void check_flagged_halves(void)
{
    column *in = holding(PRIM_I64, LIST(1, 2, 3)), *flags = holding(PRIM_I32, LIST(256, 0, -1));
    column *first = poisoned(PRIM_I64, 3), *second = poisoned(PRIM_I64, 3), *counts = poisoned(PRIM_U32, 2);
    OK(prim_partition_flagged(queue, in->array, flags->array, first->array, second->array, counts->array, DEFAULTS));
    put_list(first, LIST(1, 3));
    put_list(second, LIST(2));
    put_list(counts, LIST(2, 1));
}

static void check_three(void)
{
    column *in = holding(PRIM_U32, LIST(8, 7, 6, 5, 4, 2)), *counts = poisoned(PRIM_I64, 3);
    column *first = poisoned(PRIM_U32, 6), *second = poisoned(PRIM_U32, 6), *third = poisoned(PRIM_U32, 6);
    OK(prim_partition_three(queue, in->array, first->array, second->array, third->array, counts->array,
                            with("%s", THIRDS)));
    put_list(first, LIST(6));
    put_list(second, LIST(7, 4));
    put_list(third, LIST(8, 5, 2));
    put_list(counts, LIST(1, 2, 3));
}

static void each_function_at_its_defaults(void)
{
    static void (*const examples[])(void) = {check_flagged, check_indices, check_halves, check_flagged_halves,
                                             check_three};
    for (int k = 0; k < COUNT(examples); k++) {
        if (!my_turn(k))
            continue;
        note("%s", defaults[k]->name);
        examples[k]();
        verify();
        check_grouping(defaults[k]);
    }
}

static void blocks_and_fallbacks(void)
{
    static const job jobs[] = {
        {"select", {PRIM_I32}, {PRIM_I32, PRIM_I64}, TILED(1, 1, ODD), .where = odd},
        {"partition", {PRIM_U16}, {PRIM_U16, PRIM_U16, PRIM_I32}, TILED(40, 5, ODD "tuning=window:2"), .where = odd},
        {"select_indices", {PRIM_F32}, {PRIM_U32, PRIM_U32}, TILED(96, 1, "without=shuffles")},
        {"select", {PRIM_U8}, {PRIM_U8, PRIM_I32}, TILED(40, 70, "tuning=max_blocks:3")},
        {"partition_three",
         {PRIM_U64},
         {PRIM_U64, PRIM_U64, PRIM_U64, PRIM_I32},
         TILED(96, 5, THIRDS "without=progress tuning=window:2"),
         .where = thirds},
        {"partition_three",
         {PRIM_U8},
         {PRIM_U8, PRIM_U8, PRIM_U8, PRIM_U64},
         TILED(32, 2, THIRDS "tuning=state_words:2,max_blocks:3"),
         .where = thirds},
        {"partition_flagged",
         {PRIM_I8, PRIM_F16},
         {PRIM_I8, PRIM_I8, PRIM_I64},
         TILED(1, 70, "without=progress tuning=window:2,max_blocks:3")},
        {"select_flagged", {PRIM_F16, PRIM_F64}, {PRIM_F16, PRIM_I32}, TILED(256, 2, "")},
        {"select", {PRIM_F64}, {PRIM_F64, PRIM_U32}, TILED(3, 1, "without=progress,shuffles tuning=window:2")},
    };
    CHECK_GROUPINGS(jobs);
    // Without shuffles, OpenCL has too little shared memory for this.
    if (!is_backend("opencl") && my_turn(2))
        check_grouping(&(job){"select", {PRIM_I16}, {PRIM_I16, PRIM_I32}, TILED(1024, 2, "")});
}

static void structs(void)
{
    static const job jobs[] = {
        {"select", {BYTES_3}, {BYTES_3, PRIM_I32}, "where=x.part[0] & 1", .where = odd},
        {"partition", {BYTES_12}, {BYTES_12, BYTES_12, PRIM_I64}, TILED(64, 3, "where=x.part[0] & 1"), .where = odd},
        // The tile is a guess that keeps the arrays small.
        {"select_flagged", {BYTES_1024, PRIM_I64}, {BYTES_1024, PRIM_I32}, .tile = 8},
    };
    CHECK_GROUPINGS(jobs);
}

static void maps_and_several_arrays(void)
{
    static const job jobs[] = {
        {"select",
         {PRIM_I16, PRIM_I8},
         {PRIM_F32, PRIM_I64, PRIM_I32},
         "where=x0 < x1 || i % 7 == 0 map=x0 + x1, i",
         .where = below_the_second_or_seventh,
         .map = sum_and_index},
        {"select",
         {PRIM_U8, BYTES_16, PRIM_BF16},
         {PRIM_I32, BYTES_16, PRIM_BF16, PRIM_I64},
         TILED(64, 3, "where=x0 & 1"),
         .where = odd},
        // The predicate sees the input, not what the map makes of it.
        {"partition",
         {PRIM_U32},
         {PRIM_U16, PRIM_U16, PRIM_I32},
         TILED(32, 4, ODD "map=x >> 1"),
         .where = odd,
         .map = halved},
    };
    CHECK_GROUPINGS(jobs);
}

static void kinds_of_array(void)
{
    static const job jobs[] = {
        {"select_flagged", {PRIM_I64 | COUNTING, PRIM_I8 | ROWS}, {PRIM_I64 | ROWS, PRIM_I32}, TILED(64, 3, "")},
        {"partition_flagged",
         {PRIM_I32 | CONSTANT, PRIM_U16 | COUNTED(PRIM_I64)},
         {PRIM_I32, PRIM_I32, PRIM_I32},
         TILED(64, 3, "")},
        {"select_indices",
         {PRIM_I32 | ROWS | COUNTED(PRIM_U32), PRIM_I32 | COUNTED(PRIM_I32)},
         {PRIM_I32, PRIM_I64},
         TILED(32, 2, "where=x0 < x1 || i % 7 == 0 without=progress"),
         .where = below_the_second_or_seventh},
    };
    CHECK_GROUPINGS(jobs);
}

static void absent_outputs(void)
{
    static const job jobs[] = {
        {"select", {PRIM_I32, PRIM_F64}, {UNWANTED, PRIM_F64, PRIM_I32}, TILED(64, 3, "where=x0 & 1"), .where = odd},
        {"select", {PRIM_F16}, {UNWANTED, PRIM_I32}, TILED(64, 3, "")},
        {"partition", {PRIM_I32}, {UNWANTED, PRIM_I32, UNWANTED}, TILED(64, 3, ODD), .where = odd},
        {"partition_three",
         {PRIM_U16},
         {PRIM_U16, UNWANTED, PRIM_U16, PRIM_U32},
         TILED(64, 3, THIRDS),
         .where = thirds},
    };
    CHECK_GROUPINGS(jobs);
}

static void expressions_never_see_padding(void)
{
    static const job jobs[] = {
        {"select",
         {PRIM_U64 | TAGS | COUNTED(PRIM_I32)},
         {PRIM_U64, PRIM_I32},
         TILED(96, 3, "where=(x >> 32 & 1) + " CHECKED(x) " map=x + " CHECKED(x)),
         .where = odd_above_the_tag},
        {"partition",
         {PRIM_U64 | TAGS},
         {PRIM_U64, PRIM_U64, PRIM_I32},
         TILED(40, 2, "where=(x >> 32 & 1) + " CHECKED(x) " map=x + " CHECKED(x) " without=progress"),
         .where = odd_above_the_tag},
    };
    CHECK_GROUPINGS(jobs);
}

// A download reports it too, after it has done its own work. Calls in between do not.
static void reports_a_short_output_once(void)
{
    column *in = holding(PRIM_I32, LIST(1, 3, 4, 5, 7)), *out = poisoned(PRIM_I32, 2), *count = poisoned(PRIM_I32, 1);
    column *ample = poisoned(PRIM_I32, 4), *again = poisoned(PRIM_I32, 1);
    int32_t found = 0;
    OK(prim_select(queue, in->array, out->array, count->array, with(ODD)));
    OK(prim_select(queue, in->array, ample->array, again->array, with(ODD)));
    REFUSED(prim_download(queue, &found, count->array), PRIM_ERROR_ARGUMENT, "too short");
    CHECK(found == 4);
    put_list(out, LIST(1, 3));
    put_list(ample, LIST(1, 3, 5, 7));
    put(count, 0, 4);
    put(again, 0, 4);
    verify();

    OK(prim_select(queue, in->array, prim_slice(out->array, 0, 0), count->array, with(ODD)));
    require_fault("select", "too short");
    verify();
}

static void refusals(void)
{
    for (int k = 0; k < COUNT(defaults); k++)
        if (my_turn(k))
            check_refusals(defaults[k]);

    prim_array in = holding(PRIM_I32, LIST(1, 2, 3))->array, out = poisoned(PRIM_I32, 3)->array, none = PRIM_NONE;
    prim_array count = poisoned(PRIM_I32, 3)->array, wide = poisoned(PRIM_I64, 1)->array;
    prim_array floats = poisoned(PRIM_F32, 3)->array, structs = poisoned(type_of(BYTES_12), 3)->array;
    prim_array vast = prim_counting(0, PRIM_I32, (INT64_C(1) << 31) + 1);
    note("wrong requests");
    REFUSED(prim_select(queue, in, out, floats, NULL), PRIM_ERROR_REQUEST, "count");
    REFUSED(prim_select_indices(queue, in, floats, count, NULL), PRIM_ERROR_REQUEST, "indices");
    REFUSED(prim_select_flagged(queue, in, structs, out, count, NULL), PRIM_ERROR_REQUEST, "flags");
    REFUSED(prim_select(queue, structs, none, count, NULL), PRIM_ERROR_REQUEST, "where");
    REFUSED(prim_select(queue, in, out, count, PRIM_OPTS("where=y > 0")), PRIM_ERROR_REQUEST, "y");
    REFUSED(prim_partition_three(queue, in, out, none, none, count, PRIM_OPTS(ODD)), PRIM_ERROR_REQUEST, "where");
    REFUSED(prim_run(queue, "select_indices", (prim_array[]){in, in}, 2, (prim_array[]){out, count}, 2, NULL),
            PRIM_ERROR_REQUEST, "where");
    REFUSED(prim_select(queue, prim_slice(vast, 1, vast.count - 1), out, count, NULL), PRIM_ERROR_ARGUMENT, "too long");
    REFUSED(prim_select_indices(queue, vast, out, wide, NULL), PRIM_ERROR_ARGUMENT, "too long");
    verify();
}

static void scratch_grows_with_tiles(void)
{
    for (int k = 0; k < COUNT(defaults); k++)
        if (my_turn(k))
            check_scratch_size(defaults[k]);
}

static void random_cases(void)
{
    check_random_groupings(defaults, COUNT(defaults));
}

int main(void)
{
    static const test tests[] = {
        TEST(takes_items_at_the_ends_of_warps, ANYWHERE),
        TEST(each_function_at_its_defaults, ANYWHERE),
        TEST(blocks_and_fallbacks, ANYWHERE),
        TEST(structs, ANYWHERE),
        TEST(maps_and_several_arrays, ANYWHERE),
        TEST(kinds_of_array, ANYWHERE),
        TEST(absent_outputs, ANYWHERE),
        TEST(expressions_never_see_padding, ANYWHERE),
        TEST(reports_a_short_output_once, ANYWHERE),
        TEST(refusals, ANYWHERE),
        TEST(scratch_grows_with_tiles, ANYWHERE),
        TEST(random_cases, ANYWHERE),
    };
    favour_simulators();
    return run_suite(tests, COUNT(tests));
}
