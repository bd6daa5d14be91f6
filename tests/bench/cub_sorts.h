// CUB's sorts, merges and top-k. They are slow to compile, so cub_*.cu hold them and depend on nothing else here.
#pragma once

#include <cstdint>
#include <cuda_runtime_api.h>

// Null scratch asks for its size. The values are used only where PAIRS is set.
template <class K> struct CubArguments {
    void *scratch;
    size_t &bytes;
    const K *keys;
    K *out_keys;
    const int32_t *values;
    int32_t *out_values;
    int n;
    cudaStream_t stream;
};

template <class K, bool PAIRS, bool DESCENDING>
cudaError_t cub_radix_sort(const CubArguments<K> &a, int first_bit = 0, int end_bit = 8 * sizeof(K));
template <class K, bool PAIRS> cudaError_t cub_comparison_sort(const CubArguments<K> &a);
// The first run has `split` keys, and the second follows it.
template <class K, bool PAIRS> cudaError_t cub_merge(const CubArguments<K> &a, int split);
template <class K, bool PAIRS>
cudaError_t cub_segmented_sort(const CubArguments<K> &a, const int32_t *offsets, int segments);

inline constexpr int FIRST_CUB_WITH_TOP_K = 300200;
// In no order.
cudaError_t cub_top_k(const CubArguments<float> &a, int k);
