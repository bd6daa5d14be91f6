#include "cub_sorts.h"

#include <cub/device/device_radix_sort.cuh>
#include <cuda_fp16.h>

template <class K, bool PAIRS, bool DESCENDING>
cudaError_t cub_radix_sort(const CubArguments<K> &a, int first_bit, int end_bit)
{
    using Sort = cub::DeviceRadixSort;
    if constexpr (PAIRS && DESCENDING)
        return Sort::SortPairsDescending(a.scratch, a.bytes, a.keys, a.out_keys, a.values, a.out_values, a.n, first_bit,
                                         end_bit, a.stream);
    else if constexpr (PAIRS)
        return Sort::SortPairs(a.scratch, a.bytes, a.keys, a.out_keys, a.values, a.out_values, a.n, first_bit, end_bit,
                               a.stream);
    else if constexpr (DESCENDING)
        return Sort::SortKeysDescending(a.scratch, a.bytes, a.keys, a.out_keys, a.n, first_bit, end_bit, a.stream);
    else
        return Sort::SortKeys(a.scratch, a.bytes, a.keys, a.out_keys, a.n, first_bit, end_bit, a.stream);
}

template cudaError_t cub_radix_sort<uint8_t, false, false>(const CubArguments<uint8_t> &, int, int);
template cudaError_t cub_radix_sort<__half, false, false>(const CubArguments<__half> &, int, int);
template cudaError_t cub_radix_sort<uint32_t, false, false>(const CubArguments<uint32_t> &, int, int);
template cudaError_t cub_radix_sort<float, false, false>(const CubArguments<float> &, int, int);
template cudaError_t cub_radix_sort<uint64_t, false, false>(const CubArguments<uint64_t> &, int, int);
template cudaError_t cub_radix_sort<double, false, false>(const CubArguments<double> &, int, int);
template cudaError_t cub_radix_sort<int32_t, false, true>(const CubArguments<int32_t> &, int, int);
template cudaError_t cub_radix_sort<uint32_t, true, false>(const CubArguments<uint32_t> &, int, int);
template cudaError_t cub_radix_sort<float, true, false>(const CubArguments<float> &, int, int);
template cudaError_t cub_radix_sort<uint64_t, true, false>(const CubArguments<uint64_t> &, int, int);
template cudaError_t cub_radix_sort<float, true, true>(const CubArguments<float> &, int, int);
