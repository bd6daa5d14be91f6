// The kinds of data that fill an input.
#pragma once

#include "workload.h"

#include <algorithm>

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

// The second pass stops here for workloads that take CUB up to a second at 2^28 items, such as one huge segment.
inline constexpr int SLOW_POWER = 25;

template <int MEAN> int64_t uniform_length(uint64_t random, int)
{
    return static_cast<int64_t>(random % (2 * MEAN + 1));
}

// From 4 up, with alpha 1, and at most a quarter of the input.
inline int64_t pareto_length(uint64_t random, int n)
{
    double share = static_cast<double>((random >> 11) + 1) * 0x1p-53;
    return static_cast<int64_t>(std::min(4 / share, std::max(1.0, n / 4.0)));
}

template <int LENGTH> int64_t fixed_length(uint64_t, int n)
{
    return std::min(LENGTH, n);
}

// u32 items below the limit.
void fill_below(const Operands &o, Shape shape, uint64_t seed, uint32_t limit);
// 0 to n - 1.
void fill_places(int32_t *places, const Operands &o);
// Offsets that are `step` apart.
void fill_even_offsets(const Operands &o, int step);
// The offsets of the workload's segments, from 0 to n.
std::vector<int32_t> draw_offsets(const Workload &workload, int n, uint64_t seed);
