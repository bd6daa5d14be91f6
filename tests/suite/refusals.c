// Wrong calls get the right code and a short message that names the cause, and write nothing.
#include <string.h>

#include "job.h"

enum { ARGUMENT = PRIM_ERROR_ARGUMENT, REQUEST = PRIM_ERROR_REQUEST, N = 100 };

static int run_one(const char *name, prim_array in, prim_array out, const char *flags)
{
    note("%s \"%s\"", name, flags);
    return prim_run(queue, name, &in, 1, &out, 1, PRIM_OPTS(flags));
}

static void wrong_requests(void)
{
    static const struct {
        const char *name, *flags, *cause;
    } rows[] = {
        {"redcue", "", "redcue"},
        {"redcue", "", "reduce"},
        {"scan", "exclusve", "exclusve"},
        {"scan", "exclusve", "exclusive"},
        {"reduce", "exclusive", "exclusive"},
        {"transform", "op=max", "op"},
        {"reduce", "op=xor", "xor"},
        {"reduce", "op=maximum", "maximum"},
        {"reduce", "op=a + b", "init"},
        {"scan", "exclusive op=a + b", "init"},
        {"reduce", "op=a + x init=0", "a + x"},
        {"reduce", "init=zero", "zero"},
        {"reduce", "block=0", "block"},
        {"reduce", "block=100000", "block"},
        {"scan", "block=many", "many"},
        {"scan", "items=0", "items"},
        {"scan", "items=-4", "items"},
        {"scan", "without=wings", "wings"},
        {"scan", "tuning=windw:4", "windw"},
        {"transform", "map=", "map"},
        {"transform", "map=x +", "x +"},
        {"transform", "map=(x + 1", "(x + 1"},
        {"transform", "map=x + bogus", "bogus"},
        {"transform", "map=x1", "x1"},
        {"transform", "map=x.field", "field"},
        {"transform", "map=x % 2", "%"},
        {"transform", "map=x[0]", "x[0]"},
        {"transform", "map=sqrtt(x)", "sqrtt"},
        {"transform", "map=x, x", "map"},
        {"transform", "map=x prelude=#include <stdio.h>", "include"},
    };
    column *in = poisoned(PRIM_F32, N), *out = poisoned(PRIM_F32, N);
    for (int k = 0; k < COUNT(rows); k++)
        REFUSED(run_one(rows[k].name, in->array, out->array, rows[k].flags), REQUEST, rows[k].cause);
    verify();
}

static void wrong_prelude(void)
{
    column *in = poisoned(PRIM_F32, N), *out = poisoned(PRIM_F32, N);
    const char *flags = "map=f(x) prelude=float f(float v)\n{\n    return v + mistyped;\n}";
    REFUSED(run_one("transform", in->array, out->array, flags), PRIM_ERROR_COMPILE, "mistyped");
    REQUIRE(strstr(prim_error(), "prelude:3") || strstr(prim_error(), "prelude(3)"), "%s", prim_error());
    verify();
}

static void wrong_types(void)
{
    column *in = poisoned(PRIM_F32, N), *out = poisoned(PRIM_F32, N), *narrow = poisoned(PRIM_I16, 1);
    REFUSED(prim_argmin(queue, in->array, PRIM_NONE, out->array, NULL), REQUEST, "index");
    REFUSED(prim_argmin(queue, in->array, PRIM_NONE, narrow->array, NULL), REQUEST, "index");
    REFUSED(run_one("scan", prim_wrap(in->array.memory, 999, N), out->array, ""), ARGUMENT, "type");
    REFUSED(run_one("scan", prim_counted(in->array, narrow->array), out->array, ""), ARGUMENT, "count");
    CHECK(prim_type_size(0) == 0 && prim_type_size(999) == 0);
    for (prim_type type = 1; type <= SCALARS; type++)
        CHECK(prim_type_size(type) == size_of(type));
    verify();
}

static void wrong_structs(void)
{
    static const struct {
        const char *fields;
        size_t size;
        const char *name, *flags, *cause;
    } rows[] = {
        {"float x, y;", 8, "reduce", "", "struct"},
        {"float x, y;", 8, "transform", "map={x.x, x.zed}", "zed"},
        {"float x, y;", 8, "transform", "map=x + 1", "x + 1"},
        {"float x, y;", 12, "transform", "", "12"},
        {"flaot x, y;", 8, "transform", "", "flaot"},
        {"char bytes[1025];", 1025, "transform", "", "1024"},
    };
    prim_type type;
    for (int k = 0; k < COUNT(rows); k++) {
        OK(prim_struct(&type, rows[k].fields, rows[k].size));
        column *in = poisoned(type, N), *out = poisoned(type, N);
        REFUSED(run_one(rows[k].name, in->array, out->array, rows[k].flags), REQUEST, rows[k].cause);
    }
    REFUSED(prim_struct(&type, NULL, 4), ARGUMENT, "struct");
    verify();
}

