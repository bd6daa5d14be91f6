#include "data.h"
#include "items.cuh"

#include <algorithm>

// The item at rank / 2^64 of the way through the type's distribution.
template <class T> __device__ T quantile(uint64_t rank)
{
    if constexpr (cuda::std::is_integral_v<T>)
        return static_cast<T>((rank ^ uint64_t{cuda::std::is_signed_v<T>} << 63) >> (64 - 8 * sizeof(T)));
    else
        return static_cast<T>(normcdfinv((static_cast<double>(rank >> 12) + 0.5) * 0x1p-52));
}

template <class T> __device__ T from_top_bits(uint64_t word)
{
    word >>= 64 - 8 * sizeof(T);
    T item;
    memcpy(static_cast<void *>(&item), &word, sizeof item);
    return item;
}

// A float loses its exponent's top bit, so that it is never a NaN.
template <class T> __device__ T from_any_bits(uint64_t word)
{
    return from_top_bits<T>(cuda::std::is_integral_v<T> ? word : word & ~(uint64_t{1} << 62));
}

static __device__ uint64_t and_of_words(uint64_t bits, int words)
{
    uint64_t all = bits;
    for (int word = 1; word < words; word++)
        all &= scramble(bits + word);
    return all;
}

template <class T> __device__ T make_scalar(Shape shape, uint64_t bits, int64_t i, int64_t n)
{
    constexpr int SHARED_BITS = 3 * sizeof(T);
    switch (shape) {
    case Shape::random:
        break;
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
    case Shape::two:
        return quantile<T>(scramble(1 + bits % 2));
    case Shape::thousand:
        return quantile<T>(scramble(1 + bits % 1000));
    case Shape::outlier:
        if (i == n / 3)
            return from_top_bits<T>(0x7a7a7a7a7a7a7a7a);
        return quantile<T>(cuda::std::is_integral_v<T> ? bits >> SHARED_BITS : bits);
    case Shape::prefix:
        return from_top_bits<T>(0x3a5a5a5a5a5a5a5a ^ bits >> SHARED_BITS);
    case Shape::and2:
        return from_any_bits<T>(and_of_words(bits, 2));
    case Shape::and3:
        return from_any_bits<T>(and_of_words(bits, 3));
    case Shape::and5:
        return from_any_bits<T>(and_of_words(bits, 5));
    case Shape::periodic:
        return quantile<T>(static_cast<uint64_t>(i) << 52);
    case Shape::strided:
        return quantile<T>(__brevll(i));
    case Shape::nested: // one of 16 centres, and a distance whose logarithm is uniform
        return from_any_bits<T>(scramble(1 + bits % 16) ^ scramble(bits) >> (bits >> 8) % (8 * sizeof(T)));
    }
    return quantile<T>(bits);
}

template <class T> __device__ T make_item(Shape shape, uint64_t bits, int64_t i, int64_t n)
{
    if constexpr (cuda::std::is_same_v<T, Affine>) {
        // An even scale would soon erase the earlier items.
        uint32_t x = make_scalar<uint32_t>(shape, bits, i, n);
        return {2 * x + 1, x * x};
    } else if constexpr (cuda::std::is_same_v<T, Summary>) {
        int32_t x = make_scalar<int32_t>(shape, bits, i, n);
        return {static_cast<uint32_t>(x), x, x};
    } else {
        return make_scalar<T>(shape, bits, i, n);
    }
}

template <class T> void fill_items(T *items, int count, cudaStream_t stream, Shape shape, uint64_t seed)
{
    for_each(count, stream,
             [=] __device__(int64_t i) { items[i] = make_item<T>(shape, scramble(scramble(seed) + i + 1), i, count); });
}

template void fill_items(uint8_t *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(int16_t *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(uint16_t *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(int32_t *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(uint32_t *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(int64_t *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(uint64_t *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(__half *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(__nv_bfloat16 *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(float *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(double *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(Affine *, int, cudaStream_t, Shape, uint64_t);
template void fill_items(Summary *, int, cudaStream_t, Shape, uint64_t);

// Scaling keeps the order of items that span the range, and a remainder keeps small ones apart.
void fill_below(const Operands &o, Shape shape, uint64_t seed, uint32_t limit)
{
    fill_input<uint32_t>(o, shape, seed);
    const bool scaled = shape == Shape::sorted || shape == Shape::reversed;
    auto *items = static_cast<uint32_t *>(o.in);
    for_each(o.n, o.stream,
             [=] __device__(int64_t i) { items[i] = scaled ? __umulhi(items[i], limit) : items[i] % limit; });
}

void fill_places(int32_t *places, const Operands &o)
{
    for_each(o.n, o.stream, [=] __device__(int64_t i) { places[i] = static_cast<int32_t>(i); });
}

void fill_even_offsets(const Operands &o, int step)
{
    for_each(o.segments + int64_t{1}, o.stream,
             [=] __device__(int64_t i) { o.offsets[i] = static_cast<int32_t>(i * step); });
}

std::vector<int32_t> draw_offsets(const Workload &workload, int n, uint64_t seed)
{
    std::vector<int32_t> offsets = {0};
    for (uint64_t draw = (seed - 1) << 32; offsets.back() < n; draw++) {
        int64_t end = offsets.back() + workload.part_length(split_mix(draw), n);
        offsets.push_back(static_cast<int32_t>(std::min<int64_t>(end, n)));
    }
    return offsets;
}
