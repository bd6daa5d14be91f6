// What the matrix aims at.
#pragma once

#include <array>
#include <map>
#include <string>

inline constexpr int POWERS[] = {12, 16, 20, 24, 28};
// Outside the sorts, scratch stays under this share of the input, from this count up.
inline constexpr double MOST_SCRATCH = 0.01;
inline constexpr int SCRATCH_COUNT = 1 << 24;

// The speed-up over CUB to reach at each size.
using Targets = std::array<double, std::size(POWERS)>;

// The rows of targets.tsv, by name.
std::map<std::string, Targets> read_targets();
