// Runs primgen, CUB and others side by side, on one stream and the same buffers.
#pragma once

#include "call.h"

#include <functional>
#include <map>
#include <memory>

// One contender.
struct Side {
    const char *name;
    std::function<void()> enqueue; // throws a Refusal if it cannot
    bool is_cub = false;
};
struct Refusal {
    std::string reason;
};

struct Timing {
    double us;
    bool right;
};

// Device memory that grows on demand, losing its contents, and lasts as long as the process.
class Buffer
{
  public:
    char *reserve(size_t bytes);

  private:
    void *memory = nullptr;
    size_t capacity = 0;
};

class Rig
{
  public:
    // A batch that takes longer than the patience ends the process; 0 waits for ever.
    explicit Rig(unsigned patience_seconds);

    // Fills the cache for these cells on all cores, so that the GPU does not wait for one compile after another.
    void precompile(const std::vector<Cell> &cells) const;

    // Makes the cell's data. What follows is about that cell.
    const Operands &load(const Cell &cell);
    Side primgen() const;
    Side cub();
    size_t primgen_scratch() const;
    size_t cub_scratch_size() const;
    // What a call must read and write. The second waits for the counts of the last call.
    size_t input_bytes() const;
    size_t output_bytes() const;
    // Times the sides, then checks what each of them writes.
    std::vector<Timing> race(const std::vector<Side> &sides) const;

    // Times one call, and checks what it writes.
    Timing check(const Side &side) const;

    // Microseconds a call.
    std::vector<double> time(const std::vector<Side> &sides) const;
    double time_batch(const Side &side, int calls) const;

    std::string device_name;
    cudaStream_t stream = nullptr;
    Buffer input, output;

  private:
    const std::vector<int32_t> &draw_segments();
    void reserve_arrays();

    unsigned patience;
    prim_queue *queue = nullptr;
    cudaEvent_t start = nullptr, stop = nullptr;
    Buffer index, check_memory, cub_scratch, places, out_places, offsets, length, beside, further[2], counts;
    Cell cell = {};
    Operands operands = {};
    // Offsets are slow to draw, so they are kept by rule, count and seed.
    std::map<std::tuple<decltype(Workload::part_length), int, uint64_t>, std::vector<int32_t>> drawn_offsets;
};

inline constexpr int NAME_WIDTH = 36; // of a table's column of workloads

// Those that the filter selects by name, and with the word "group" that whole family.
std::vector<const Workload *> find_workloads(const char *filter);

// Prints it with the name of the cell that was loaded last.
void report_refusal(const Refusal &refusal);
