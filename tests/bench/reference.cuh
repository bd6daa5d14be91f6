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
            double slack = 512 * cuda::std::numeric_limits<Arithmetic<Out>>::epsilon() * s.peak;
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

enum class Fold : uint8_t { total, inclusive, exclusive };

// Cuts the input into about sqrt(n) runs, a thread each: folds the runs, then their totals, then each run again.
template <class Model, Fold FOLD> int64_t first_wrong_fold(const Operands &o)
{
    using State = typename Model::State;
    const auto *in = static_cast<const typename Model::In *>(o.in);
    const int64_t n = o.n, length = std::lround(std::sqrt(o.n)), runs = (n + length - 1) / length;
    State *before = static_cast<State *>(o.check_memory) + 1; // the first place holds the answer

    for_each(runs, o.stream, [=] __device__(int64_t run) {
        State s = Model::identity();
        for (int64_t i = run * length; i < n && i < (run + 1) * length; i++)
            s = Model::join(s, Model::lift(in[i], i));
        before[run + 1] = s;
    });
    for_each(1, o.stream, [=] __device__(int64_t) {
        State s = before[0] = Model::identity();
        for (int64_t run = 1; run <= runs; run++)
            before[run] = s = Model::join(s, before[run]);
    });
    return least_wrong_place(o, FOLD == Fold::total ? 1 : runs, [=] __device__(int64_t run) -> int64_t {
        if (FOLD == Fold::total)
            return Model::matches(before[runs], o, 0) ? -1 : 0;
        State s = before[run];
        for (int64_t i = run * length; i < n && i < (run + 1) * length; i++) {
            State next = Model::join(s, Model::lift(in[i], i));
            if (!Model::matches(FOLD == Fold::inclusive ? next : s, o, i))
                return i;
            s = next;
        }
        return -1;
    });
}
