#include "number.h"

#include <math.h>

static const struct scalar {
    const char *name;
    int bits, fraction_bits;
} scalars[] = {
    [PRIM_I8] = {"i8", 8, 0},      [PRIM_I16] = {"i16", 16, 0},  [PRIM_I32] = {"i32", 32, 0},
    [PRIM_I64] = {"i64", 64, 0},   [PRIM_U8] = {"u8", 8, 0},     [PRIM_U16] = {"u16", 16, 0},
    [PRIM_U32] = {"u32", 32, 0},   [PRIM_U64] = {"u64", 64, 0},  [PRIM_F16] = {"f16", 16, 10},
    [PRIM_BF16] = {"bf16", 16, 7}, [PRIM_F32] = {"f32", 32, 23}, [PRIM_F64] = {"f64", 64, 52},
};

bool is_float(prim_type type)
{
    return type >= PRIM_F16 && type <= PRIM_F64;
}

bool is_signed(prim_type type)
{
    return type < PRIM_U8 || is_float(type);
}

size_t size_of(prim_type type)
{
    return type <= SCALARS ? (size_t)scalars[type].bits / 8 : prim_type_size(type);
}

const char *name_of(prim_type type)
{
    return type <= SCALARS ? scalars[type].name : "struct";
}

number highest(prim_type type)
{
    return is_float(type) ? (number)INFINITY : (number)(UINT64_MAX >> (64 - scalars[type].bits + is_signed(type)));
}

number lowest(prim_type type)
{
    return is_signed(type) ? -highest(type) - 1 : 0;
}

uint64_t bits_of(number value)
{
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static number decode_short_float(unsigned bits, int fraction_bits)
{
    int one = 1 << fraction_bits, top = 0x7FFF >> fraction_bits, bias = top / 2;
    int exponent = (int)(bits & 0x7FFF) >> fraction_bits, fraction = (int)bits & (one - 1);
    double size = exponent == top ? (fraction ? NAN : INFINITY)
                  : exponent      ? ldexp(one + fraction, exponent - bias - fraction_bits)
                                  : ldexp(fraction, 1 - bias - fraction_bits);
    return bits & 0x8000 ? -size : size;
}

static uint16_t encode_short_float(number value, int fraction_bits)
{
    int top = 0x7FFF >> fraction_bits, bias = top / 2, infinity = top << fraction_bits;
    int sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value))
        return 0x7FFF;
    int exponent = value == 0 ? -bias : ilogbl(value);
    if (exponent > bias)
        return sign | infinity;
    if (exponent < 1 - bias)
        exponent = 1 - bias;
    // The leading one, and a carry out of the fraction, add to the exponent's field.
    int steps = (int)rintl(fabsl(value) * ldexp(1, fraction_bits - exponent));
    return sign | (((exponent + bias - 1) << fraction_bits) + steps);
}

number load(prim_type type, const void *item)
{
    switch (type) {
    case PRIM_I8:
        return *(const int8_t *)item;
    case PRIM_I16:
        return *(const int16_t *)item;
    case PRIM_I32:
        return *(const int32_t *)item;
    case PRIM_I64:
        return *(const int64_t *)item;
    case PRIM_U8:
        return *(const uint8_t *)item;
    case PRIM_U16:
        return *(const uint16_t *)item;
    case PRIM_U32:
        return *(const uint32_t *)item;
    case PRIM_U64:
        return *(const uint64_t *)item;
    case PRIM_F32:
        return *(const float *)item;
    case PRIM_F64:
        return *(const double *)item;
    default:
        return decode_short_float(*(const uint16_t *)item, scalars[type].fraction_bits);
    }
}

void store(prim_type type, void *item, number value)
{
    if (type == PRIM_F64)
        *(double *)item = (double)value;
    else if (type == PRIM_F32)
        *(float *)item = (float)value;
    else if (is_float(type))
        *(uint16_t *)item = encode_short_float(value, scalars[type].fraction_bits);
    else if (size_of(type) == 1)
        *(uint8_t *)item = (uint8_t)bits_of(value);
    else if (size_of(type) == 2)
        *(uint16_t *)item = (uint16_t)bits_of(value);
    else if (size_of(type) == 4)
        *(uint32_t *)item = (uint32_t)bits_of(value);
    else
        *(uint64_t *)item = bits_of(value);
}

number convert(prim_type type, number value)
{
    uint64_t item = 0;
    store(type, &item, value);
    return load(type, &item);
}
