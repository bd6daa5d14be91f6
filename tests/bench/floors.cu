#include "floors.h"

#include <algorithm>

constexpr size_t BYTES = size_t{1} << 30;
constexpr int BLOCK = 256, READS = 4;

static __global__ void empty_kernel()
{
}

// The input is zeros, so nothing is written, but the compiler cannot know.
static __global__ void read_kernel(const uint4 *in, unsigned *out)
{
    unsigned bits = 0;
    for (int i = 0; i < READS; i++) {
        uint4 words = in[(blockIdx.x * READS + i) * BLOCK + threadIdx.x];
        bits |= words.x | words.y | words.z | words.w;
    }
    if (bits)
        *out = bits;
}

static __global__ void copy_kernel(const uint4 *in, uint4 *out)
{
    unsigned i = blockIdx.x * BLOCK + threadIdx.x;
    out[i] = in[i];
}

Floors measure_floors(Rig &rig)
{
    auto *in = reinterpret_cast<uint4 *>(rig.input.reserve(BYTES));
    auto *out = reinterpret_cast<uint4 *>(rig.output.reserve(BYTES));
    constexpr unsigned BLOCKS = BYTES / sizeof(uint4) / BLOCK;
    cudaStream_t stream = rig.stream;
    check_cuda(cudaMemsetAsync(in, 0, BYTES, stream));
    std::vector<double> us = rig.time({
        {"launch", [=] { empty_kernel<<<1, 1, 0, stream>>>(); }},
        {"read", [=] { read_kernel<<<BLOCKS / READS, BLOCK, 0, stream>>>(in, &out->x); }},
        {"copy", [=] { copy_kernel<<<BLOCKS, BLOCK, 0, stream>>>(in, out); }},
    });
    check_cuda(cudaGetLastError());
    return {us[0], BYTES / us[1], 2 * BYTES / us[2]};
}

// Each byte that is written is paired with one that is read, as in a copy. The rest is only read.
double floor_us(const Floors &floors, const Rig &rig)
{
    const auto read = static_cast<double>(rig.input_bytes()), written = static_cast<double>(rig.output_bytes());
    const double paired = std::min(read, written);
    return std::max(floors.launch_us,
                    (paired + written) / floors.copy_bytes_per_us + (read - paired) / floors.read_bytes_per_us);
}
