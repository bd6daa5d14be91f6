// Runs a program's measurements so that one that is refused, faults or hangs does not end the others.
#pragma once

#include "rig.h"

// Zeroed memory that jobs and the program both see.
void *shared_memory(size_t bytes);

template <class T> T *shared_array(size_t count)
{
    T *items = static_cast<T *>(shared_memory(count * sizeof(T)));
    std::uninitialized_value_construct_n(items, count);
    return items;
}

// Returns whether its results were right.
using Job = std::function<bool(Rig &, size_t index)>;

// Compiles for the cells, and runs jobs 0 to count - 1 in a child process. A fault on the GPU spoils a process for
// good, so a new one then takes the rest. Returns whether all were right. The program itself must not have used CUDA.
bool run_jobs(const std::vector<Cell> &cells, size_t count, const Job &job);
// The same in this process, and with no limit on time, for a profiler.
bool run_jobs_here(const std::vector<Cell> &cells, size_t count, const Job &job);
