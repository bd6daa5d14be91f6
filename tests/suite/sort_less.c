// Sorts by a user's comparator.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "segments.h"

struct point {
    int16_t x, y;
    uint32_t tag;
};

struct record {
    uint64_t id, payload[4];
};

struct sealed {
    uint32_t key, seal;
};

static const int32_t modulus = 37;
static uint8_t rank[256];

static bool is_smaller_in_size(const void *a, const void *b)
{
    number x = load(PRIM_F16, a), y = load(PRIM_F16, b);
    return fabsl(x) < fabsl(y) || (!isnan(x) && isnan(y));
}

static bool has_lower_rank(const void *a, const void *b)
{
    return rank[*(const uint32_t *)a % modulus] < rank[*(const uint32_t *)b % modulus];
}

static bool is_left_or_below(const void *first, const void *second)
{
    const struct point *a = first, *b = second;
    return a->x != b->x ? a->x < b->x : (a->y & 3) < (b->y & 3);
}

static bool has_lower_id(const void *a, const void *b)
{
    return ((const struct record *)a)->id < ((const struct record *)b)->id;
}

static bool has_lower_first_byte(const void *a, const void *b)
{
    return *(const uint8_t *)a < *(const uint8_t *)b;
}

static bool has_lower_key(const void *a, const void *b)
{
    return ((const struct sealed *)a)->key < ((const struct sealed *)b)->key;
}

static void seal(void *key)
{
    struct sealed *s = key;
    s->seal = s->key * 3 + 12345;
}

static prim_type declare(const char *fields, size_t size)
{
    prim_type type;
    OK(prim_struct(&type, fields, size));
    return type;
}

static void scalars(void)
{
    static const sorting rows[] = {
        {PRIM_I32, .order.less = ints_ascend, .flags = "less=a < b"},
        {PRIM_I32, .order.less = ints_ascend, .block = 64, .items = 9, .tuning = "halve:1", .flags = "less=a < b"},
        {PRIM_F16, .order = {.descending = true, .less = is_smaller_in_size}, SHORT_TILE,
         .flags = "less=fabsf(a) < fabsf(b) || (!isnan(a) && isnan(b))"},
    };
    CHECK_SORTINGS(rows, check_sorting);
}

static void structs(void)
{
    prim_type point = declare("struct point { short x, y; unsigned tag; }", sizeof(struct point));
    prim_type record = declare("uint64_t id, payload[4];", sizeof(struct record));
    const sorting rows[] = {
        {point, PRIM_I32, .order.less = is_left_or_below, .field = PRIM_I16, .block = 40, .items = 2,
         .flags = "less=before(a, b) prelude=int before(struct point a, struct point b)"
                  " { return a.x != b.x ? a.x < b.x : (a.y & 3) < (b.y & 3); }"},
        {record, PRIM_U16, .order = {.descending = true, .less = has_lower_id}, .field = PRIM_U64, SHORT_TILE,
         .flags = "less=a.id < b.id"},
        {type_of_size(3), .indices = PRIM_I64, .order.less = has_lower_first_byte, .field = PRIM_U8, SHORT_TILE,
         .flags = "less=a.part[0] < b.part[0]"},
    };
    CHECK_SORTINGS(rows, check_sorting);
}

// There are few ranks, so nearly every key ties with others that differ from it.
static void named_values(void)
{
    column *table = poisoned(PRIM_U8, COUNT(rank));
    for (int k = 0; k < COUNT(rank); k++)
        put(table, k, rank[k] = random_below(20));
    send_column(table);
    prim_value named[] = {{"rank", table->array}, {"modulus", prim_constant(&modulus, PRIM_I32, 1)}};
    const sorting rows[] = {
        {PRIM_U32, .order.less = has_lower_rank, SHORT_TILE, .named = named, .named_count = COUNT(named),
         .flags = "less=rank[a % modulus] < rank[b % modulus]"},
    };
    CHECK_SORTINGS(rows, check_sorting);
}

