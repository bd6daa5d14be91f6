// A workload: one primitive on one type, with its data, CUB's call for the same job and a check of the result.
// The sources that compile CUB see primgen only through the strings here, so a change to it does not rebuild them.
#pragma once

#include <cstdint>
#include <cuda_runtime_api.h>
#include <string>
#include <vector>

// Random is normal for floats, and any bits for integers.
enum class Shape : uint8_t { random, sorted, reversed, equal, few, zipf };
inline constexpr const char *SHAPE_NAMES[] = {"random", "sorted", "reverse", "equal", "few", "zipf"};

enum class Result : uint8_t { items, value, value_and_index };

struct ItemType {
    const char *name; // a scalar's short name, or a struct's declaration
    size_t size;
};

struct Operands {
    void *in, *out;
    int64_t *index;
    int n; // CUB is at its fastest with 32-bit counts
    cudaStream_t stream;
    void *check_memory; // CHECK_BYTES for the check's own use
};
inline constexpr size_t CHECK_BYTES = size_t{4} << 20;

// Null scratch asks for its size.
using CubCall = cudaError_t (*)(void *scratch, size_t &bytes, const Operands &);

struct Workload {
    std::string name;
    const char *primitive;
    std::string flags;
    ItemType in, out;
    Result result;
    void (*fill)(const Operands &, Shape, uint64_t seed);
    CubCall cub;
    int64_t (*first_wrong)(const Operands &); // an index into the output, or -1
};

std::vector<Workload> transform_workloads();
std::vector<Workload> reduce_workloads();
std::vector<Workload> scan_workloads();
int cub_version();

void check_cuda(cudaError_t status);
