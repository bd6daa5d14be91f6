// Unique, also by key, and run-length encoding and decoding.
#include <math.h>
#include <string.h>

#include "grouping.h"

// Neither symmetric nor transitive, so only neighbours in their order give the right runs.
#define STEPS "equal=b - a == 1 "

static const job unique = {"unique", {PRIM_I32}, {PRIM_I32, PRIM_I32}, .longest = 300007};
static const job pairs = {"unique_by_key", {PRIM_F64, PRIM_U16}, .out = {PRIM_F64, PRIM_U16, PRIM_I64}};
static const job encode = {"run_length_encode", {PRIM_F32}, {PRIM_F32, PRIM_I32, PRIM_I32}, .longest = 300007};
static const job decode = {"run_length_decode", {PRIM_F32, PRIM_I32}, {PRIM_F32, PRIM_I32}, .longest = 300007};
static const job *const defaults[] = {&unique, &pairs, &encode, &decode};

static void keeps_the_first_of_each_run(void)
{
    column *keys = holding(PRIM_I32, LIST(5, 5, 2, 5, 5, 5)), *out = poisoned(PRIM_I32, 6),
           *count = poisoned(PRIM_I32, 1);
    OK(prim_unique(queue, keys->array, out->array, count->array, DEFAULTS));
    put_list(out, LIST(5, 2, 5));
    put(count, 0, 3);
    verify();
    if (my_turn(0))
        check_grouping(&unique);
}

static void zeros_are_equal_and_so_are_nans(void)
{
    if (!my_turn(1))
        return;
    column *keys = holding(PRIM_F64, LIST(-0.0, 0.0, NAN, -NAN, INFINITY, 0.0, -0.0));
    column *values = holding(PRIM_U16, LIST(1, 2, 3, 4, 5, 6, 7)), *count = poisoned(PRIM_I64, 1);
    column *first_keys = poisoned(PRIM_F64, 7), *first_values = poisoned(PRIM_U16, 7);
    OK(prim_unique_by_key(queue, keys->array, values->array, first_keys->array, first_values->array, count->array,
                          DEFAULTS));
    put_list(first_keys, LIST(-0.0, NAN, INFINITY, 0.0));
    put_list(first_values, LIST(1, 3, 5, 6));
    put(count, 0, 4);
    verify();
    check_grouping(&pairs);
}

static void encodes(void)
{
    column *keys = holding(PRIM_F32, LIST(NAN, 4, 4)), *count = poisoned(PRIM_I32, 1);
    column *out = poisoned(PRIM_F32, 3), *lengths = poisoned(PRIM_I32, 3);
    OK(prim_run_length_encode(queue, prim_slice(keys->array, 0, 0), out->array, lengths->array, count->array,
                              DEFAULTS));
    put(count, 0, 0);
    verify();
    OK(prim_run_length_encode(queue, keys->array, out->array, lengths->array, count->array, DEFAULTS));
    put_list(out, LIST(NAN, 4));
    put_list(lengths, LIST(1, 2));
    put(count, 0, 2);
    verify();
    check_grouping(&encode);
}

static void stops_at_the_end_of_the_first_output(void)
{
    column *keys = holding(PRIM_F32, LIST(1, 2, 2, 3, 3, 3)), *count = poisoned(PRIM_I32, 1);
    column *out = poisoned(PRIM_F32, 2), *lengths = poisoned(PRIM_I32, 3);
    OK(prim_run_length_encode(queue, keys->array, out->array, lengths->array, count->array, DEFAULTS));
    require_fault("run_length_encode", "too short");
    put_list(out, LIST(1, 2));
    put_list(lengths, LIST(1, 2));
    put(count, 0, 3);
    verify();
}

static void decodes(void)
{
    column *values = holding(PRIM_F32, LIST(7, 8, 9, 6)), *lengths = holding(PRIM_I32, LIST(2, 0, 3, 0));
    column *out = poisoned(PRIM_F32, 9), *count = poisoned(PRIM_I32, 1);
    OK(prim_run_length_decode(queue, values->array, lengths->array, out->array, count->array, DEFAULTS));
    put_list(out, LIST(7, 7, 9, 9, 9));
    put(count, 0, 5);
    verify();
    check_grouping(&decode);
}