// Poison, zeros and half-written keys have no seal. A comparator has no side effects and a wrong answer may be thrown
// away, so such a key makes it read far outside an array.
static void never_sees_padding(void)
{
    column *zero = holding(PRIM_U32, LIST(0));
    sorting s = {declare("unsigned key, seal;", sizeof(struct sealed)),
                 .order.less = has_lower_key,
                 SHORT_TILE,
                 .flags = "less=a.key + zero[a.seal == a.key * 3 + 12345 && b.seal == b.key * 3 + 12345 ? 0 : 1L << 44]"
                          " < b.key",
                 .named = &(prim_value){"zero", zero->array},
                 .named_count = 1,
                 .field = PRIM_U32,
                 .amend = seal};
    check_sorting(&s);
    for (int64_t count = 1; count < 3 * tile_of(&s); count += 1 + random_below(20))
        check_sort(&s, any_shape(count), count % DISTRIBUTIONS);
}

static int compare_bytes(const void *a, const void *b, void *size)
{
    return memcmp(a, b, *(const size_t *)size);
}

static int64_t segment_count(const sort_call *c)
{
    return c->offsets ? c->shape.segments : c->sorting.by_rows ? c->shape.count / c->shape.row_length : 1;
}

static int64_t border(const sort_call *c, int64_t k)
{
    return c->offsets ? c->shape.offsets[k] : k * (c->sorting.by_rows ? c->shape.row_length : c->shape.count);
}

// Each key beside its value, with each segment in the order of its bytes: the same for all its permutations.
static char *contents(const sort_call *c, const column *keys, const column *values, size_t size)
{
    char *all = calloc(c->shape.count + 1, size);
    for (int64_t k = 0; k < segment_count(c); k++) {
        for (int64_t i = border(c, k); i < border(c, k + 1); i++) {
            memcpy(all + i * size, item_at(keys, i), keys->size);
            if (values)
                memcpy(all + i * size + keys->size, item_at(values, i), values->size);
        }
        qsort_r(all + border(c, k) * size, border(c, k + 1) - border(c, k), size, compare_bytes, &size);
    }
    return all;
}

// Runs the call, and checks that it kept each segment's items, in any order.
static void run_permutation(sort_call *c)
{
    for (int64_t k = 0; c->indices && k < segment_count(c); k++)
        for (int64_t i = border(c, k); i < border(c, k + 1); i++)
            store(c->sorting.indices, item_at(c->indices, i), i - border(c, k));
    size_t size = (c->indices ? c->indices : c->keys)->size + (c->values ? c->values->size : 0);
    char *before = contents(c, c->indices ? c->indices : c->keys, c->values, size);
    run_sort_within_bounds(c);
    char *after = contents(c, c->indices ? c->indices : c->sorted_keys, c->sorted_values, size);
    bool lost_nothing = memcmp(before, after, c->shape.count * size) == 0;
    free(before);
    free(after);
    CHECK(lost_nothing);
}

static sort_shape shape_for(const sorting *s, int64_t count)
{
    return s->offsets ? segments_of(MIXED, tile_of(s), count) : any_shape(count);
}

// Comparators of the numbers x and y that are no order. The last is right but for a few answers.
#define FAULTY(x, y)                                                                                                   \
    "less=fault == 0 ? 1 : fault == 1 ? " x " <= " y " : fault == 2 ? " x " != " y " : fault == 3 ? (" x               \
    " % 3 + 1) % 3 == " y " % 3 : fault == 4 ? (" x " * 2654435761u + " y " * 40503u) >> 15 & 1 : (" x " < " y         \
    ") != ((" x " * 31 + " y ") % 97 == 0)"

static int32_t fault;

static void check_faults(const sorting *s)
{
    int64_t counts[] = {2, 50, tile_of(s), 3 * tile_of(s) + 1, many_keys(s) / 8};
    for (fault = 0; fault < 6; fault++) {
        for (int n = 0; n < COUNT(counts); n++) {
            sort_call c;
            stage_sort(&c, s, shape_for(s, counts[n]), n % 2 ? THOUSAND_VALUES : UNIFORM);
            note("%s of %ld keys under inconsistent order %d, \"%s\"", c.call.job.name, c.shape.count, fault,
                 c.call.flags);
            OK(prim_trim(queue));
            run_permutation(&c);
            drop_columns(0);
        }
    }
}

