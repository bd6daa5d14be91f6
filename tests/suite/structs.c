// Users' structs, of odd and large sizes, under an operator that does not commute.
#include <string.h>

#include "sorting.h"

// A struct of unsigned words: a scale, then shifts. (a, b)(c, d) = (ac, bc + d) for each shift.
typedef struct shape {
    prim_type word;
    int words;
    const char *tuning;
} shape;

static prim_type declare(const shape *s)
{
    prim_type type;
    const char *word = text("uint%zu_t", 8 * size_of(s->word));
    OK(prim_struct(&type, text("struct affine { %s scale, shift[%d]; }", word, s->words - 1),
                   s->words * size_of(s->word)));
    CHECK(prim_type_size(type) == s->words * size_of(s->word));
    return type;
}

static const char *compose_flags(const shape *s)
{
    return text("%s op=compose(a, b) prelude=struct affine compose(struct affine a, struct affine b) {"
                " for (int k = 0; k < %d; k++) a.shift[k] = 1ul * a.shift[k] * b.scale + b.shift[k];"
                " a.scale = 1ul * a.scale * b.scale; return a; }",
                s->tuning, s->words - 1);
}

static void compose(const shape *s, char *a, const char *b)
{
    size_t size = size_of(s->word);
    uint64_t scale = bits_of(load(s->word, b));
    for (size_t at = 0; at < s->words * size; at += size)
        store(s->word, a + at, bits_of(load(s->word, a + at)) * scale + (at ? bits_of(load(s->word, b + at)) : 0));
}

static column *random_structs(const shape *s, prim_type type, int64_t count)
{
    column *c = new_column(type, count, (layout){.shift = (int)random_below(4)});
    for (int64_t k = 0; k < count * s->words; k++)
        store(s->word, c->items + k * size_of(s->word), random_bits() | (k % s->words == 0));
    send_column(c);
    return c;
}

static void check_primitive(const shape *s, const char *name, bool exclusive, int64_t count)
{
    prim_type type = declare(s);
    bool reduces = strcmp(name, "reduce") == 0, copies = strcmp(name, "transform") == 0;
    column *in = random_structs(s, type, count), *init = random_structs(s, type, 1);
    column *out = random_structs(s, type, reduces ? 1 : count);
    prim_options o = {with("%s %s", exclusive ? "exclusive" : "", copies ? s->tuning : compose_flags(s))->flags,
                      &(prim_value){"init", prim_constant(init->items, type, 1)}, !copies};
    note("%s of %ld structs of %zu bytes, \"%s\"", name, count, in->size, o.flags);
    OK(prim_run(queue, name, &in->array, 1, &out->array, 1, &o));

    uint64_t total[128];
    memcpy(total, init->items, in->size);
    for (int64_t i = 0; i < count; i++) {
        if (exclusive)
            memcpy(item_at(out, i), total, in->size);
        compose(s, (char *)total, item_at(in, i));
        if (!exclusive && !reduces)
            memcpy(item_at(out, i), copies ? item_at(in, i) : total, in->size);
    }
    if (reduces)
        memcpy(out->items, total, in->size);
    verify();
    drop_columns(0);
}

static void sizes_of_struct(void)
{
    static const shape shapes[] = {
        {PRIM_U8, 3, ""},  {PRIM_U32, 3, ""},  {PRIM_U64, 3, ""},   {PRIM_U16, 3, "block=40 items=3"},
        {PRIM_U32, 4, ""}, {PRIM_U32, 50, ""}, {PRIM_U64, 128, ""}, {PRIM_U8, 5, "without=shuffles,progress"},
    };
    static const char *const names[] = {"scan", "reduce", "transform"};
    for (int k = 0; k < COUNT(shapes); k++) {
        const shape *s = &shapes[k];
        int64_t many = s->words > 8 ? 200000 / s->words : 70000;
        int64_t counts[] = {0, 1, 2, 33, 257, 1025, random_below(many), many};
        for (int p = 0; p < COUNT(names); p++) {
            bool paired = (p == 0 || p == 1 + k % 2) && my_turn(k + p) && (s->words < 100 || !target.small);
            for (int n = 0; n < COUNT(counts) && (paired || whole_product()); n++)
                if (affordable(counts[n]))
                    check_primitive(s, names[p], p == 0 && k % 2, counts[n]);
        }
    }
}

