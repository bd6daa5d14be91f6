// What expressions mean. Each table is one transform, with an output for each row. The reference is the same text
// compiled as C, with -fwrapv and -ffp-contract=off, unless the row gives another.
#include <limits.h>
#include <math.h>

#include "job.h"

#define SAME(ROW, type, expression) ROW(type, #expression, expression)
#define ROW_TYPE(type, device, host) type,
#define ROW_TEXT(type, device, host) ", " device
#define ROW_VALUE(type, device, host) *y++ = (host);

// Defines a test of ROWS over three inputs of one type.
#define TABLE(name, ROWS, type, c_type, generator, more_flags)                                                         \
    static void name##_on_the_host(const number *x, int64_t i, number *y)                                              \
    {                                                                                                                  \
        c_type x0 = (c_type)x[0], x1 = (c_type)x[1], x2 = (c_type)x[2];                                                \
        (void)x1, (void)x2, (void)i;                                                                                   \
        ROWS(ROW_VALUE)                                                                                                \
    }                                                                                                                  \
    static void name(void)                                                                                             \
    {                                                                                                                  \
        job j = {"transform", {type, type, type}, {ROWS(ROW_TYPE)}, .map = name##_on_the_host, .data = (generator)};   \
        j.flags = text("map=%s %s", &(ROWS(ROW_TEXT))[1], more_flags);                                                 \
        check_size(&j, 20000, false);                                                                                  \
    }

static number edgy_integer(prim_type type, int64_t i)
{
    (void)i;
    number edges[] = {lowest(type), highest(type), lowest(type) + 1, highest(type) - 1, 0, 1, -1, 32, 64};
    return random_below(2) ? edges[random_below(COUNT(edges))] : random_bits() >> random_below(64);
}

// Mostly of like size, where a fused multiply-add or an approximate quotient shows in the last bit.
static number edgy_float(prim_type type, int64_t i)
{
    (void)i;
    static const number edges[] = {0, INFINITY, NAN, 1, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, DBL_MAX, DBL_TRUE_MIN};
    int range = random_below(8) ? 3 : type == PRIM_F32 ? 150 : 1075;
    number size = ldexpl(random_bits(), (int)random_below(2 * range + 1) - range - 64);
    return (random_below(2) ? 1 : -1) * (random_below(16) ? size : edges[random_below(COUNT(edges))]);
}

// On a tie between two halves, bfloat16s or floats, or off it by so little that rounding twice lands on the tie.
static number near_a_tie(prim_type type, int64_t i)
{
    static const int precisions[] = {8, 11, 24};
    if (i % 8 == 0)
        return is_float(type) ? edgy_float(type, i) : edgy_integer(type, i);
    number tie = (random_bits() | UINT64_C(1) << 63) >> (63 - precisions[random_below(3)]) | 1;
    int exponent = (int)(is_float(type) ? random_below(46) - 28 : 25 + random_below(38));
    number nudge = !is_float(type) ? 1 : ldexpl(1, exponent - (type == PRIM_F32 ? 23 : 52));
    return (random_below(2) ? 1 : -1) * (ldexpl(tie, exponent - ilogbl(tie)) + (random_below(3) - 1) * nudge);
}

static number any_short_float(prim_type type, int64_t i)
{
    (void)i;
    return load(type, &(uint16_t){(uint16_t)random_bits()});
}

#define PRELUDE                                                                                                        \
    "prelude=#define TWICE(v) (2 * (v))\n"                                                                             \
    "typedef struct { float low, high; } range;\n"                                                                     \
    "const int primes[4] = {2, 3, 5, 7};\n"                                                                            \
    "float clip(float v, range r) { return v < r.low ? r.low : v > r.high ? r.high : v; }\n"                           \
    "float unit(float v) { range r = {-1, 1}; return clip(v, r); }\n"                                                  \
    "static float axpy(float a, float x, float y) { return a * x + y; }\n"                                             \
    "unsigned mix(unsigned v) { for (int k = 0; k < 4; k++) v = v * 2654435761u + primes[k]; return v; }"

// clang-format off
#define INT_ROWS(R)                                                         \
    SAME(R, PRIM_I32, x0 + 1 > x0)                                          \
    SAME(R, PRIM_I32, x0 * 2 / 2)                                           \
    SAME(R, PRIM_I32, -x0 < 0)                                              \
    SAME(R, PRIM_I32, x0 - x1 < 0)                                          \
    R(PRIM_I64, "x0 * x1 + x2", (int)(x0 * x1 + x2))                        \
    R(PRIM_I32, "x0 << x1", (int)((unsigned)x0 << (x1 & 31)))               \
    R(PRIM_I32, "x0 >> x1", x0 >> (x1 & 31))                                \
    R(PRIM_U32, "(u32)x0 >> x1", (unsigned)x0 >> (x1 & 31))                 \
    SAME(R, PRIM_I32, x1 > 0 ? x0 / x1 + x2 % x1 : 0)                       \
    R(PRIM_I32, "x0 < 1u", (unsigned)x0 < 1u)                               \
    R(PRIM_I64, "abs(x0)", x0 < 0 ? -x0 : x0)                               \
    R(PRIM_I32, "min(x0, x1) ^ max(x1, x2)", (x0 < x1 ? x0 : x1) ^ (x1 > x2 ? x1 : x2)) \
    R(PRIM_I32, "x0 | x1 & ~x2 ^ 0x55", x0 | ((x1 & ~x2) ^ 0x55))           \
    SAME(R, PRIM_I32, (x0 && !x1) || x2 == INT_MIN)                         \
    SAME(R, PRIM_I32, (signed char)x0 + (unsigned short)x1)                 \
    SAME(R, PRIM_I64, x0 * i - 3000000000)

#define LONG_ROWS(R)                                                        \
    SAME(R, PRIM_I32, x0 + 1 > x0)                                          \
    SAME(R, PRIM_I64, x0 * x1 - x2)                                         \
    R(PRIM_I64, "x0 << x1", (int64_t)((uint64_t)x0 << (x1 & 63)))           \
    R(PRIM_I64, "x0 >> x1", x0 >> (x1 & 63))                                \
    R(PRIM_U64, "(u64)x0 / 10 + UINT64_MAX", (uint64_t)x0 / 10 + UINT64_MAX) \
    R(PRIM_U64, "(X0)x1 + (T)x2", x1 + (int)x2)                             \
    SAME(R, PRIM_I8, x0)                                                    \
    SAME(R, PRIM_F32, (uint64_t)x0)                                         \
    SAME(R, PRIM_F64, x0)

// These are promoted to int, in which the product still overflows.
#define SHORT_ROWS(R)                                                       \
    SAME(R, PRIM_I64, x0 * x1 < 0)                                          \
    SAME(R, PRIM_I32, x0 + x1)                                              \
    SAME(R, PRIM_I32, x0 - x1 < 0)                                          \
    SAME(R, PRIM_I32, ~x0)                                                  \
    R(PRIM_I32, "x0 << x1", (int)((unsigned)x0 << (x1 & 31)))

#define REAL_ROWS(R, type, root)                                            \
    SAME(R, type, x0 * x1 + x2)                                             \
    SAME(R, type, x0 * x1 - x2 * x2)                                        \
    SAME(R, type, x0 + x1 + x2)                                             \
    SAME(R, type, x0 / x1)                                                  \
    SAME(R, type, x0 / 3)                                                   \
    SAME(R, type, 1 / x0)                                                   \
    R(type, "sqrt(x0)", root(x0))                                           \
    SAME(R, type, x0 * 0.1)                                                 \
    SAME(R, type, x0 * 0.1f)                                                \
    SAME(R, type, -x0 + 0)                                                  \
    R(type, "floor(x0) + fabs(x1)", (__typeof__(x0))floorl(x0) + (__typeof__(x0))fabsl(x1)) \
    R(type, "max(x0 * x0, x1 * x1)", isnan(x0) || x0 * x0 > x1 * x1 ? x0 * x0 : x1 * x1) \
    R(PRIM_I32, "isnan(x0) + 2 * isinf(x0) + 4 * isfinite(x1)", !!isnan(x0) + 2 * !!isinf(x0) + 4 * !!isfinite(x1)) \
    R(PRIM_U8, "x0 == x0 && signbit(x0)", !isnan(x0) && signbit(x0))        \
    SAME(R, PRIM_I32, x0 > -1000 && x0 < 1000 ? x0 * 100 : 0)               \
    SAME(R, PRIM_F64, x0 < INFINITY ? M_PI : FLT_MAX)
#define FLOAT_ROWS(R) REAL_ROWS(R, PRIM_F32, sqrtf)
#define DOUBLE_ROWS(R) REAL_ROWS(R, PRIM_F64, sqrt)

#define ROUNDING_ROWS(R)                                                    \
    SAME(R, PRIM_F16, x0)                                                   \
    SAME(R, PRIM_BF16, x0)                                                  \
    SAME(R, PRIM_F32, x0)

#define SHORT_FLOAT_ROWS(R)                                                 \
    ROUNDING_ROWS(R)                                                        \
    SAME(R, PRIM_F32, x0 * x1 + x2)                                         \
    SAME(R, PRIM_F16, x0 / x1)

#define PRELUDE_ROWS(R)                                                     \
    R(PRIM_F32, "TWICE(unit(x0))", 2 * (x0 < -1 ? -1 : x0 > 1 ? 1 : x0))    \
    R(PRIM_F32, "axpy(x0, x1, x2)", x0 * x1 + x2)                           \
    R(PRIM_I32, "primes[i % 4]", ((int[]){2, 3, 5, 7})[i % 4])              \
    R(PRIM_U32, "mix(i)", ((((unsigned)i * 2654435761u + 2) * 2654435761u + 3) * 2654435761u + 5) * 2654435761u + 7)

// The conversions that the rows make are what is tested.
// NOLINTBEGIN(bugprone-*)
TABLE(ints_wrap, INT_ROWS, PRIM_I32, int32_t, edgy_integer, "")
TABLE(longs_wrap, LONG_ROWS, PRIM_I64, int64_t, edgy_integer, "")
TABLE(shorts_are_promoted, SHORT_ROWS, PRIM_U16, uint16_t, edgy_integer, "")
TABLE(floats_round_each_step, FLOAT_ROWS, PRIM_F32, float, edgy_float, "")
TABLE(doubles_round_each_step, DOUBLE_ROWS, PRIM_F64, double, edgy_float, "")
TABLE(floats_narrow_to_even, ROUNDING_ROWS, PRIM_F32, float, near_a_tie, "")
TABLE(doubles_narrow_once, ROUNDING_ROWS, PRIM_F64, double, near_a_tie, "")
TABLE(longs_narrow_once, ROUNDING_ROWS, PRIM_I64, int64_t, near_a_tie, "")
TABLE(halves_are_floats, SHORT_FLOAT_ROWS, PRIM_F16, float, any_short_float, "")
TABLE(bfloats_are_floats, SHORT_FLOAT_ROWS, PRIM_BF16, float, any_short_float, "")
TABLE(preludes_hold_helpers, PRELUDE_ROWS, PRIM_F32, float, edgy_float, PRELUDE)
// NOLINTEND(bugprone-*)
// clang-format on

static void transcendentals_are_close(void)
{
    column *in = holding(PRIM_F32, LIST(0.25, 1, 2.5, 10)), *out = poisoned(PRIM_F32, 4);
    OK(prim_transform(queue, &in->array, 1, out->array, with("map=expf(x) + log(x) + sinf(x) + pow(x, 1.5f)")));
    accept_items(out);
    for (int i = 0; i < in->count; i++) {
        number x = get(in, i), wanted = expl(x) + logl(x) + sinl(x) + powl(x, 1.5);
        REQUIRE(fabsl(get(out, i) / wanted - 1) < 1e-5, "%Lg, not %Lg", get(out, i), wanted);
    }
}

static void values_end_at_the_next_flag(void)
{
    static const char *const spellings[] = {"exclusive op=a > b ? a : b init=0",
                                            "op='a > b ? a : b'  init=\"0\" exclusive"};
    column *in = holding(PRIM_I32, LIST(-1, 3, 2, 5));
    for (int k = 0; k < COUNT(spellings); k++) {
        column *out = poisoned(PRIM_I32, 4);
        OK(prim_scan(queue, in->array, out->array, with("%s", spellings[k])));
        put_list(out, LIST(0, 0, 3, 3));
        verify();
    }
}

int main(void)
{
    static const test tests[] = {
        TEST(ints_wrap, ONCE),
        TEST(longs_wrap, ONCE),
        TEST(shorts_are_promoted, ONCE),
        TEST(floats_round_each_step, ONCE),
        TEST(doubles_round_each_step, ONCE),
        TEST(floats_narrow_to_even, ONCE),
        TEST(doubles_narrow_once, ONCE),
        TEST(longs_narrow_once, ONCE),
        TEST(halves_are_floats, ONCE),
        TEST(bfloats_are_floats, ONCE),
        TEST(preludes_hold_helpers, ONCE),
        TEST(transcendentals_are_close, ONCE),
        TEST(values_end_at_the_next_flag, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