static void wrong_lengths(void)
{
    column *in = poisoned(PRIM_I32, N), *out = poisoned(PRIM_I32, N);
    prim_array shorter = prim_slice(out->array, 0, N - 1), empty = prim_slice(out->array, 0, 0);
    REFUSED(run_one("transform", in->array, shorter, ""), ARGUMENT, "99");
    REFUSED(run_one("scan", in->array, shorter, ""), ARGUMENT, "99");
    REFUSED(run_one("reduce", in->array, empty, ""), ARGUMENT, "output");
    REFUSED(prim_argmax(queue, in->array, PRIM_NONE, empty, NULL), ARGUMENT, "output");
    prim_array unequal[] = {in->array, prim_slice(in->array, 0, N - 1)};
    REFUSED(prim_transform(queue, unequal, 2, out->array, PRIM_OPTS("map=x0 + x1")), ARGUMENT, "99");
    prim_array vast = prim_counting(0, PRIM_I32, (INT64_C(1) << 31) + 1);
    REFUSED(prim_argmax(queue, vast, PRIM_NONE, out->array, NULL), ARGUMENT, "index");
    verify();
}

static void overlaps(void)
{
    column *c = poisoned(PRIM_I32, 4 * (int64_t)N);
    prim_array first = prim_slice(c->array, 0, N), next = prim_slice(c->array, N, N), narrower = first;
    prim_array last_item = prim_slice(c->array, N - 1, N), inside = prim_slice(c->array, N + 5, 1);
    narrower.type = PRIM_I16;
    const struct {
        const char *name;
        prim_array in, out;
    } rows[] = {
        {"transform", first, last_item},
        {"transform", last_item, first},
        {"scan", first, prim_slice(c->array, 1, N)},
        {"transform", first, narrower},
        {"scan", narrower, first},
        {"transform", first, prim_rows(c->array, 10, 11)},
        {"reduce", first, first},
        {"reduce", next, inside},
        {"scan", prim_counted(first, inside), next},
    };
    for (int k = 0; k < COUNT(rows); k++) {
        note("row %d", k);
        REFUSED(prim_run(queue, rows[k].name, &rows[k].in, 1, &rows[k].out, 1, NULL), ARGUMENT, "overlap");
    }
    REFUSED(prim_argmin(queue, first, inside, inside, NULL), ARGUMENT, "overlap");
    REFUSED(prim_run(queue, "transform", &first, 1, (prim_array[]){next, next}, 2, PRIM_OPTS("map=x, x")), ARGUMENT,
            "overlap");
    prim_options table = {"map=table[0]", &(prim_value){"table", inside}, 1};
    REFUSED(prim_transform(queue, &first, 1, next, &table), ARGUMENT, "overlap");
    verify();

    // Arrays that only touch are fine.
    OK(prim_transform(queue, &first, 1, next, PRIM_OPTS("map=x + i")));
    for (int i = 0; i < N; i++)
        put(c, N + i, get(c, i) + i);
    verify();
}

static void invalid_arrays(void)
{
    column *in = poisoned(PRIM_I32, N), *out = poisoned(PRIM_I32, N);
    prim_array a = in->array, askew = a, length = prim_slice(a, 0, 1);
    askew.offset++;
    const struct {
        prim_array array;
        const char *cause;
    } rows[] = {
        {prim_slice(a, -1, 2), "slice"},
        {prim_slice(a, 1, N), "slice"},
        {prim_slice(a, 1, -1), "slice"},
        {prim_slice(a, INT64_MAX, INT64_MAX), "slice"},
        {prim_rows(prim_slice(a, 1, N), 2, 3), "slice"},
        {prim_slice(prim_rows(a, 4, 5), 1, 4), "row"},
        {prim_slice(prim_counted(a, length), 0, 1), "count"},
        {prim_rows(a, 5, 4), "pitch"},
        {prim_rows(a, 0, 4), "row"},
        {prim_counted(a, prim_slice(a, 0, 0)), "count"},
        {prim_wrap(a.memory, PRIM_I32, -1), "count"},
        {prim_wrap(a.memory, PRIM_I32, INT64_MAX), "count"},
        {prim_wrap(NULL, PRIM_I32, N), "NULL"},
        {prim_constant(NULL, PRIM_I32, N), "NULL"},
        {askew, "align"},
    };
    for (int k = 0; k < COUNT(rows); k++) {
        note("row %d", k);
        REFUSED(prim_scan(queue, rows[k].array, out->array, NULL), ARGUMENT, rows[k].cause);
    }
    int32_t host[N] = {0};
    REFUSED(run_one("scan", a, prim_slice(out->array, 1, N), ""), ARGUMENT, "slice");
    REFUSED(run_one("scan", a, prim_constant(host, PRIM_I32, N), ""), REQUEST, "constant");
    REFUSED(run_one("scan", a, prim_counting(0, PRIM_I32, N), ""), REQUEST, "counting");
    REFUSED(prim_upload(queue, prim_slice(a, 1, N), host), ARGUMENT, "slice");
    REFUSED(prim_upload(queue, prim_rows(a, 4, 5), host), ARGUMENT, "rows");
    REFUSED(prim_download(queue, host, prim_rows(a, 4, 5)), ARGUMENT, "rows");
    REFUSED(prim_download(queue, NULL, a), ARGUMENT, "NULL");
    verify();
}

