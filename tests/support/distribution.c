#include "distribution.h"

#include <math.h>
#include <string.h>

#include "harness.h"
#include "order.h"

const char *distribution_name(distribution d)
{
    static const char *const names[DISTRIBUTIONS] = {
        "uniform",        "normal",   "sorted",          "reversed",        "all equal",   "2 distinct",
        "1000 distinct",  "Zipf",     "one far outlier", "shared top bits", "low entropy", "random bits",
        "all magnitudes", "clusters", "sawtooth",        "extremes"};
    return names[d];
}

static double random_fraction(void)
{
    return (double)(random_bits() >> 11) * 0x1p-53;
}

uint64_t scramble(uint64_t salt, uint64_t x)
{
    x = (x + salt) * 0xd6e8feb86659fd93;
    x = (x ^ x >> 32) * 0xd6e8feb86659fd93;
    return x ^ x >> 32;
}

static uint64_t pattern_of(prim_type type, number value)
{
    uint64_t pattern = 0;
    store(type, &pattern, value);
    return pattern;
}

// Spreads words evenly over the type's values.
static uint64_t spread(prim_type type, uint64_t word)
{
    return is_float(type) ? pattern_of(type, word * 0x1p-64L * 2000 - 1000) : word;
}

static uint64_t normal(prim_type type)
{
    double radius = sqrt(-2 * log(1 - random_fraction())), z = radius * cos(2 * M_PI * random_fraction());
    if (is_float(type))
        return pattern_of(type, z);
    return pattern_of(type, (highest(type) + lowest(type)) / 2 + z * (highest(type) - lowest(type)) / 20);
}

// Patterns at and beside the places where a type's order turns.
uint64_t extreme(prim_type type)
{
    uint64_t sign = UINT64_C(1) << (8 * size_of(type) - 1), infinity = pattern_of(type, highest(type));
    uint64_t unit = infinity & -infinity, fraction = random_bits() & (unit - 1);
    uint64_t floats[] = {0, 0, 1, fraction, unit, infinity - 1, infinity, infinity + 1, infinity | fraction, sign - 1};
    uint64_t integers[] = {0, 1, 2, sign - 2, sign - 1};
    uint64_t size = is_float(type) ? floats[random_below(COUNT(floats))] : integers[random_below(COUNT(integers))];
    return random_below(2) ? size | sign : size;
}

static uint64_t draw(prim_type type, distribution d, uint64_t salt, int64_t i)
{
    int bits = 8 * (int)size_of(type);
    uint64_t word = random_bits();
    switch (d) {
    case NORMAL:
        return normal(type);
    case ALL_EQUAL:
        return spread(type, salt);
    case TWO_VALUES:
        return spread(type, word % 2 ? salt : ~salt);
    case THOUSAND_VALUES:
        return spread(type, scramble(salt, word % 1000));
    case ZIPF:
        return spread(type, scramble(salt, (uint64_t)exp2(20 * pow(random_fraction(), 2))));
    case FAR_OUTLIER:
        return is_float(type) ? pattern_of(type, 1 + random_fraction()) : word >> (64 - bits / 2);
    case SHARED_TOP_BITS:
        return salt ^ word >> (64 - bits * 3 / 8);
    case LOW_ENTROPY:
        for (int k = 1; k < 4; k++)
            word &= random_bits();
        return word;
    case RANDOM_BITS:
        return word;
    case MAGNITUDES:
        return word >> (63 - random_below(bits));
    case CLUSTERS:
        return scramble(salt, word % 5) ^ scramble(salt, word % 35) >> (64 - bits / 2) ^ word >> (64 - bits / 4);
    case SAWTOOTH:
        return spread(type, i % (2 + salt % 300) * 0x0080808080808081);
    case EXTREMES:
        return word % 8 ? extreme(type) : spread(type, random_bits());
    default:
        return spread(type, word);
    }
}

void fill_keys(column *keys, distribution d)
{
    uint64_t salt = random_bits();
    for (int64_t i = 0; i < keys->count; i++) {
        uint64_t pattern = draw(keys->type, d, salt, i);
        memcpy(item_at(keys, i), &pattern, keys->size);
    }
    if (d == SORTED || d == REVERSED)
        sort_image(keys, 0, keys->count, (ordering){.descending = d == REVERSED});
    if (d == FAR_OUTLIER && keys->count)
        put(keys, random_below(keys->count), highest(keys->type));
}

void fill_bytes(column *c)
{
    for (int64_t i = 0; i < c->count; i++) {
        for (size_t at = 0; at < c->size; at += sizeof(uint64_t)) {
            uint64_t word = random_bits();
            memcpy((char *)item_at(c, i) + at, &word, c->size - at < sizeof word ? c->size - at : sizeof word);
        }
    }
}
