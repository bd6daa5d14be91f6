// Merges of keys and of pairs, against a serial merge on the host.
#include <string.h>

#include "sorting.h"

enum { SPARE = 3 };

typedef struct merging {
    prim_type keys, values;
    ordering order;
    const char *flags;
    unsigned key_kind[2], value_kind[2], out_kind; // ROWS, CONSTANT or COUNTING
    prim_type counted;                             // the type of the lengths on the device
    bool unsorted;
} merging;

// Tiles so short that a few thousand keys need the kernel of splits, and several launches.
#define SHORT "block=64 items=3 tuning=max_blocks:9 "

typedef struct side {
    column *keys, *values;
    int64_t length;
} side;

static column *stage(prim_type type, unsigned kind, int64_t count)
{
    layout layout = {.shift = random_below(2) ? (int)random_below(16) : 0};
    if (kind == ROWS) {
        for (layout.row_length = 7; count % layout.row_length;)
            layout.row_length--;
        layout.pitch = layout.row_length + 2;
    }
    column *c = new_column(type, count, layout);
    c->exact = true;
    return c;
}

// Adds its arrays to `in`.
static side stage_side(const merging *m, int which, int64_t count, distribution d, prim_array *in)
{
    side s = {stage(m->keys, m->key_kind[which], count), NULL, count};
    if (m->keys <= SCALARS)
        fill_keys(s.keys, d);
    else
        fill_bytes(s.keys);
    if (!m->unsorted)
        sort_image(s.keys, 0, count, m->order);
    in[0] = input_of_kind(m->key_kind[which], s.keys);
    send_of_kind(m->key_kind[which], s.keys);
    if (m->values) {
        s.values = stage(m->values, m->value_kind[which], count);
        fill_bytes(s.values);
        in[1] = input_of_kind(m->value_kind[which], s.values);
        send_of_kind(m->value_kind[which], s.values);
    }
    if (m->counted) {
        int64_t given = random_below(2 * count + 3) - count / 2 - 1;
        prim_array *array = &in[m->values ? which : 0];
        *array = prim_counted(*array, holding(m->counted, LIST(given))->array);
        s.length = given < 0 ? 0 : given < count ? given : count;
    }
    return s;
}

static void expect_merge(const merging *m, const side *sides, const side *out)
{
    int64_t at[2] = {0, 0};
    for (int64_t k = 0; k < sides[0].length + sides[1].length; k++) {
        int which = at[0] == sides[0].length ||
                    (at[1] < sides[1].length &&
                     compare_keys(m->keys, m->order, item_at(sides[1].keys, at[1]), item_at(sides[0].keys, at[0])) < 0);
        memcpy(item_at(out->keys, k), item_at(sides[which].keys, at[which]), out->keys->size);
        if (m->values)
            memcpy(item_at(out->values, k), item_at(sides[which].values, at[which]), out->values->size);
        at[which]++;
    }
}

// Whatever the order, each item must be one of the inputs', and not what lies beside them.
static void accept_if_from_inputs(column *out, const column *first, const column *second)
{
    const column *found = fetch_column(out);
    for (int64_t k = 0; k < first->count + second->count; k++) {
        const void *item = item_at(found, k);
        REQUIRE(memmem(first->items, first->count * out->size, item, out->size) ||
                    memmem(second->items, second->count * out->size, item, out->size),
                "item %ld is from neither input", k);
        memcpy(item_at(out, k), item, out->size);
    }
}

static void check_merge(const merging *m, int64_t n, int64_t other, distribution d)
{
    if (!affordable(n + other))
        return;
    int columns = m->values ? 2 : 1;
    prim_array in[4];
    side sides[] = {stage_side(m, 0, n, d, in), stage_side(m, 1, other, d, in + columns)};
    side out = {stage(m->keys, m->out_kind, n + other + SPARE), NULL, 0};
    send_column(out.keys);
    prim_options *o = with("%s %s", ordering_flags(m->order), m->flags ? m->flags : "");
    note("%ld and %ld keys (%s) of %zu bytes, values of %zu, \"%s\"", n, other, distribution_name(d), out.keys->size,
         m->values ? size_of(m->values) : 0, o->flags);
    if (m->values) {
        out.values = stage(m->values, m->out_kind, n + other + SPARE);
        send_column(out.values);
        OK(prim_merge_pairs(queue, in[0], in[1], in[2], in[3], out.keys->array, out.values->array, o));
    } else {
        OK(prim_merge(queue, in[0], in[1], out.keys->array, o));
    }
    if (m->unsorted) {
        accept_if_from_inputs(out.keys, sides[0].keys, sides[1].keys);
        if (m->values)
            accept_if_from_inputs(out.values, sides[0].values, sides[1].values);
    } else {
        expect_merge(m, sides, &out);
    }
    verify();
    drop_columns(0);
}

