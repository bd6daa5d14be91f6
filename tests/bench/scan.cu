// The scan workloads.
#include "reference.cuh"

#include <cub/device/device_scan.cuh>
#include <cuda/functional>

struct Compose {
    __device__ static Affine identity()
    {
        return {1, 0};
    }
    __device__ Affine operator()(Affine a, Affine b) const
    {
        return {a.scale * b.scale, a.shift * b.scale + b.shift};
    }
};

template <class In, class Out, class Operator>
static cudaError_t cub_inclusive(void *scratch, size_t &bytes, const Operands &o)
{
    return cub::DeviceScan::InclusiveScan(scratch, bytes, static_cast<In *>(o.in), static_cast<Out *>(o.out),
                                          Operator{}, o.n, o.stream);
}

template <class T, Fold FOLD> static cudaError_t cub_sum(void *scratch, size_t &bytes, const Operands &o)
{
    auto *in = static_cast<T *>(o.in), *out = static_cast<T *>(o.out);
    if constexpr (FOLD == Fold::exclusive)
        return cub::DeviceScan::ExclusiveSum(scratch, bytes, in, out, o.n, o.stream);
    else
        return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, o.n, o.stream);
}

template <class Model, class Out, Fold FOLD> static Workload scan(const char *name, const char *flags, CubCall cub)
{
    using In = typename Model::In;
    auto check = first_wrong_fold<Model, FOLD>;
    return {name, "scan", flags, ITEM_TYPE<In>, ITEM_TYPE<Out>, Result::items, fill_input<In>, cub, check};
}

template <class Model, class Operator, class Out = typename Model::In>
static Workload inclusive(const char *name, const char *flags)
{
    return scan<Model, Out, Fold::inclusive>(name, flags, cub_inclusive<typename Model::In, Out, Operator>);
}

template <class T, Fold FOLD> static Workload sum(const char *name)
{
    return scan<Sum<T, T>, T, FOLD>(name, FOLD == Fold::exclusive ? "exclusive" : "", cub_sum<T, FOLD>);
}

// InclusiveSum would accumulate in the input's type, so CUB is told which one primgen uses.
template <class In, class Out = In> static Workload wide_sum(const char *name)
{
    return inclusive<Sum<In, Out>, cuda::std::plus<Arithmetic<Out>>, Out>(name, "");
}

std::vector<Workload> scan_workloads()
{
    return {
        sum<float, Fold::inclusive>("scan sum f32"),
        sum<uint32_t, Fold::exclusive>("scan sum u32"),
        sum<uint64_t, Fold::exclusive>("scan sum u64"),
        sum<uint8_t, Fold::inclusive>("scan sum u8"),
        sum<int16_t, Fold::exclusive>("scan sum i16"),
        sum<double, Fold::inclusive>("scan sum f64"),
        wide_sum<__half>("scan sum f16"),
        wide_sum<__nv_bfloat16>("scan sum bf16"),
        wide_sum<int32_t, int64_t>("scan sum i32>i64"),
        inclusive<Extreme<float, true>, cuda::maximum<>>("scan max f32", "op=max"),
        inclusive<Extreme<int32_t, false>, cuda::minimum<>>("scan min i32", "op=min"),
        inclusive<Custom<Affine, Compose>, Compose>("scan struct",
                                                    "op={a.scale * b.scale, a.shift * b.scale + b.shift}"),
    };
}