static void scans_with_braces(void)
{
    prim_type type;
    OK(prim_struct(&type, "float scale, shift;", 2 * sizeof(float)));
    column *in = poisoned(type, 3), *out = poisoned(type, 3);
    memcpy(in->items, (float[]){2, 1, 3, 0, 1, 5}, 3 * in->size);
    memcpy(out->items, (float[]){2, 1, 6, 3, 6, 8}, 3 * out->size);
    send_column(in);
    OK(prim_scan(queue, in->array, out->array, with("op={a.scale * b.scale, a.shift * b.scale + b.shift}")));
    verify();
}

// Each item is a span that starts where the last one ends; poison, zeros and repeated items do not. An operator has no
// side effects and a wrong result may be thrown away, so joining spans that do not meet reads far outside an array.
static void operators_never_see_padding(void)
{
    static const char *const names[] = {"scan", "reduce"};
    static const char join[] =
        "{a.first, b.end + zero[a.end == b.first && a.first > 0 && b.end > b.first ? 0 : 1L << 44]}";
    enum { TILE = 96 * 3 };
    static const int64_t counts[] = {1, TILE - 1, TILE + 1, 2 * TILE + 33, 67 * TILE + 1};
    prim_type type;
    OK(prim_struct(&type, "int first, end;", 2 * sizeof(int)));
    column *zero = holding(PRIM_I32, LIST(0));
    prim_value values[] = {{"zero", zero->array}, {"init", prim_constant((int[]){1, 2}, type, 1)}};
    for (int p = 0; p < COUNT(names); p++) {
        for (int n = 0; n < COUNT(counts); n++) {
            column *in = poisoned(type, counts[n]), *out = poisoned(type, p ? 1 : counts[n]);
            for (int i = 0; i < counts[n]; i++) {
                memcpy(item_at(in, i), (int[]){i + 2, i + 3}, in->size);
                memcpy(item_at(out, p ? 0 : i), (int[]){1, i + 3}, in->size);
            }
            send_column(in);
            prim_options o = {with("block=96 items=3 op=%s", join)->flags, values, COUNT(values)};
            note("%s of %ld", names[p], counts[n]);
            OK(prim_trim(queue));
            OK(prim_run(queue, names[p], &in->array, 1, &out->array, 1, &o));
            verify();
        }
    }
}

static void maps_to_and_from_padded_structs(void)
{
    struct record {
        uint8_t tag;
        double value;
        int16_t pair[2];
    };
    enum { N = 3001 };
    prim_type type;
    OK(prim_struct(&type, "uint8_t tag; double value; short pair[2];", sizeof(struct record)));
    column *records = poisoned(type, N), *sum = poisoned(PRIM_F64, 1);
    prim_array counting = prim_counting(0, PRIM_I32, N);
    OK(prim_transform(queue, &counting, 1, records->array, with("map={x, x * 0.5, {-x, 7}}")));
    OK(prim_reduce(queue, records->array, sum->array, with("map=x.tag * x.value + x.pair[0] * x.pair[1]")));
    // The padding may hold anything.
    accept_items(records);
    number total = 0;
    for (int i = 0; i < N; i++) {
        const struct record *r = item_at(records, i);
        CHECK(r->tag == i % 256 && r->value == i * 0.5 && r->pair[0] == -i && r->pair[1] == 7);
        total += i % 256 * (i * 0.5) - 7 * i;
    }
    put(sum, 0, total);
    verify();
}

static bool has_lower_first_word(const void *a, const void *b)
{
    return load(PRIM_U32, a) < load(PRIM_U32, b);
}

static void argsort_leaves_large_keys_where_they_lie(void)
{
    enum { SIZE = 64, MANY = 1 << 20 };
    sorting s = {type_of_size(SIZE), .indices = PRIM_I32, .order.less = has_lower_first_word,
                 .field = PRIM_U32,  SHORT_TILE,          .flags = "less=a.part[0] < b.part[0]"};
    CHECK(sort_scratch_size(&s, MANY, 0) < (size_t)MANY * SIZE);
    check_sort(&s, any_shape(3000), ZIPF);
    s.key_kind = ROWS;
    check_sort(&s, any_shape(3000), ZIPF);
}

int main(void)
{
    static const test tests[] = {
        TEST(sizes_of_struct, ANYWHERE),
        TEST(scans_with_braces, ONCE),
        TEST(operators_never_see_padding, ANYWHERE),
        TEST(maps_to_and_from_padded_structs, ONCE),
        TEST(argsort_leaves_large_keys_where_they_lie, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
