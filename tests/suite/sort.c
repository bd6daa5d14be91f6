// Sort, pairs and argsort by the keys' own order: types, directions, bit ranges, values, tiles and kinds of array.
#include <math.h>
#include <string.h>

#include "sorting.h"

static const sorting plain = {.keys = PRIM_U32};
static const sorting short_pairs = {PRIM_F32, PRIM_I32, SHORT_TILE};

static void keys_in_one_tile(void)
{
    int64_t tile = tile_of(&plain);
    for (int64_t count = 0; count < tile; count += 1 + count / 2)
        check_sort(&plain, any_shape(count), UNIFORM);
    check_distributions(&plain, 100);
    check_distributions(&plain, tile);
}

static void keys_in_many_tiles(void)
{
    check_sort(&plain, (sort_shape){.count = 3 * tile_of(&plain)}, UNIFORM);
    check_sorting(&plain);
    check_distributions(&plain, many_keys(&plain) / 2);
}

static void pairs_in_one_tile(void)
{
    for (int64_t count = 0; count <= tile_of(&short_pairs); count++)
        check_sort(&short_pairs, any_shape(count), count % DISTRIBUTIONS);
    check_distributions(&short_pairs, tile_of(&short_pairs));
}

static void pairs_through_the_levels(void)
{
    int64_t many = many_keys(&short_pairs);
    for (int64_t count = tile_of(&short_pairs) + 1; count < many; count *= 5)
        check_distributions(&short_pairs, count);
    check_sorting(&short_pairs);
}

// Past one level at the default tile.
static void millions_of_keys(void)
{
    static const sorting pairs = {PRIM_F32, .values = PRIM_I32};
    static const distribution shapes[] = {UNIFORM, NORMAL, ZIPF, LOW_ENTROPY};
    for (int k = 0; k < COUNT(shapes); k++)
        check_sort(k % 2 ? &pairs : &plain, any_shape((INT64_C(6) << 20) + random_below(1 << 20)), shapes[k]);
}

static void key_types_and_value_sizes(void)
{
    const sorting rows[] = {
        {PRIM_I8, .order.descending = true},
        {PRIM_I16, type_of_size(3), SHORT_TILE},
        {PRIM_I32, type_of_size(12), .order.descending = true, .block = 40, .items = 3},
        {PRIM_I64, .indices = PRIM_I32, SHORT_TILE},
        {PRIM_U8, type_of_size(1), .order.descending = true, SHORT_TILE},
        {PRIM_U16, .seed = -1},
        {PRIM_I32, PRIM_U16, .block = 64, .items = 3, .tuning = "note_bits:12"},
        {PRIM_U32, type_of_size(24), .block = 1, .items = 64},
        {PRIM_U64, .order.descending = true, .block = 128, .items = 2},
        {PRIM_F16, .order.descending = true},
        {PRIM_BF16, type_of_size(2), SHORT_TILE, .flags = "without=shuffles"},
        {PRIM_F64, type_of_size(16), .order.descending = true, SHORT_TILE},
        {PRIM_U64, type_of_size(8), .seed = -1},
        {PRIM_F64, .indices = PRIM_U64, .block = 96, .items = 1},
    };
    CHECK_SORTINGS(rows, check_sorting);
}

static void every_type_at_the_default_tile(void)
{
    for (prim_type type = 1; type <= SCALARS; type++) {
        for (int kind = 0; kind < 6; kind++) {
            sorting s = {type, kind % 3 == 1 ? PRIM_U32 : 0, kind % 3 == 2 ? PRIM_I64 : 0,
                         .order.descending = kind % 2};
            if (target.stress || (whole_product() && kind == (int)type % 6))
                check_sorting(&s);
        }
    }
}

static void check_known_bits(const sorting *s)
{
    column *keys = holding(PRIM_U32, LIST(0x80000001, 0x102, 0x80000000, 0x101));
    OK(prim_sort(queue, keys->array, keys->array, with("bits=8:32")));
    put_list(keys, LIST(0x102, 0x101, 0x80000001, 0x80000000));
    verify();
    check_sorting(s);
}

static void bit_ranges(void)
{
    static const sorting known[] = {{PRIM_U32, .order = {BITS(8, 32)}}};
    // Narrow keys cannot be counted and filled when some of their bits take no part.
    static const sorting rows[] = {
        {PRIM_U64, PRIM_I32, .order = {.descending = true, BITS(5, 41)}, SHORT_TILE},
        {PRIM_U16, .order = {BITS(3, 9)}, SHORT_TILE},
        {PRIM_U64, .indices = PRIM_U32, .order = {BITS(63, 64)}, SHORT_TILE},
    };
    CHECK_SORTINGS(known, check_known_bits);
    CHECK_SORTINGS(rows, check_sorting);
}