static void wrong_numbers_of_arrays_and_values(void)
{
    column *in = poisoned(PRIM_I32, N), *out = poisoned(PRIM_I32, N);
    prim_array many[OPERANDS + 1];
    prim_value values[OPERANDS + 1];
    for (int k = 0; k < COUNT(many); k++)
        values[k] = (prim_value){"twice", many[k] = in->array};
    REFUSED(prim_transform(queue, many, COUNT(many), out->array, PRIM_OPTS("map=x0")), ARGUMENT, "16");
    REFUSED(prim_scan(queue, in->array, out->array, (&(prim_options){"", values, COUNT(values)})), ARGUMENT, "16");
    REFUSED(prim_scan(queue, PRIM_NONE, out->array, NULL), REQUEST, "'in'");
    REFUSED(prim_scan(queue, in->array, PRIM_NONE, NULL), REQUEST, "'out'");
    REFUSED(prim_transform(queue, many, 2, out->array, NULL), REQUEST, "map");
    REFUSED(prim_run(queue, "reduce", many, 1, NULL, 0, NULL), REQUEST, "output");
    REFUSED(prim_run(queue, "scan", NULL, 0, &out->array, 1, NULL), REQUEST, "input");
    REFUSED(prim_scan(queue, in->array, out->array, (&(prim_options){"", values, 2})), REQUEST, "twice");
    values[0].name = "not a name";
    REFUSED(prim_scan(queue, in->array, out->array, (&(prim_options){"", values, 1})), REQUEST, "not a name");
    verify();
}

static void wrong_orders(void)
{
    static const struct {
        prim_type type;
        const char *flags, *cause;
    } rows[] = {
        {PRIM_I32, "bits=0:8", "unsigned"},
        {PRIM_F32, "bits=0:8", "unsigned"},
        {PRIM_U16, "bits=8:17", "16"},
        {PRIM_U32, "bits=9:8", "FIRST:END"},
        {PRIM_U32, "bits=8", "FIRST:END"},
        {PRIM_U32, "bits=-1:8", "FIRST:END"},
        {PRIM_U32, "bits=0:8 less=a < b", "less"},
        {PRIM_U32, "less=a < x", "a < x"},
        {PRIM_U32, "less=a.key < b.key", "key"},
        {PRIM_U32, "less=", "less"},
        {PRIM_U32, "decending", "descending"},
        {PRIM_U32, "op=max", "op"},
        {PRIM_U32, "block=8 items=2", "64"},
        {PRIM_U64, "block=1024 items=64", "shared"},
        {PRIM_U32, "tuning=fill:0", "fill"},
        {PRIM_U32, "tuning=samples:0", "samples"},
    };
    for (int k = 0; k < COUNT(rows); k++) {
        column *keys = poisoned(rows[k].type, N), *sorted = poisoned(rows[k].type, N);
        REFUSED(run_one("sort", keys->array, sorted->array, rows[k].flags), REQUEST, rows[k].cause);
    }
    prim_type point;
    OK(prim_struct(&point, "float x, y;", 8));
    column *points = poisoned(point, N);
    REFUSED(run_one("sort", points->array, points->array, ""), REQUEST, "less=");
    REFUSED(run_one("sort", points->array, points->array, "less=a < b"), REQUEST, "a < b");
    verify();
}