static void check_mergings(const merging *rows, int count)
{
    static const distribution ties[] = {EXTREMES, TWO_VALUES, ALL_EQUAL, ZIPF};
    static int row;
    for (const merging *m = rows; m < rows + count; m++) {
        if (!my_turn(row++))
            continue;
        size_t bytes = size_of(m->keys) + (m->values ? size_of(m->values) : 0);
        bool is_short = m->flags && strstr(m->flags, "items=");
        int64_t many = is_short || bytes > 64 ? 3000 : target.gpu && !target.small ? 4000000 : 30000;
        int64_t sizes[][2] = {{0, 0},     {0, 1},   {1, 0},    {1, 1},    {100, 92},    {96, 97},        {191, 0},
                              {700, 900}, {0, 999}, {many, 1}, {2, many}, {many, many}, {many / 9, many}};
        for (int k = 0; k < COUNT(sizes); k++)
            check_merge(m, sizes[k][0], sizes[k][1], m->unsorted ? UNIFORM : random_below(DISTRIBUTIONS));
        for (int k = 0; k < COUNT(ties); k++)
            check_merge(m, random_below(many / 2), random_below(many / 2), m->unsorted ? REVERSED : ties[k]);
    }
}

#define CHECK_MERGINGS(rows) check_mergings(rows, COUNT(rows))

static void each_type_of_key(void)
{
    for (prim_type type = 1; type <= SCALARS; type++) {
        const merging rows[] = {{type, .order.descending = type % 2},
                                {type, PRIM_U32, .order.descending = type % 2 == 0, .flags = SHORT}};
        CHECK_MERGINGS(rows);
    }
}

static bool has_lower_last_digit(const void *a, const void *b)
{
    return *(const uint32_t *)a % 10 < *(const uint32_t *)b % 10;
}

static void orders_and_shapes(void)
{
    static const merging rows[] = {
        {PRIM_U32, .order = {BITS(4, 9)}, .flags = "block=40 items=2 tuning=blocks_per_processor:1"},
        {PRIM_U64, PRIM_U8, {.descending = true, BITS(30, 64)}, .flags = "block=1 items=37"},
        {PRIM_U32, .order.less = has_lower_last_digit, .flags = "block=1024 items=1 less=a % 10 < b % 10"},
        {PRIM_U32, PRIM_F64, {.descending = true, .less = has_lower_last_digit}, .flags = SHORT "less=a % 10 < b % 10"},
        {PRIM_F32, PRIM_I32, .flags = "without=shuffles"},
        {PRIM_I16, PRIM_U16, .flags = "block=3 items=50"},
    };
    CHECK_MERGINGS(rows);
}

static bool has_lower_low_byte(const void *a, const void *b)
{
    return *(const uint8_t *)a < *(const uint8_t *)b;
}

#define BY_LOW_BYTE(tile) .order.less = has_lower_low_byte, .flags = tile "less=(a.part[0] & 255) < (b.part[0] & 255)"

static void structs(void)
{
    const merging rows[] = {
        {type_of_size(3), 0, BY_LOW_BYTE("")},          {type_of_size(32), type_of_size(6), BY_LOW_BYTE(SHORT)},
        {type_of_size(36), PRIM_I32, BY_LOW_BYTE("")},  {type_of_size(1024), type_of_size(1024), BY_LOW_BYTE("")},
        {type_of_size(200), 0, BY_LOW_BYTE(SHORT)},     {PRIM_F32, type_of_size(16), .flags = ""},
        {PRIM_I64, type_of_size(1021), .flags = SHORT},
    };
    CHECK_MERGINGS(rows);
}

