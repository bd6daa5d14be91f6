// Checks the results of sorts, merges and top-k on the device, by their definitions. The data has no NaNs.
#pragma once

#include "reference.cuh"

template <class K, bool DESCENDING = false> struct ByValue {
    __device__ static bool before(Arithmetic<K> a, Arithmetic<K> b)
    {
        return DESCENDING ? b < a : a < b;
    }
};

template <class K, int FIRST, int END> struct ByBits {
    __device__ static bool before(K a, K b)
    {
        constexpr K MASK = (K{1} << END) - (K{1} << FIRST);
        return (a & MASK) < (b & MASK);
    }
};

template <class K> __device__ uint64_t bits_at(const void *keys, int64_t place)
{
    K key = item_at<K>(keys, place);
    uint64_t bits = 0;
    memcpy(&bits, &key, sizeof key);
    return bits;
}

struct Span {
    int64_t first, end;

    __device__ bool holds(int64_t place) const
    {
        return place >= first && place < end;
    }
};

__device__ inline Span segment_around(const Operands &o, int64_t place)
{
    if (!o.offsets)
        return {0, o.n};
    const int segment = segment_of(o, place);
    return {o.offsets[segment], o.offsets[segment + 1]};
}

// The wrapping sum of `term(i)` over the input's places.
template <class Term> uint64_t sum_over_input(const Operands &o, Term term)
{
    const int64_t threads = o.n < 1 << 18 ? o.n : 1 << 18;
    auto *total = static_cast<unsigned long long *>(o.check_memory);
    check_cuda(cudaMemsetAsync(total, 0, sizeof *total, o.stream));
    for_each(threads, o.stream, [=] __device__(int64_t thread) {
        unsigned long long sum = 0;
        for (int64_t i = thread; i < o.n; i += threads)
            sum += term(i);
        atomicAdd(total, sum);
    });
    uint64_t sum = 0;
    check_cuda(cudaMemcpyAsync(&sum, total, sizeof sum, cudaMemcpyDeviceToHost, o.stream));
    check_cuda(cudaStreamSynchronize(o.stream));
    return sum;
}

// Each segment is in order and, by a sum of hashes, holds the same keys as before. Changed keys are reported at place
// n.
template <class K, class Order> int64_t first_wrong_key(const Operands &o)
{
    int64_t place = least_wrong_place(o, o.n, [=] __device__(int64_t i) -> int64_t {
        bool follows = i > segment_around(o, i).first;
        return follows && Order::before(item_at<K>(o.out, i), item_at<K>(o.out, i - 1)) ? i : -1;
    });
    uint64_t change = sum_over_input(o, [=] __device__(int64_t i) -> uint64_t {
        uint64_t salt = scramble(segment_around(o, i).first + 1);
        return scramble(bits_at<K>(o.in, i) + salt) - scramble(bits_at<K>(o.out, i) + salt);
    });
    return place < 0 && change ? o.n : place;
}

// Places within the segment that rise strictly by key and then by place can only be its stable order.
template <class K, class Order, bool WITH_KEYS> int64_t first_wrong_place(const Operands &o)
{
    return least_wrong_place(o, o.n, [=] __device__(int64_t i) -> int64_t {
        Span segment = segment_around(o, i);
        int32_t place = o.out_places[i];
        if (!segment.holds(place) || (WITH_KEYS && bits_at<K>(o.out, i) != bits_at<K>(o.in, place)))
            return i;
        if (i == segment.first || !segment.holds(o.out_places[i - 1]))
            return -1;
        int32_t last = o.out_places[i - 1];
        K a = item_at<K>(o.in, last), b = item_at<K>(o.in, place);
        return Order::before(a, b) || (!Order::before(b, a) && last < place) ? -1 : i;
    });
}

// The least of the output's keys, in the check's memory.
template <class K> const K *least_output(const Operands &o)
{
    const int threads = o.out_count < 1024 ? o.out_count : 1024;
    K *least = static_cast<K *>(o.check_memory) + sizeof(uint64_t); // past the answer
    for_each(threads, o.stream, [=] __device__(int64_t thread) {
        K key = item_at<K>(o.out, thread);
        for (int64_t i = thread; i < o.out_count; i += threads)
            key = item_at<K>(o.out, i) < key ? item_at<K>(o.out, i) : key;
        least[thread] = key;
    });
    for_each(1, o.stream, [=] __device__(int64_t) {
        for (int thread = 1; thread < threads; thread++)
            *least = least[thread] < *least ? least[thread] : *least;
    });
    return least;
}

// The places are distinct, and every key above the least of theirs is among them; one that is not is reported at place
// k. CUB takes any of the keys that tie.
template <class K, bool SORTED> int64_t first_wrong_top(const Operands &o)
{
    const Zeros marks(o.n / 32 + 1, o.stream);
    uint32_t *seen = marks.words;
    int64_t place = least_wrong_place(o, o.out_count, [=] __device__(int64_t i) -> int64_t {
        int32_t from = o.out_places[i];
        bool right = Span{0, o.n}.holds(from) && bits_at<K>(o.out, i) == bits_at<K>(o.in, from) &&
                     !(atomicOr(&seen[from / 32], 1u << from % 32) >> from % 32 & 1);
        return right && !(SORTED && i > 0 && item_at<K>(o.out, i - 1) < item_at<K>(o.out, i)) ? -1 : i;
    });
    const K *least = least_output<K>(o);
    uint64_t left_out = sum_over_input(o, [=] __device__(int64_t i) -> uint64_t {
        return int{item_at<K>(o.in, i) > *least} - int{i < o.out_count && item_at<K>(o.out, i) > *least};
    });
    return place < 0 && left_out ? o.out_count : place;
}
