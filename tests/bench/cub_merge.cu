#include "cub_sorts.h"

#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>

struct Less {
    template <class K> __device__ bool operator()(K a, K b) const
    {
        return a < b;
    }
};

template <class K, bool PAIRS> cudaError_t cub_comparison_sort(const CubArguments<K> &a)
{
    if constexpr (PAIRS)
        return cub::DeviceMergeSort::SortPairsCopy(a.scratch, a.bytes, a.keys, a.values, a.out_keys, a.out_values, a.n,
                                                   Less{}, a.stream);
    else
        return cub::DeviceMergeSort::SortKeysCopy(a.scratch, a.bytes, a.keys, a.out_keys, a.n, Less{}, a.stream);
}

template <class K, bool PAIRS> cudaError_t cub_merge(const CubArguments<K> &a, int split)
{
    if constexpr (PAIRS)
        return cub::DeviceMerge::MergePairs(a.scratch, a.bytes, a.keys, a.values, split, a.keys + split,
                                            a.values + split, a.n - split, a.out_keys, a.out_values, Less{}, a.stream);
    else
        return cub::DeviceMerge::MergeKeys(a.scratch, a.bytes, a.keys, split, a.keys + split, a.n - split, a.out_keys,
                                           Less{}, a.stream);
}

template cudaError_t cub_comparison_sort<uint32_t, false>(const CubArguments<uint32_t> &);
template cudaError_t cub_comparison_sort<float, true>(const CubArguments<float> &);
template cudaError_t cub_merge<uint32_t, false>(const CubArguments<uint32_t> &, int);
template cudaError_t cub_merge<uint64_t, false>(const CubArguments<uint64_t> &, int);
template cudaError_t cub_merge<float, true>(const CubArguments<float> &, int);
