// Checks results on the device against a plain fold that shares nothing with primgen or CUB.
//
// A model describes an operator: `lift` makes an item a State, `join` combines two in order, and `matches` compares
// one with a place in the output.
#pragma once

#include "items.cuh"

#include <cmath>

template <class In_, class Out_> struct Sum {
    using In = In_;
    using Out = Out_;
    static constexpr bool EXACT = cuda::std::is_integral_v<Out>;
    using Total = cuda::std::conditional_t<EXACT, uint64_t, double>;
    struct State {
        Total total;
        double peak; // bounds every prefix's magnitude, which sets the scale of rounding errors
    };

    __device__ static State identity()
    {
        return {0, 0};
    }
    __device__ static State lift(In x, int64_t)
    {
        auto total = static_cast<Total>(static_cast<Arithmetic<In>>(x));
        return {total, fabs(static_cast<double>(total))};
    }
    __device__ static State join(State a, State b)
    {
        return {a.total + b.total, fmax(a.peak, fabs(static_cast<double>(a.total)) + b.peak)};
    }
    __device__ static bool matches(State s, const Operands &o, int64_t place)
    {
        Out got = static_cast<const Out *>(o.out)[place];
        if constexpr (EXACT) {
            return got == static_cast<Out>(s.total);
        } else {
            // At 2^28 normal floats this is about one item's worth. Rounding the ends covers a narrow output.
            // CUB adds a long segment in a few hundred chains, each of which loses small items.
            const int roundings = o.from_cub && o.offsets ? 1 << 17 : 512;
            double slack = roundings * cuda::std::numeric_limits<Arithmetic<Out>>::epsilon() * s.peak;
            return got >= static_cast<Out>(s.total - slack) && got <= static_cast<Out>(s.total + slack);
        }
    }
};

// The first of the least or the greatest items. The data has no NaNs.
template <class T, bool GREATEST, bool INDEXED = false> struct Extreme {
    using In = T;
    struct State {
        Arithmetic<T> value;
        int64_t index;
    };

    __device__ static State identity()
    {
        return {0, -1};
    }
    __device__ static State lift(T x, int64_t i)
    {
        return {x, i};
    }
    __device__ static State join(State a, State b)
    {
        return a.index < 0 || (GREATEST ? b.value > a.value : b.value < a.value) ? b : a;
    }
    __device__ static bool matches(State s, const Operands &o, int64_t place)
    {
        Arithmetic<T> got = static_cast<const T *>(o.out)[place];
        return got == s.value && (!INDEXED || *o.index == s.index);
    }
};

// A user's exact operator on a struct without padding.
template <class T, class Operator> struct Custom {
    using In = T;
    using State = T;

    __device__ static T identity()
    {
        return Operator::identity();
    }
    __device__ static T lift(T x, int64_t)
    {
        return x;
    }
    __device__ static T join(T a, T b)
    {
        return Operator{}(a, b);
    }
    __device__ static bool matches(T s, const Operands &o, int64_t place)
    {
        const auto *got = static_cast<const unsigned char *>(o.out) + place * sizeof(T);
        for (size_t byte = 0; byte < sizeof(T); byte++) {
            if (got[byte] != reinterpret_cast<const unsigned char *>(&s)[byte])
                return false;
        }
        return true;
    }
};

__device__ inline int segment_of(const Operands &o, int64_t place)
{
    int low = 0, high = o.segments;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        (o.offsets[middle] <= place ? low : high) = middle;
    }
    return low;
}

// Device memory for a check that needs more than CHECK_BYTES.
struct Zeros {
    uint32_t *words = nullptr;

    Zeros(size_t count, cudaStream_t stream)
    {
        check_cuda(cudaMalloc(&words, count * sizeof *words));
        check_cuda(cudaMemsetAsync(words, 0, count * sizeof *words, stream));
    }
    Zeros(const Zeros &) = delete;
    ~Zeros()
    {
        check_cuda(cudaFree(words));
    }
};

// The least of what `wrong_place(i)` gives for i below count, where -1 stands for none.
template <class Finder> int64_t least_wrong_place(const Operands &o, int64_t count, Finder wrong_place)
{
    auto *least = static_cast<unsigned long long *>(o.check_memory);
    check_cuda(cudaMemsetAsync(least, 0xff, sizeof *least, o.stream));
    for_each(count, o.stream, [=] __device__(int64_t i) {
        int64_t place = wrong_place(i);
        if (place >= 0)
            atomicMin(least, static_cast<unsigned long long>(place));
    });
    int64_t place = 0;
    check_cuda(cudaMemcpyAsync(&place, least, sizeof place, cudaMemcpyDeviceToHost, o.stream));
    check_cuda(cudaStreamSynchronize(o.stream));
    return place;
}

// A walk folds the input's places in order. It has a State with `identity` and `join`; `at(o, i)` is one place's, and
// `right(o, i, before, after)` judges the outputs that follow from the states on each side of that place.
//
// Cuts the input into about sqrt(n) pieces, a thread each: folds the pieces, then their totals, then each piece again.
template <class Walk> int64_t first_wrong_step(const Operands &o, Walk walk)
{
    using State = typename Walk::State;
    static_assert(sizeof(State) >= sizeof(int64_t));
    const int64_t n = o.n, length = std::lround(std::sqrt(o.n)), pieces = (n + length - 1) / length;
    State *before = static_cast<State *>(o.check_memory) + 1; // the first place holds the answer

    for_each(pieces, o.stream, [=] __device__(int64_t piece) {
        State s = Walk::identity();
        for (int64_t i = piece * length; i < n && i < (piece + 1) * length; i++)
            s = Walk::join(s, walk.at(o, i));
        before[piece + 1] = s;
    });
    for_each(1, o.stream, [=] __device__(int64_t) {
        State s = before[0] = Walk::identity();
        for (int64_t piece = 1; piece < pieces; piece++)
            before[piece] = s = Walk::join(s, before[piece]);
    });
    return least_wrong_place(o, pieces, [=] __device__(int64_t piece) -> int64_t {
        State s = before[piece];
        for (int64_t i = piece * length; i < n && i < (piece + 1) * length; i++) {
            State next = Walk::join(s, walk.at(o, i));
            if (!walk.right(o, i, s, next))
                return i;
            s = next;
        }
        return -1;
    });
}

enum class Fold : uint8_t { total, inclusive, exclusive };

template <class Model, Fold FOLD> struct WholeWalk : Model {
    using State = typename Model::State;

    __device__ State at(const Operands &o, int64_t i) const
    {
        return Model::lift(item_at<typename Model::In>(o.in, i), i);
    }
    __device__ bool right(const Operands &o, int64_t i, State before, State after) const
    {
        if (FOLD == Fold::total)
            return i < o.n - 1 || Model::matches(after, o, 0);
        return Model::matches(FOLD == Fold::inclusive ? after : before, o, i);
    }
};

template <class Model, Fold FOLD> int64_t first_wrong_fold(const Operands &o)
{
    return first_wrong_step(o, WholeWalk<Model, FOLD>{});
}

// The states of a walk whose fold starts again at the head of each run or segment.
template <class Model> struct Restarting {
    struct State {
        int heads, last_head;
        typename Model::State total;
    };

    __device__ static State identity()
    {
        return {0, 0, Model::identity()};
    }
    __device__ static State join(State a, State b)
    {
        if (b.heads)
            return {a.heads + b.heads, b.last_head, b.total};
        return {a.heads, a.last_head, Model::join(a.total, b.total)};
    }
};
