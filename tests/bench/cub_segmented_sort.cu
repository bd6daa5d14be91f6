#include "cub_sorts.h"

#include <cub/device/device_segmented_sort.cuh>

template <class K, bool PAIRS>
cudaError_t cub_segmented_sort(const CubArguments<K> &a, const int32_t *offsets, int segments)
{
    if constexpr (PAIRS)
        return cub::DeviceSegmentedSort::StableSortPairs(a.scratch, a.bytes, a.keys, a.out_keys, a.values, a.out_values,
                                                         a.n, segments, offsets, offsets + 1, a.stream);
    else
        return cub::DeviceSegmentedSort::SortKeys(a.scratch, a.bytes, a.keys, a.out_keys, a.n, segments, offsets,
                                                  offsets + 1, a.stream);
}

template cudaError_t cub_segmented_sort<uint32_t, false>(const CubArguments<uint32_t> &, const int32_t *, int);
template cudaError_t cub_segmented_sort<float, true>(const CubArguments<float> &, const int32_t *, int);
