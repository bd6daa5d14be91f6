#include "aim.h"
#include "items.cuh"

constexpr int SAMPLES_PER_BUCKET = 32, MOST_BUCKETS = 256, MOST_LEVELS = 3;
constexpr int EXTREME_BYTE = 0xfe; // near the top of unsigned keys, and the bottom of finite floats

std::vector<std::vector<Guess>> guess_sets(int n)
{
    std::vector<std::vector<Guess>> sets;
    int room = 0;
    for (int samples = SAMPLES_PER_BUCKET; samples <= SAMPLES_PER_BUCKET * MOST_BUCKETS && samples <= n / 4;
         samples += SAMPLES_PER_BUCKET) {
        for (int levels = 1; levels <= MOST_LEVELS; levels++) {
            if (samples > room) {
                sets.emplace_back();
                room = n / 4;
            }
            sets.back().push_back({samples, levels});
            room -= samples;
        }
    }
    return sets;
}

static __device__ int64_t sample_place(uint64_t seed, int64_t stride, int64_t index)
{
    uint32_t x = static_cast<uint32_t>(seed + index) * 0x9e3779b1U;
    x = (x ^ x >> 15 ^ static_cast<uint32_t>(seed >> 32)) * 0x85ebca6bU;
    x = (x ^ x >> 13) * 0xc2b2ae35U;
    return index * stride + __umulhi(x ^ x >> 16, static_cast<uint32_t>(stride));
}

void aim_at(const std::vector<Guess> &guesses, const Operands &o, size_t key_size)
{
    for (Guess guess : guesses) {
        const int64_t stride = (int64_t{o.n} + guess.samples - 1) / guess.samples;
        const uint64_t seed = KNOWN_SEED + guess.levels * 0x9e3779b97f4a7c15;
        for_each(o.n / stride, o.stream, [=] __device__(int64_t index) {
            memset(static_cast<char *>(o.in) + sample_place(seed, stride, index) * key_size, EXTREME_BYTE, key_size);
        });
    }
}