static void blocks_and_fallbacks(void)
{
    static const job jobs[] = {
        {"unique", {PRIM_U8}, {PRIM_U8, PRIM_I64}, TILED(40, 70, "tuning=max_blocks:3")},
        {"run_length_encode", {PRIM_F16}, {PRIM_F16, PRIM_I64, PRIM_U32}, TILED(1, 1, "")},
        {"run_length_encode",
         {PRIM_I64},
         {PRIM_I64, PRIM_U32, PRIM_I64},
         TILED(96, 5, "without=progress tuning=window:2")},
        {"unique_by_key", {PRIM_BF16, PRIM_F64}, {PRIM_BF16, PRIM_F64, PRIM_I32}, TILED(96, 1, "without=shuffles")},
        {"unique", {PRIM_F32}, {PRIM_F32, PRIM_U64}, TILED(1, 5, "without=progress tuning=window:2,max_blocks:3")},
        {"run_length_encode", {PRIM_I8}, {PRIM_I8, PRIM_U64, PRIM_I32}, TILED(40, 5, "tuning=state_words:2,window:2")},
    };
    CHECK_GROUPINGS(jobs);
}

static void blocks_and_fallbacks_of_decoding(void)
{
    static const job jobs[] = {
        {"run_length_decode", {PRIM_U8, PRIM_I64}, {PRIM_U8, PRIM_I64}, TILED(40, 70, "tuning=max_blocks:3")},
        {"run_length_decode", {PRIM_F64, PRIM_U32}, {PRIM_F64, PRIM_U32}, TILED(1, 1, "")},
        {"run_length_decode", {PRIM_F16, PRIM_U64}, {PRIM_F16, PRIM_I32}, TILED(96, 5, "without=progress,shuffles")},
        {"run_length_decode",
         {PRIM_I32, PRIM_I32},
         {PRIM_I32, PRIM_U64},
         TILED(32, 2, "tuning=state_words:2,window:2")},
    };
    CHECK_GROUPINGS(jobs);
}

static void structs(void)
{
    static const job jobs[] = {
        {"unique", {BYTES_3}, .out = {BYTES_3, PRIM_I32}},
        {"unique_by_key", {BYTES_12, BYTES_200}, {BYTES_12, BYTES_200, PRIM_I32}, .tile = 32},
        {"run_length_decode", {BYTES_200, PRIM_I32}, {BYTES_200, PRIM_I32}, .tile = 32},
    };
    CHECK_GROUPINGS(jobs);
}

// Padding does not count, and float fields compare as float keys do.
static void structs_compare_field_by_field(void)
{
    static const struct record {
        uint8_t tag;
        float pair[2];
    } records[] = {{1, {0.0F, 2}}, {1, {-0.0F, 2}}, {1, {0, 3}},  {2, {0, 3}},
                   {2, {0, NAN}},  {2, {0, -NAN}},  {2, {0, NAN}}};
    prim_type type;
    OK(prim_struct(&type, "uint8_t tag; float pair[2];", sizeof(struct record)));
    column *keys = poisoned(type, COUNT(records)), *lengths = poisoned(PRIM_I32, 5), *count = poisoned(PRIM_I32, 1);
    fill_bytes(keys);
    for (int i = 0; i < COUNT(records); i++) {
        struct record *key = item_at(keys, i);
        key->tag = records[i].tag;
        memcpy(key->pair, records[i].pair, sizeof key->pair);
    }
    send_column(keys);
    OK(prim_run_length_encode(queue, keys->array, PRIM_NONE, lengths->array, count->array, DEFAULTS));
    put_list(lengths, LIST(2, 1, 1, 3));
    put(count, 0, 4);
    verify();
}