static void an_empty_bit_range_keeps_the_order(void)
{
    int64_t count = target.small ? 19000 : 100000;
    column *keys = poisoned(PRIM_U32, count), *sorted = poisoned(PRIM_U32, count);
    fill_keys(keys, UNIFORM);
    send_column(keys);
    OK(prim_sort(queue, keys->array, sorted->array, with("bits=7:7")));
    memcpy(sorted->items, keys->items, count * keys->size);
    verify();
    OK(prim_sort(queue, keys->array, keys->array, with("bits=7:7")));
    verify();
}

static void zeros_are_equal_and_nans_are_last(void)
{
    column *keys = holding(PRIM_F32, LIST(0.0, -0.0, -1, 0.0, -0.0)), *indices = poisoned(PRIM_I32, 5);
    OK(prim_argsort(queue, keys->array, indices->array, DEFAULTS));
    put_list(indices, LIST(2, 0, 1, 3, 4));
    verify();
    put_list(keys, LIST(NAN, INFINITY, -NAN, -INFINITY, NAN));
    send_column(keys);
    OK(prim_argsort(queue, keys->array, indices->array, DEFAULTS));
    put_list(indices, LIST(3, 1, 0, 2, 4));
    verify();
}

static void check_known_values(const sorting *s)
{
    sort_call c;
    stage_sort(&c, s, (sort_shape){.count = 3}, UNIFORM);
    put_list(c.keys, LIST(2, 0, 1));
    put_list(c.sorted_keys, LIST(0, 1, 2));
    for (int i = 0; i < 3; i++) {
        memset(item_at(c.values, i), "ABC"[i], c.values->size);
        memset(item_at(c.sorted_values, i), "BCA"[i], c.values->size);
    }
    send_column(c.keys);
    send_column(c.values);
    OK(prim_run(queue, ARGUMENTS(&c.call)));
    verify();
    check_sorting(s);
}

static void values_of_a_kibibyte(void)
{
    const sorting rows[] = {{PRIM_I32, type_of_size(1024), SHORT_TILE}};
    CHECK_SORTINGS(rows, check_known_values);
}

static void kinds_of_array(void)
{
    static const sorting rows[] = {
        {PRIM_I32, PRIM_U16, .key_kind = ROWS, .value_kind = ROWS, .out_kind = ROWS, SHORT_TILE},
        {PRIM_U8, .key_kind = ROWS, .out_kind = ROWS},
        {PRIM_F32, PRIM_I64, .key_kind = ROWS, .value_kind = COUNTING, SHORT_TILE},
        {PRIM_I8, PRIM_F32, .key_kind = COUNTING, .value_kind = CONSTANT, .order.descending = true, SHORT_TILE},
        {PRIM_U64, .indices = PRIM_I32, .key_kind = CONSTANT, .out_kind = ROWS, SHORT_TILE},
    };
    CHECK_SORTINGS(rows, check_sorting);
}

// Only float keys alone have a choice of results, and the samples must not make it.
static void check_seeds(const sorting *s)
{
    static const int seeds[] = {2, 77, -1};
    int64_t counts[] = {tile_of(s), 5 * tile_of(s), many_keys(s) / 3};
    for (int n = 0; n < COUNT(counts); n++) {
        sort_call c;
        stage_sort(&c, s, (sort_shape){.count = counts[n]}, EXTREMES);
        run_sort(&c);
        for (int k = 0; k < COUNT(seeds); k++) {
            c.sorting.seed = seeds[k];
            join_sort_flags(&c);
            note("%ld keys again, with \"%s\"", counts[n], c.call.flags);
            OK(prim_run(queue, ARGUMENTS(&c.call)));
            verify();
        }
        drop_columns(0);
    }
    check_sorting(s);
}

static void floats_repeat_under_any_seed(void)
{
    static const sorting rows[] = {{PRIM_F32, SHORT_TILE}};
    CHECK_SORTINGS(rows, check_seeds);
}

int main(void)
{
    static const test tests[] = {
        TEST(keys_in_one_tile, ANYWHERE),
        TEST(keys_in_many_tiles, ANYWHERE),
        TEST(pairs_in_one_tile, ANYWHERE),
        TEST(pairs_through_the_levels, ANYWHERE),
        TEST(millions_of_keys, LARGE),
        TEST(key_types_and_value_sizes, ANYWHERE),
        TEST(every_type_at_the_default_tile, LONG),
        TEST(bit_ranges, ANYWHERE),
        TEST(an_empty_bit_range_keeps_the_order, ONCE),
        TEST(zeros_are_equal_and_nans_are_last, ANYWHERE),
        TEST(values_of_a_kibibyte, ANYWHERE),
        TEST(kinds_of_array, ANYWHERE),
        TEST(floats_repeat_under_any_seed, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
