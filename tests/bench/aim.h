// Input that is aimed at the samples of a sort whose seed is known. It follows block/sample and device/sort_survey.
#pragma once

#include "workload.h"

inline constexpr uint64_t KNOWN_SEED = 12345;

// A guess at what decides the places of the first level's samples, besides the seed.
struct Guess {
    int samples, levels;
};

// All guesses, whatever the tuning, in sets that each cover at most a quarter of n places.
std::vector<std::vector<Guess>> guess_sets(int n);
// Puts one extreme key at every guessed place. If a guess is right, nearly all other keys fall into one bucket.
void aim_at(const std::vector<Guess> &guesses, const Operands &o, size_t key_size);
