// The reduce, argmin and argmax workloads.
#include "reference.cuh"

#include <cub/device/device_reduce.cuh>

struct Summarize {
    __host__ __device__ static Summary identity()
    {
        return {0, INT32_MAX, INT32_MIN};
    }
    __device__ Summary operator()(Summary a, Summary b) const
    {
        return {a.total + b.total, min(a.low, b.low), max(a.high, b.high)};
    }
};

template <class In, class Out> static cudaError_t cub_sum(void *scratch, size_t &bytes, const Operands &o)
{
    auto *in = static_cast<In *>(o.in);
    auto *out = static_cast<Out *>(o.out);
    // Sum would accumulate 16-bit floats in their own type, which is another job.
    if constexpr (cuda::std::is_same_v<Arithmetic<Out>, Out>)
        return cub::DeviceReduce::Sum(scratch, bytes, in, out, o.n, o.stream);
    else
        return cub::DeviceReduce::Reduce(scratch, bytes, in, out, o.n, cuda::std::plus<float>{}, 0.0F, o.stream);
}

template <class T, bool GREATEST, bool INDEXED>
static cudaError_t cub_extreme(void *scratch, size_t &bytes, const Operands &o)
{
    auto *in = static_cast<T *>(o.in), *out = static_cast<T *>(o.out);
    if constexpr (INDEXED && GREATEST)
        return cub::DeviceReduce::ArgMax(scratch, bytes, in, out, o.index, o.n, o.stream);
    else if constexpr (INDEXED)
        return cub::DeviceReduce::ArgMin(scratch, bytes, in, out, o.index, o.n, o.stream);
    else if constexpr (GREATEST)
        return cub::DeviceReduce::Max(scratch, bytes, in, out, o.n, o.stream);
    else
        return cub::DeviceReduce::Min(scratch, bytes, in, out, o.n, o.stream);
}

static cudaError_t cub_summarize(void *scratch, size_t &bytes, const Operands &o)
{
    return cub::DeviceReduce::Reduce(scratch, bytes, static_cast<Summary *>(o.in), static_cast<Summary *>(o.out), o.n,
                                     Summarize{}, Summarize::identity(), o.stream);
}

template <class Model, class Out = typename Model::In>
static Workload reduction(const char *name, const char *primitive, const char *flags, Result result, CubCall cub)
{
    using In = typename Model::In;
    auto check = first_wrong_fold<Model, Fold::total>;
    return {name, primitive, flags, ITEM_TYPE<In>, ITEM_TYPE<Out>, result, fill_input<In>, cub, check};
}

template <class In, class Out = In> static Workload sum(const char *name)
{
    return reduction<Sum<In, Out>, Out>(name, "reduce", "", Result::value, cub_sum<In, Out>);
}

template <class T, bool GREATEST> static Workload extreme(const char *name)
{
    return reduction<Extreme<T, GREATEST>>(name, "reduce", GREATEST ? "op=max" : "op=min", Result::value,
                                           cub_extreme<T, GREATEST, false>);
}

template <class T, bool GREATEST> static Workload arg_extreme(const char *name)
{
    return reduction<Extreme<T, GREATEST, true>>(name, GREATEST ? "argmax" : "argmin", "", Result::value_and_index,
                                                 cub_extreme<T, GREATEST, true>);
}

std::vector<Workload> reduce_workloads()
{
    return {
        sum<float>("reduce sum f32"),
        sum<__half>("reduce sum f16"),
        sum<double>("reduce sum f64"),
        sum<int64_t>("reduce sum i64"),
        sum<uint8_t, uint32_t>("reduce sum u8>u32"),
        sum<int32_t, int64_t>("reduce sum i32>i64"),
        extreme<float, true>("reduce max f32"),
        extreme<__nv_bfloat16, true>("reduce max bf16"),
        extreme<int16_t, false>("reduce min i16"),
        reduction<Custom<Summary, Summarize>>(
            "reduce struct", "reduce",
            "op={a.total + b.total, min(a.low, b.low), max(a.high, b.high)} init={0, INT_MAX, INT_MIN}", Result::value,
            cub_summarize),
        arg_extreme<float, true>("argmax f32"),
        arg_extreme<uint8_t, true>("argmax u8"),
        arg_extreme<__half, true>("argmax f16"),
        arg_extreme<int32_t, false>("argmin i32"),
        arg_extreme<double, false>("argmin f64"),
    };
}