// The order is unspecified, but no item may be lost. Large keys and values are fetched by index.
static void survives_an_inconsistent_order(void)
{
    prim_value named = {"fault", prim_constant(&fault, PRIM_I32, 1)};
    sorting rows[] = {
        {PRIM_U32, SHORT_TILE, .flags = FAULTY("a", "b")},
        {PRIM_U32, type_of_size(24), SHORT_TILE, .flags = FAULTY("a", "b")},
        {PRIM_U32, .indices = PRIM_I32, SHORT_TILE, .tuning = "compare_all:100", .flags = FAULTY("a", "b")},
        {PRIM_U32, PRIM_I32, .offsets = PRIM_I32, .block = 128, .items = 3, .flags = FAULTY("a", "b")},
        {PRIM_U32, .indices = PRIM_I32, .by_rows = true, SHORT_TILE, .flags = FAULTY("a", "b")},
        {type_of_size(40), PRIM_U16, .field = PRIM_U32, SHORT_TILE, .flags = FAULTY("a.part[0]", "b.part[0]")},
    };
    for (int k = 0; k < COUNT(rows); k++)
        rows[k].named = &named, rows[k].named_count = 1;
    CHECK_SORTINGS(rows, check_faults);
}

// Every other segment has NaNs, and those between must still be sorted.
static void check_nans(const sorting *s)
{
    int64_t counts[] = {50, tile_of(s) - 5, 3 * tile_of(s) + 1};
    for (int n = 0; n < COUNT(counts); n++) {
        sort_call c;
        stage_sort(&c, s, shape_for(s, counts[n]), UNIFORM);
        for (int64_t k = 0; k < segment_count(&c); k += 2)
            for (int64_t i = border(&c, k); i < border(&c, k + 1); i++)
                if (!random_below(8))
                    put(c.keys, i, NAN);
        send_column(c.keys);
        run_permutation(&c);
        for (int64_t k = 1; k < segment_count(&c); k += 2)
            for (int64_t i = border(&c, k) + 1; i < border(&c, k + 1); i++)
                CHECK(get(c.sorted_keys, i - 1) <= get(c.sorted_keys, i));
        drop_columns(0);
    }
}

static void survives_nans(void)
{
    static const sorting rows[] = {
        {PRIM_F32, .flags = "less=a < b"},
        {PRIM_F32, PRIM_I32, .offsets = PRIM_I32, .block = 128, .items = 5, .flags = "less=a < b"},
    };
    CHECK_SORTINGS(rows, check_nans);
}

static void check_loose_order(const sorting *s)
{
    static const distribution ties[] = {ALL_EQUAL, TWO_VALUES, THOUSAND_VALUES, ZIPF};
    int64_t counts[] = {2, 50, tile_of(s) - 1, many_keys(s) / 8};
    for (int k = 0; k < COUNT(counts) * COUNT(ties); k++) {
        sort_call c;
        stage_sort(&c, s, any_shape(counts[k / COUNT(ties)]), ties[k % COUNT(ties)]);
        run_permutation(&c);
        for (int64_t i = 1; i < c.shape.count; i++)
            CHECK(get(c.sorted_keys, i - 1) <= get(c.sorted_keys, i));
        drop_columns(0);
    }
}

// Only the order of equal keys is unspecified.
static void sorts_by_less_or_equal(void)
{
    static const sorting rows[] = {{PRIM_I32, PRIM_I32, .block = 32, .items = 5, .flags = "less=a <= b"}};
    CHECK_SORTINGS(rows, check_loose_order);
}

int main(void)
{
    static const test tests[] = {
        TEST(scalars, ANYWHERE),
        TEST(structs, ANYWHERE),
        TEST(named_values, ANYWHERE),
        TEST(never_sees_padding, ANYWHERE),
        TEST(survives_an_inconsistent_order, ANYWHERE),
        TEST(survives_nans, ANYWHERE),
        TEST(sorts_by_less_or_equal, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