static void equality_of_the_user(void)
{
    static const job jobs[] = {
        {"unique", {PRIM_U32}, {PRIM_U32, PRIM_I32}, STEPS, .step = 1},
        {"run_length_encode",
         {PRIM_U64 | TAGS | COUNTED(PRIM_I32)},
         {PRIM_U64, PRIM_I32, PRIM_I32},
         TILED(96, 3, "equal=b - a + " CHECKED(a) " + " CHECKED(b) " == 1L << 32"),
         .step = 0x1p32},
        {"unique_by_key",
         {PRIM_U32, PRIM_I8},
         {PRIM_U32, PRIM_I8, PRIM_I32},
         TILED(40, 2, STEPS "without=progress"),
         .step = 1},
    };
    CHECK_GROUPINGS(jobs);
}

static void kinds_of_array_and_absent_outputs(void)
{
    static const job jobs[] = {
        {"unique_by_key",
         {PRIM_I16 | ROWS, PRIM_I64 | COUNTING},
         {UNWANTED, PRIM_I64 | ROWS, UNWANTED},
         TILED(64, 3, "")},
        {"run_length_encode",
         {PRIM_I32 | CONSTANT | COUNTED(PRIM_U64)},
         {PRIM_I32, PRIM_I64, PRIM_I32},
         TILED(64, 3, "")},
        {"run_length_encode",
         {PRIM_F32 | COUNTED(PRIM_I32)},
         {PRIM_F32, UNWANTED, PRIM_I32},
         TILED(64, 3, "without=progress")},
        {"run_length_decode", {PRIM_I64 | COUNTING, PRIM_I32 | ROWS}, {PRIM_I64 | ROWS, UNWANTED}, TILED(64, 3, "")},
        {"run_length_decode", {PRIM_I16 | ROWS, PRIM_I64 | COUNTED(PRIM_I32)}, {PRIM_I16, PRIM_I32}, TILED(64, 3, "")},
        {"run_length_decode", {PRIM_I16 | COUNTED(PRIM_I64), PRIM_U32}, {UNWANTED, PRIM_I64}, TILED(64, 3, "")},
    };
    CHECK_GROUPINGS(jobs);
}

static void repeats_each_value(void)
{
    enum { VALUES = 5000, TIMES = 3 };
    if (!my_turn(2))
        return;
    column *out = poisoned(PRIM_I32, (int64_t)VALUES * TIMES);
    OK(prim_run_length_decode(queue, prim_counting(0, PRIM_I32, VALUES),
                              prim_constant(&(int32_t){TIMES}, PRIM_I32, VALUES), out->array, PRIM_NONE, DEFAULTS));
    for (int i = 0; i < out->count; i++)
        put(out, i, (int)(i / TIMES));
    verify();
}

// The work must follow the room in the output, not the lengths. One block fills millions of items.
static void decodes_vast_runs_into_a_short_output(void)
{
    if (!my_turn(1))
        return;
    column *values = holding(PRIM_U8, LIST(1, 2, 3)), *lengths = holding(PRIM_I64, LIST(10, 0x1p40, 0x1p50));
    column *out = poisoned(PRIM_U8, target.small ? 9000 : 2500000), *count = poisoned(PRIM_I64, 1);
    OK(prim_run_length_decode(queue, values->array, lengths->array, out->array, count->array,
                              with("tuning=max_blocks:1")));
    require_fault("run_length_decode", "too short");
    for (int i = 0; i < out->count; i++)
        put(out, i, i < 10 ? 1 : 2);
    put(count, 0, 10 + 0x1p40 + 0x1p50);
    verify();
}

// What is left of either sum after wrapping would fit.
static void reports_a_total_that_the_count_cannot_hold(void)
{
    for (int wide = 0; wide < 2; wide++) {
        if (!my_turn(2 + wide))
            continue;
        prim_type type = wide ? PRIM_I64 : PRIM_I32;
        column *lengths = poisoned(type, 64), *count = poisoned(type, 1);
        for (int i = 0; i < lengths->count; i++)
            put(lengths, i, wide ? 0x1p62L : 0x1p30L);
        send_column(lengths);
        OK(prim_run_length_decode(queue, lengths->array, lengths->array, PRIM_NONE, count->array, DEFAULTS));
        require_fault("run_length_decode", "does not fit");
        accept_items(count);
        verify();
    }
}