static void wrong_arrays_for_sorts(void)
{
    prim_array keys = poisoned(PRIM_U32, N)->array, sorted = poisoned(PRIM_U32, N)->array;
    prim_array values = poisoned(PRIM_F32, N)->array, moved = poisoned(PRIM_F32, N)->array;
    prim_array offsets = holding(PRIM_U32, LIST(0, N))->array, narrow = poisoned(PRIM_I16, N)->array;
    prim_array most = prim_slice(keys, 0, N - 1), later = prim_slice(keys, 1, N - 1), none = PRIM_NONE;
    prim_array vast = prim_counting(0, PRIM_U32, (INT64_C(1) << 31) + 1);
    size_t bytes;

    REFUSED(prim_sort(queue, keys, moved, NULL), REQUEST, "type of 'keys'");
    REFUSED(prim_sort_pairs(queue, keys, values, sorted, narrow, NULL), REQUEST, "type of 'values'");
    REFUSED(prim_argsort(queue, keys, moved, NULL), REQUEST, "indices");
    REFUSED(prim_argsort(queue, keys, narrow, NULL), REQUEST, "indices");
    REFUSED(prim_segmented_sort(queue, keys, values, sorted, NULL), REQUEST, "offsets");
    REFUSED(prim_segmented_sort(queue, keys, narrow, sorted, NULL), REQUEST, "offsets");
    REFUSED(prim_sort(queue, keys, none, NULL), REQUEST, "sorted");
    REFUSED(prim_sort_pairs(queue, keys, none, sorted, moved, NULL), REQUEST, "values");

    REFUSED(prim_sort(queue, keys, prim_slice(sorted, 0, N - 1), NULL), ARGUMENT, "99");
    REFUSED(prim_sort_pairs(queue, most, values, sorted, moved, NULL), ARGUMENT, "99");
    REFUSED(prim_sort_pairs(queue, keys, values, sorted, prim_slice(moved, 0, N - 1), NULL), ARGUMENT, "99");
    REFUSED(prim_argsort(queue, keys, prim_slice(sorted, 0, N - 1), NULL), ARGUMENT, "99");
    REFUSED(prim_scratch_size(queue, &bytes, "argsort", &vast, 1, (prim_array[]){prim_wrap(NULL, PRIM_I32, vast.count)},
                              1, NULL),
            ARGUMENT, "ind");
    REFUSED(prim_segmented_sort(queue, keys, prim_slice(offsets, 0, 0), sorted, NULL), ARGUMENT, "offsets");
    REFUSED(prim_segmented_sort(queue, keys, none, sorted, NULL), ARGUMENT, "rows");

    REFUSED(prim_sort(queue, most, later, NULL), ARGUMENT, "overlap");
    REFUSED(prim_argsort(queue, later, most, NULL), ARGUMENT, "overlap");
    REFUSED(prim_sort_pairs(queue, keys, keys, sorted, sorted, NULL), ARGUMENT, "overlap");
    REFUSED(prim_segmented_sort(queue, keys, prim_slice(sorted, 5, 2), sorted, NULL), ARGUMENT, "overlap");
    // Later kernels would read offsets that earlier ones have written over.
    REFUSED(prim_segmented_sort(queue, prim_slice(keys, 0, 2), offsets, offsets, NULL), ARGUMENT, "overlap");
    verify();
}

static void wrong_handles(void)
{
    prim_queue *q;
    prim_array a;
    column *c = poisoned(PRIM_I32, N);
    REFUSED(prim_open(&q, "vulkan"), ARGUMENT, "vulkan");
    REFUSED(prim_open(&q, text("%s:99", target.native.backend)), PRIM_ERROR_MISSING, "99");
    REFUSED(prim_attach(&q, "vulkan", NULL), ARGUMENT, "vulkan");
    REFUSED(prim_scan(NULL, c->array, c->array, NULL), ARGUMENT, "queue");
    REFUSED(prim_run(queue, NULL, &c->array, 1, &c->array, 1, NULL), ARGUMENT, "name");
    REFUSED(prim_alloc(queue, &a, PRIM_I32, -1), ARGUMENT, "count");
    REFUSED(prim_alloc(queue, &a, PRIM_U8, INT64_C(1) << 50), PRIM_ERROR_MEMORY, "memory");
    prim_close(NULL);
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(wrong_requests, ONCE),       TEST(wrong_prelude, ONCE),
        TEST(wrong_types, ONCE),          TEST(wrong_structs, ONCE),
        TEST(wrong_lengths, ONCE),        TEST(overlaps, ONCE),
        TEST(invalid_arrays, ONCE),       TEST(wrong_numbers_of_arrays_and_values, ONCE),
        TEST(wrong_orders, ONCE),         TEST(wrong_arrays_for_sorts, ONCE),
        TEST(wrong_handles, ONCE | LONG),
    };
    return run_suite(tests, COUNT(tests));
}