static void kinds_of_array(void)
{
    const merging rows[] = {
        {PRIM_I32, PRIM_U16, .flags = SHORT, .key_kind = {ROWS, 0}, .value_kind = {ROWS, ROWS}, .out_kind = ROWS},
        {PRIM_I64, PRIM_I64, .key_kind = {COUNTING, COUNTING}, .value_kind = {CONSTANT, COUNTING}},
        {PRIM_F32, .flags = SHORT, .key_kind = {0, CONSTANT}},
        {type_of_size(48), type_of_size(24), BY_LOW_BYTE(SHORT), {CONSTANT, 0}, {0, ROWS}, .out_kind = ROWS},
        {PRIM_U16, .flags = SHORT, .counted = PRIM_I32},
        {PRIM_F64, PRIM_U8, .counted = PRIM_I64},
    };
    CHECK_MERGINGS(rows);
}

static void stays_inside_unsorted_inputs(void)
{
    const merging rows[] = {
        {PRIM_U32, PRIM_U64, .flags = SHORT, .unsorted = true},
        {PRIM_F32, .flags = "block=64 items=4", .unsorted = true},
        {type_of_size(40), PRIM_U32, BY_LOW_BYTE(SHORT), .unsorted = true},
    };
    CHECK_MERGINGS(rows);
}

static void refuses_bad_calls(void)
{
    prim_array keys = poisoned(PRIM_U32, 10)->array, out = poisoned(PRIM_U32, 20)->array;
    prim_array floats = poisoned(PRIM_F32, 10)->array, float_out = poisoned(PRIM_F32, 20)->array;
    prim_array records = poisoned(type_of_size(12), 20)->array;
    REFUSED(prim_merge(queue, keys, keys, prim_slice(out, 0, 19), NULL), PRIM_ERROR_ARGUMENT, "too short");
    REFUSED(prim_merge(queue, prim_slice(out, 0, 10), keys, out, NULL), PRIM_ERROR_ARGUMENT, "overlaps");
    REFUSED(prim_merge(queue, keys, floats, out, NULL), PRIM_ERROR_REQUEST, "second");
    REFUSED(prim_merge(queue, floats, floats, float_out, PRIM_OPTS("bits=0:8")), PRIM_ERROR_REQUEST, "unsigned");
    REFUSED(prim_merge(queue, prim_slice(records, 0, 1), prim_slice(records, 1, 1), prim_slice(records, 2, 2), NULL),
            PRIM_ERROR_REQUEST, "comparator");
    REFUSED(prim_merge_pairs(queue, keys, floats, keys, prim_slice(floats, 0, 9), out, float_out, NULL),
            PRIM_ERROR_ARGUMENT, "differ");
    REFUSED(prim_merge_pairs(queue, keys, floats, keys, floats, out, prim_slice(float_out, 0, 19), NULL),
            PRIM_ERROR_ARGUMENT, "too short");
    verify();
}

// Both inputs have each number below 129, one in runs of 2^25 and the other in runs of 2^20 + 1.
static void more_than_2_to_the_32(void)
{
    const int64_t n = (INT64_C(1) << 32) + (1 << 25), run = (1 << 20) + 1, m = 129 * run;
    prim_array first, second, merged, to_n = prim_counting(0, PRIM_I64, n), to_m = prim_counting(0, PRIM_I64, m);
    OK(prim_alloc(queue, &first, PRIM_U8, n));
    OK(prim_alloc(queue, &second, PRIM_U8, m));
    OK(prim_alloc(queue, &merged, PRIM_U8, n + m));
    OK(prim_transform(queue, &to_n, 1, first, with("map=x >> 25")));
    OK(prim_transform(queue, &to_m, 1, second, with("map=x / %ld", run)));
    column *right = poisoned(PRIM_I64, 1);
    for (int swapped = 0; swapped < 2; swapped++) {
        OK(prim_transform(queue, NULL, 0, merged, with("map=255")));
        OK(prim_merge(queue, swapped ? second : first, swapped ? first : second, merged, DEFAULTS));
        OK(prim_reduce(queue, merged, right->array, with("map=x == i / %ld", (1 << 25) + run)));
        put(right, 0, n + m);
        verify();
    }
    prim_free(queue, first);
    prim_free(queue, second);
    prim_free(queue, merged);
}

int main(void)
{
    static const test tests[] = {
        TEST(each_type_of_key, ANYWHERE),
        TEST(orders_and_shapes, ANYWHERE),
        TEST(structs, ANYWHERE),
        TEST(kinds_of_array, ANYWHERE),
        TEST(stays_inside_unsorted_inputs, ANYWHERE),
        TEST(refuses_bad_calls, ONCE),
        TEST(more_than_2_to_the_32, LARGE),
    };
    return run_suite(tests, COUNT(tests));
}