static void reports_negative_lengths(void)
{
    static const int64_t counts[] = {1, 50, 20000, 20000, 20000, 20000};
    for (int k = 0; k < COUNT(counts); k++) {
        group_shape shape = any_groups(&decode, counts[k], k < 2 ? SINGLE : TINY);
        shape.room = AMPLE;
        group_call g;
        stage_groups(&g, &decode, shape);
        int64_t runs = g.bounds->count;
        for (int bad = 0; bad < (k == 5 ? 1000 : 1); bad++)
            put(g.bounds,
                k == 2   ? 0
                : k == 3 ? runs - 1
                         : random_below(runs),
                k % 2 ? -1 - random_below(9) : INT32_MIN);
        send_column(g.bounds);
        run_faulty_groups(&g, "negative");
        drop_columns(0);
        check_groups(&decode, shape);
    }
}

static void refusals(void)
{
    for (int k = 0; k < COUNT(defaults); k++)
        if (my_turn(k))
            check_refusals(defaults[k]);

    prim_array keys = holding(PRIM_I32, LIST(1, 2, 3))->array, out = poisoned(PRIM_I32, 3)->array, none = PRIM_NONE;
    prim_array count = poisoned(PRIM_I32, 3)->array, wide = poisoned(PRIM_I64, 1)->array;
    prim_array floats = poisoned(PRIM_F32, 3)->array, bytes = poisoned(PRIM_U8, 3)->array;
    prim_array vast = prim_counting(0, PRIM_I32, INT64_C(1) << 31);
    note("wrong requests");
    REFUSED(prim_unique(queue, keys, out, floats, NULL), PRIM_ERROR_REQUEST, "count");
    REFUSED(prim_unique(queue, keys, out, count, PRIM_OPTS("equal=a == x")), PRIM_ERROR_REQUEST, "x");
    REFUSED(prim_run_length_encode(queue, keys, out, bytes, count, NULL), PRIM_ERROR_REQUEST, "lengths");
    REFUSED(prim_run_length_decode(queue, keys, floats, out, count, NULL), PRIM_ERROR_REQUEST, "lengths");
    REFUSED(prim_run_length_decode(queue, keys, none, out, count, NULL), PRIM_ERROR_REQUEST, "lengths");
    REFUSED(prim_unique(queue, vast, out, count, NULL), PRIM_ERROR_ARGUMENT, "too long");
    REFUSED(prim_run_length_encode(queue, vast, none, out, wide, NULL), PRIM_ERROR_ARGUMENT, "too long");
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
        TEST(keeps_the_first_of_each_run, ANYWHERE),
        TEST(zeros_are_equal_and_so_are_nans, ANYWHERE),
        TEST(encodes, ANYWHERE),
        TEST(stops_at_the_end_of_the_first_output, ANYWHERE),
        TEST(decodes, ANYWHERE),
        TEST(blocks_and_fallbacks, ANYWHERE),
        TEST(blocks_and_fallbacks_of_decoding, ANYWHERE),
        TEST(structs, ANYWHERE),
        TEST(structs_compare_field_by_field, ONCE),
        TEST(equality_of_the_user, ANYWHERE),
        TEST(kinds_of_array_and_absent_outputs, ANYWHERE),
        TEST(repeats_each_value, ANYWHERE),
        TEST(decodes_vast_runs_into_a_short_output, ANYWHERE),
        TEST(reports_a_total_that_the_count_cannot_hold, ANYWHERE),
        TEST(reports_negative_lengths, ANYWHERE),
        TEST(refusals, ANYWHERE),
        TEST(scratch_grows_with_tiles, ANYWHERE),
        TEST(random_cases, ANYWHERE),
    };
    favour_simulators();
    return run_suite(tests, COUNT(tests));
}
