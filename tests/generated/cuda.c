// device.h on the CUDA runtime.
#include "device.h"

#include <cuda_runtime_api.h>
#include <stdio.h>

void *stream;

void list_devices(void)
{
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess)
        return;
    for (int i = 0; i < count; i++) {
        struct cudaDeviceProp properties;
        MUST(cudaGetDeviceProperties(&properties, i));
        puts(properties.name);
    }
}

void open_device(int index)
{
    cudaStream_t made;
    MUST(cudaSetDevice(index));
    // Work that strayed to the default stream would not be ordered against this one.
    MUST(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking));
    stream = made;
}

void *allocate(size_t bytes)
{
    void *memory;
    MUST(cudaMalloc(&memory, bytes));
    if (bytes)
        MUST(cudaMemsetAsync(memory, POISON, bytes, stream));
    return memory;
}

static void copy(void *to, const void *from, size_t bytes)
{
    MUST(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
    MUST(cudaStreamSynchronize(stream));
}

void upload(void *to, const void *host, size_t bytes)
{
    copy(to, host, bytes);
}

void download(void *host, void *from, size_t bytes)
{
    copy(host, from, bytes);
}
