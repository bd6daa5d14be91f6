// The kinds of data that fill an input.
#pragma once

#include "workload.h"

enum class Shape : uint8_t {
    random, // normal for floats, and any bits for integers
    sorted,
    reversed,
    equal,
    few, // five values
    zipf,
    two, // distinct values, anywhere in the range
    thousand,
    outlier, // one key far above the rest
    prefix,  // the top three eighths of the bits are shared
    and2,    // the AND of that many random words
    and3,
    and5,
    periodic, // a ramp of 4096 values, over and over
    strided,  // the place's bits reversed, so that each stride of a power of two sees a sliver of the range
    nested,   // clusters within clusters, at every scale
};
inline constexpr const char *SHAPE_NAMES[] = {"random", "sorted",   "reverse", "equal",  "few",  "zipf",
                                              "two",    "thousand", "outlier", "prefix", "and2", "and3",
                                              "and5",   "periodic", "strided", "nested"};

inline const char *name_of(Shape shape)
{
    return SHAPE_NAMES[static_cast<int>(shape)];
}

void fill_places(const Operands &o);
// The offsets of the workload's segments or rows, from 0 to n.
std::vector<int32_t> draw_offsets(const Workload &workload, int n, uint64_t seed);
