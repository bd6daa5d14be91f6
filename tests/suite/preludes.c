// Helper code as people write it, and where a string of flags is cut.
#include "job.h"

#define INPUT LIST(1.5, -2.5, 0, 7.25)

struct row {
    const char *name, *flags;
    number expected[4];
};

static void check_rows(const struct row *rows, int count)
{
    column *in = holding(PRIM_F32, INPUT);
    for (const struct row *row = rows; row < rows + count; row++) {
        const int items = *row->name == 'r' ? 1 : 4;
        column *out = poisoned(PRIM_F32, items);
        note("%s \"%s\"", row->name, row->flags);
        OK(prim_run(queue, row->name, &in->array, 1, &out->array, 1, PRIM_OPTS(row->flags)));
        put_list(out, row->expected, items);
        verify();
    }
}

static void flags_follow_a_prelude(void)
{
    static const struct row rows[] = {
        {"reduce", "prelude=#define K 3 map=x*K", {18.75}},
        {"reduce", "prelude=float f(float ALONE) { float UNUSED = 3; return ALONE * UNUSED; } map=f(x)", {18.75}},
        {"reduce", "prelude=#define K 3\n op=max map=x*K", {21.75}},
        {"reduce", "prelude=const int block=4; /* op=min */ map=x*block", {25}},
        {"scan", "prelude=// for an exclusive scan\nfloat f(float v) { return v; } map=f(x)", {1.5, -1, -1, 6.25}},
        {"transform", "map='0' + x", {49.5, 45.5, 48, 55.25}},
    };
    check_rows(rows, COUNT(rows));
}

static void named_operators_ignore_the_prelude(void)
{
    static const struct row rows[] = {
        {"reduce", "op=max prelude=int max(int a, int b) { return a > b ? a : b; }", {7.25}},
        {"reduce", "op=min map=x + 10 prelude=#define INFINITY 1", {7.5}},
    };
    check_rows(rows, COUNT(rows));
}

static void macros_keep_their_types(void)
{
    static const struct row rows[] = {
        {"transform", "map=(int)x + K > (int)x prelude=#define K 2147483647", {0, 1, 1, 0}},
        {"transform",
         "map=max(x, LOW) * SUM(1, SUM(1, 0)) prelude=#define LOW 0.5f\n#define SUM(a, b) a + b",
         {2.5, 1.5, 1.5, 8.25}},
    };
    check_rows(rows, COUNT(rows));
}

static void the_rules_of_c_hold(void)
{
    static const struct row rows[] = {
        {"transform",
         "map=f(x) + g(x) prelude=int f(int v) { return (abs(v) - 5) / 2; }\n"
         "float g(float v) { return floorf(v * 0 + 0.99999999999) + sqrtf(4) + fmod(v, 0.25); }",
         {1, 2, 1, 4}},
        {"transform", "map=x ? (bool)x : 2", {1, 1, 2, 1}},
        {"transform",
         "map=(real)f(x) + B + SECOND + (e[0] < x) prelude=typedef float real; typedef enum { FIRST, SECOND } which;\n"
         "const float A = 2, B = 3, scale = 2, e[2] = {-INFINITY, 0};\n"
         "struct box { float scale, f; };\n"
         "float f(float T) { struct box b = {A, 0}, *p = &b; float half = T * p->scale + b.f; return half * scale; };",
         {11, -5, 5, 34}},
    };
    check_rows(rows, COUNT(rows));
}

static void named_arrays_reach_helpers(void)
{
    const float offset = 100;
    column *in = holding(PRIM_F32, INPUT), *out = poisoned(PRIM_F32, 4);
    const prim_value values[] = {{"t", in->array}, {"t_offset", prim_constant(&offset, PRIM_F32, 1)}};
    const char *flags =
        "map=back(t, i) + t_offset prelude=float back(GLOBAL const float *t, long j) { return t[3 - j]; }";
    OK(prim_transform(queue, &in->array, 1, out->array, &(prim_options){flags, values, COUNT(values)}));
    put_list(out, LIST(107.25, 100, 97.5, 101.5));
    verify();
}

static void doubtful_text_is_refused(void)
{
    static const char *const rows[][2] = {
        {"op=max op=min", "twice"},
        {"map=f(x) prelude=float f(float v) { return v; } // not exclusive", "comment"},
        {"map=f prelude=float f(float v) { return v; }", "function"},
        {"map=K * x prelude=#if 1\n#define K 2\n#endif", "cast"},
        {"init=inf", "INFINITY"},
    };
    column *in = holding(PRIM_F32, INPUT), *out = poisoned(PRIM_F32, 4);
    for (int k = 0; k < COUNT(rows); k++)
        REFUSED(prim_scan(queue, in->array, out->array, PRIM_OPTS(rows[k][0])), PRIM_ERROR_REQUEST, rows[k][1]);

    prim_array keyword = out->array;
    OK(prim_struct(&keyword.type, "float local;", sizeof(float)));
    REFUSED(prim_transform(queue, &keyword, 1, keyword, NULL), PRIM_ERROR_REQUEST, "local");
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(flags_follow_a_prelude, ONCE),     TEST(named_operators_ignore_the_prelude, ONCE),
        TEST(macros_keep_their_types, ONCE),    TEST(the_rules_of_c_hold, ONCE),
        TEST(named_arrays_reach_helpers, ONCE), TEST(doubtful_text_is_refused, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
