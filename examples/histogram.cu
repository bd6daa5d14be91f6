// Counts u32 samples into u8 counters by u8 edges, with a 64-bit sample count. Run the first line, then another:
// build/primgen --only=histogram --type=uint32 --edge-type=uint8 --out-type=uint8 --name=tally out
// nvcc -Iout examples/histogram.cu out/cuda/tally.cu -o build/histogram
// hipcc -Iout examples/histogram.cu out/hip/tally.hip -o build/histogram
#ifdef __HIP__
#include "hip/tally.h"
#include <hip/hip_runtime.h>
#define GPU(name) hip##name
#define TALLY(suffix) tally_hip##suffix
#else
#include "cuda/tally.h"
#define GPU(name) cuda##name
#define TALLY(suffix) tally_cuda##suffix
#endif

#include <stdio.h>

static bool failed(int status)
{
    if (status)
        fprintf(stderr, "%s\n", GPU(GetErrorString)((GPU(Error_t))status));
    return status != 0;
}

int main()
{
    const int64_t n = 302, bins = 3;
    const uint8_t host_edges[bins + 1] = {0, 10, 20, 30};
    uint8_t host_counts[bins];
    // The 300 fives saturate their counter. 261 is in no bin, though it would be 5 as a u8.
    uint32_t host_samples[n] = {12, 261};
    for (int64_t i = 2; i < n; i++)
        host_samples[i] = 5;

    uint32_t *samples;
    uint8_t *edges, *counts;
    void *workspace;
    if (failed(GPU(Malloc)(&samples, sizeof host_samples)) || failed(GPU(Malloc)(&edges, sizeof host_edges)) ||
        failed(GPU(Malloc)(&counts, sizeof host_counts)) ||
        failed(GPU(Malloc)(&workspace, TALLY(_bytes)(n, bins + 1, bins))) || failed(TALLY(_init)(workspace, NULL)) ||
        failed(GPU(Memcpy)(samples, host_samples, sizeof host_samples, GPU(MemcpyHostToDevice))) ||
        failed(GPU(Memcpy)(edges, host_edges, sizeof host_edges, GPU(MemcpyHostToDevice))) ||
        failed(TALLY()(workspace, samples, edges, counts, n, bins + 1, bins, NULL)) ||
        failed(TALLY(_status)(workspace, NULL, NULL)) ||
        failed(GPU(Memcpy)(host_counts, counts, sizeof host_counts, GPU(MemcpyDeviceToHost))) ||
        failed(GPU(Free)(samples)) || failed(GPU(Free)(edges)) || failed(GPU(Free)(counts)) ||
        failed(GPU(Free)(workspace)))
        return 1;
    printf("%d %d %d\n", host_counts[0], host_counts[1], host_counts[2]);
    return 0;
}
