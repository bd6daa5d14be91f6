// Runs primgen, CUB and others side by side, on one stream and the same buffers.
#pragma once

#include "workload.h"

#include <functional>
#include <primgen.h>

// A workload on particular data.
struct Cell {
    const Workload *workload;
    int n;
    Shape shape = Shape::random;
    int in_offset = 0, out_offset = 0; // in items, from an aligned address
    uint64_t seed = 1;
    std::string extra_flags = {}; // for primgen alone
};

// One contender.
struct Side {
    const char *name;
    std::function<void()> enqueue; // throws a Refusal if it cannot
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
    Rig();

    // Fills the cache for these cells on all cores, so that the GPU does not wait for one compile after another.
    void precompile(const std::vector<Cell> &cells) const;

    // Makes the cell's data. What follows is about that cell.
    const Operands &load(const Cell &cell);
    Side primgen() const;
    Side cub();
    size_t primgen_scratch() const;
    // Times the sides, then checks what each of them writes.
    std::vector<Timing> race(const std::vector<Side> &sides) const;

    // Microseconds a call, for each side.
    std::vector<double> time(const std::vector<Side> &sides) const;

    cudaStream_t stream = nullptr;
    Buffer input, output;

  private:
    double time_batch(const Side &side, int calls) const;
    bool check(const Side &side) const;

    prim_queue *queue = nullptr;
    cudaEvent_t start = nullptr, stop = nullptr;
    Buffer index, check_memory, cub_scratch;
    Cell cell = {};
    Operands operands = {};
};

// Those that the filter selects.
std::vector<const Workload *> find_workloads(const char *filter);

size_t input_bytes(const Cell &cell);
size_t output_bytes(const Cell &cell);

// Runs a program's body. A wrong result or a refusal gives a failing status; a missed target does not.
int run_program(const std::function<bool()> &body);
