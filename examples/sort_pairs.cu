// sort_pairs.c from generated files, with nothing of primgen. Run the first line, then one of the others:
// build/primgen --only=sort_pairs --type=float out
// nvcc -Iout examples/sort_pairs.cu out/cuda/sort_pairs_float.cu -o build/pairs
// clang++ --cuda-gpu-arch=sm_61 -Iout examples/sort_pairs.cu out/cuda/sort_pairs_float.cu -lcudart -o build/pairs
// hipcc -Iout examples/sort_pairs.cu out/hip/sort_pairs_float.hip -o build/pairs
#ifdef __HIP__
#include "hip/sort_pairs_float.h"
#include <hip/hip_runtime.h>
#define GPU(name) hip##name
#define SORT(suffix) sort_pairs_float_hip##suffix
#else
#include "cuda/sort_pairs_float.h"
#define GPU(name) cuda##name
#define SORT(suffix) sort_pairs_float_cuda##suffix
#endif

#include "sort_pairs.h"

static bool failed(int status)
{
    if (status)
        fprintf(stderr, "%s\n", GPU(GetErrorString)((GPU(Error_t))status));
    return status != 0;
}

int main()
{
    static float host_keys[N];
    static int host_values[N];
    make_pairs(host_keys, host_values);

    float *keys;
    int *values;
    void *workspace;
    if (failed(GPU(Malloc)(&keys, sizeof host_keys)) || failed(GPU(Malloc)(&values, sizeof host_values)) ||
        failed(GPU(Malloc)(&workspace, SORT(_bytes)(N))) || failed(SORT(_init)(workspace, NULL)) ||
        failed(GPU(Memcpy)(keys, host_keys, sizeof host_keys, GPU(MemcpyHostToDevice))) ||
        failed(GPU(Memcpy)(values, host_values, sizeof host_values, GPU(MemcpyHostToDevice))) ||
        failed(SORT()(workspace, keys, values, keys, values, N, NULL)) ||
        failed(GPU(Memcpy)(host_keys, keys, sizeof host_keys, GPU(MemcpyDeviceToHost))) ||
        failed(GPU(Memcpy)(host_values, values, sizeof host_values, GPU(MemcpyDeviceToHost))) ||
        failed(GPU(Free)(keys)) || failed(GPU(Free)(values)) || failed(GPU(Free)(workspace)))
        return 1;
    return check_pairs(host_keys, host_values);
}
