// The item types, and loops over them on the device.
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
template <> inline constexpr const char *TYPE_NAME<uint16_t> = "u16";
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

// SplitMix64. With seed 1 it gives the segments and runs that the targets were set on, which matters where lengths have
// a long tail.
__host__ __device__ inline uint64_t split_mix(uint64_t x)
{
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

template <class T> __device__ T item_at(const void *items, int64_t place)
{
    return static_cast<const T *>(items)[place];
}

// data.cu has these.
template <class T> void fill_items(T *items, int count, cudaStream_t stream, Shape shape, uint64_t seed);

template <class T> void fill_input(const Operands &o, Shape shape, uint64_t seed)
{
    fill_items(static_cast<T *>(o.in), o.in_count, o.stream, shape, seed);
}
