// A workload: one primitive on one type, with its data, CUB's call for the same job and a check of the result.
// The sources that compile CUB see primgen only through the strings here, so a change to it does not rebuild them.
#pragma once

#include <climits>
#include <cstdint>
#include <cuda_runtime_api.h>
#include <string>
#include <vector>

enum class Shape : uint8_t;

// The families have different rules for scratch, and different data in the second pass.
enum class Family : uint8_t { core, sort, group };

enum class Result : uint8_t {
    items,
    value,
    value_and_index,
    pairs, // these three give 32-bit places in the input
    indices,
    top,
    kept,        // as many items as the counts say
    decoded,     // n items, from a value and a length for each segment
    per_segment, // one item for each
    bins,
};

// How the input is divided.
enum class Parts : uint8_t {
    whole,
    halves, // the two inputs of a merge
    segments,
    empty_segments, // n of them
    rows,
    image, // rows with gaps, which are not segments
};

struct ItemType {
    const char *name; // a scalar's short name, or a struct's declaration
    size_t size;
};

// Numbers that vary between workloads of the same types, which can then share their compiled code.
struct Setting {
    double low, high;     // of even bins, or the thresholds of a selection
    int bins;             // of each channel
    int channels, active; // that are interleaved, and how many of them are counted
    int run_length;
};

struct Operands {
    void *in, *out;
    int64_t *index;
    int n; // CUB is at its fastest with 32-bit counts
    cudaStream_t stream;
    void *check_memory; // CHECK_BYTES for the check's own use
    int out_count;
    int32_t *places, *out_places; // 0 to n - 1, which are the values of pairs, and where they go
    int32_t *offsets;             // segments + 1 of them, for rows too
    int segments;
    int in_count;          // the items that `in` holds, which is n unless it has gaps, is counted or is encoded
    int row_length, pitch; // of rows and images
    int32_t *length;       // n on the device, for a counted input
    void *beside;          // a second input: values, flags, lengths or edges
    int beside_count;
    void *further[2]; // outputs that are as long as `out`
    int32_t *counts;
    Setting setting;
    bool from_cub; // tells a check who wrote the outputs, where CUB's layout or rounding differs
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
    int64_t (*first_wrong)(const Operands &); // an index, or -1

    Family family = Family::core;
    Parts parts = Parts::whole;
    int64_t (*part_length)(uint64_t random, int n) = nullptr; // of a segment or a row
    int (*k)(int n) = nullptr;
    int largest_power = 28;      // of the sizes in the second pass
    bool only_reordered = false; // the second pass keeps the distribution of its items
    int capacity_over_count = 0; // of a counted input
    ItemType beside = {};
    std::vector<ItemType> further = {};
    int counts = 0;
    Setting setting = {};
};

std::vector<Workload> transform_workloads();
std::vector<Workload> reduce_workloads();
std::vector<Workload> scan_workloads();
std::vector<Workload> sort_workloads();
std::vector<Workload> select_workloads();
std::vector<Workload> run_workloads();
std::vector<Workload> segment_workloads();
std::vector<Workload> histogram_workloads();
int cub_version();

void check_cuda(cudaError_t status);
