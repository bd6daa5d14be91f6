// Sorts by a user's comparator.
#include <math.h>
#include <string.h>

#include "sorting.h"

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

static bool ints_ascend(const void *a, const void *b)
{
    return *(const int32_t *)a < *(const int32_t *)b;
}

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

static int32_t fault;

static void check_faults(const sorting *s)
{
    int64_t counts[] = {2, 50, tile_of(s), 3 * tile_of(s) + 1, many_keys(s) / 8};
    for (fault = 0; fault < 5; fault++) {
        for (int n = 0; n < COUNT(counts); n++) {
            sort_call c;
            stage_sort(&c, s, any_shape(counts[n]), n % 2 ? THOUSAND_VALUES : UNIFORM);
            note("%s of %ld keys under inconsistent order %d, \"%s\"", c.call.job.name, counts[n], fault, c.call.flags);
            OK(prim_trim(queue));
            run_sort_within_bounds(&c);
            drop_columns(0);
        }
    }
}

// The results are unspecified, but the call must end and stay inside its arrays. Large values are fetched by index.
static void survives_an_inconsistent_order(void)
{
    static const char less[] = "less=fault == 0 ? 1 : fault == 1 ? a <= b : fault == 2 ? a != b"
                               " : fault == 3 ? (a % 3 + 1) % 3 == b % 3 : (a * 2654435761u + b * 40503u) >> 15 & 1";
    prim_value named = {"fault", prim_constant(&fault, PRIM_I32, 1)};
    const sorting rows[] = {
        {PRIM_U32, SHORT_TILE, .flags = less, .named = &named, .named_count = 1},
        {PRIM_U32, type_of_size(24), SHORT_TILE, .flags = less, .named = &named, .named_count = 1},
    };
    CHECK_SORTINGS(rows, check_faults);
}

int main(void)
{
    static const test tests[] = {
        TEST(scalars, ANYWHERE),
        TEST(structs, ANYWHERE),
        TEST(named_values, ANYWHERE),
        TEST(never_sees_padding, ANYWHERE),
        TEST(survives_an_inconsistent_order, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
