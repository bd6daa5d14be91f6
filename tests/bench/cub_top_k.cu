#include "cub_sorts.h"

#if __has_include(<cub/device/device_topk.cuh>)
#include <cub/device/device_topk.cuh>
#include <cuda/stream>

cudaError_t cub_top_k(const CubArguments<float> &a, int k)
{
    namespace execution = cuda::execution;
    auto unordered = execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted);
    return cub::DeviceTopK::MaxPairs(a.scratch, a.bytes, a.keys, a.out_keys, a.values, a.out_values, a.n, k,
                                     cuda::std::execution::env{cuda::stream_ref{a.stream}, unordered});
}
#else
cudaError_t cub_top_k(const CubArguments<float> &, int)
{
    return cudaErrorNotSupported;
}
#endif
