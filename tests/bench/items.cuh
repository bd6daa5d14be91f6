// The item types, and the data that fills them.
#pragma once

#include "workload.h"

#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

// x -> scale * x + shift. Composing these does not commute.
struct Affine {
    uint32_t scale, shift;
};

// Twelve bytes, which no single load or atomic covers.
struct Summary {
    uint32_t total;
    int32_t low, high;
};

template <class T> inline constexpr const char *TYPE_NAME = nullptr;
template <> inline constexpr const char *TYPE_NAME<uint8_t> = "u8";
template <> inline constexpr const char *TYPE_NAME<int16_t> = "i16";
template <> inline constexpr const char *TYPE_NAME<int32_t> = "i32";
template <> inline constexpr const char *TYPE_NAME<uint32_t> = "u32";
template <> inline constexpr const char *TYPE_NAME<int64_t> = "i64";
template <> inline constexpr const char *TYPE_NAME<uint64_t> = "u64";
template <> inline constexpr const char *TYPE_NAME<__half> = "f16";
template <> inline constexpr const char *TYPE_NAME<__nv_bfloat16> = "bf16";
template <> inline constexpr const char *TYPE_NAME<float> = "f32";
template <> inline constexpr const char *TYPE_NAME<double> = "f64";
template <> inline constexpr const char *TYPE_NAME<Affine> = "struct affine { uint32_t scale, shift; }";
template <> inline constexpr const char *TYPE_NAME<Summary> = "struct summary { uint32_t total; int32_t low, high; }";

template <class T> inline constexpr ItemType ITEM_TYPE = {TYPE_NAME<T>, sizeof(T)};

// The type that primgen computes in.
template <class T>
using Arithmetic =
    cuda::std::conditional_t<cuda::std::is_same_v<T, __half> || cuda::std::is_same_v<T, __nv_bfloat16>, float, T>;

template <class Body> __global__ void for_each_kernel(int64_t count, Body body)
{
    int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count)
        body(i);
}

template <class Body> void for_each(int64_t count, cudaStream_t stream, Body body)
{
    constexpr int BLOCK = 128;
    for_each_kernel<<<static_cast<unsigned>((count + BLOCK - 1) / BLOCK), BLOCK, 0, stream>>>(count, body);
    check_cuda(cudaGetLastError());
}

// The finalizer of MurmurHash3.
__device__ inline uint64_t scramble(uint64_t x)
{
    x = (x ^ x >> 33) * 0xff51afd7ed558ccd;
    x = (x ^ x >> 33) * 0xc4ceb9fe1a85ec53;
    return x ^ x >> 33;
}

// The item at rank / 2^64 of the way through the type's distribution.
template <class T> __device__ T quantile(uint64_t rank)
{
    if constexpr (cuda::std::is_integral_v<T>)
        return static_cast<T>((rank ^ uint64_t{cuda::std::is_signed_v<T>} << 63) >> (64 - 8 * sizeof(T)));
    else
        return static_cast<T>(normcdfinv((static_cast<double>(rank >> 12) + 0.5) * 0x1p-52));
}

template <class T> __device__ T make_item(Shape shape, uint64_t bits, int64_t i, int64_t n)
{
    if constexpr (cuda::std::is_same_v<T, Affine>) {
        // An even scale would soon erase the earlier items.
        uint32_t x = make_item<uint32_t>(shape, bits, i, n);
        return {2 * x + 1, x * x};
    } else if constexpr (cuda::std::is_same_v<T, Summary>) {
        int32_t x = make_item<int32_t>(shape, bits, i, n);
        return {static_cast<uint32_t>(x), x, x};
    } else {
        switch (shape) {
        case Shape::sorted:
            return quantile<T>(UINT64_MAX / n * i);
        case Shape::reversed:
            return quantile<T>(UINT64_MAX / n * (n - 1 - i));
        case Shape::equal:
            return static_cast<T>(1);
        case Shape::few:
            return static_cast<T>(static_cast<int>(bits % 5));
        case Shape::zipf: // k is drawn in proportion to 1 / k, below 2^15
            return static_cast<T>(static_cast<int>(exp2(static_cast<double>(bits >> 12) * 0x1p-52 * 15)));
        default:
            return quantile<T>(bits);
        }
    }
}

template <class T> void fill_input(const Operands &o, Shape shape, uint64_t seed)
{
    for_each(o.n, o.stream, [=] __device__(int64_t i) {
        static_cast<T *>(o.in)[i] = make_item<T>(shape, scramble(scramble(seed) + i + 1), i, o.n);
    });
}
