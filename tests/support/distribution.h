// Seeded keys of the twelve scalar types, in the shapes that sorts meet.
#ifndef DISTRIBUTION_H
#define DISTRIBUTION_H

#include "column.h"

typedef enum distribution {
    UNIFORM, // over an integer type's range; floats between -1000 and 1000
    NORMAL,
    SORTED,
    REVERSED,
    ALL_EQUAL,
    TWO_VALUES,
    THOUSAND_VALUES,
    ZIPF,
    FAR_OUTLIER,
    SHARED_TOP_BITS,
    LOW_ENTROPY, // the AND of four random words
    RANDOM_BITS,
    MAGNITUDES, // each number of leading zero bits is as likely as any other
    CLUSTERS,   // a few far apart, each with a few inside it
    SAWTOOTH,
    EXTREMES, // zeros, NaNs with payloads, infinities and denormals, of both signs; the ends of an integer's range
    DISTRIBUTIONS
} distribution;

// The same word for the same arguments, and an unrelated one for any others.
uint64_t scramble(uint64_t salt, uint64_t x);

const char *distribution_name(distribution d);
// The bits of one key of EXTREMES.
uint64_t extreme(prim_type type);
// Fills the column's image.
void fill_keys(column *keys, distribution d);
// Fills each item of a column of any type with random bytes.
void fill_bytes(column *c);

#endif
