// The transform workloads.
#include "reference.cuh"

#include <cub/device/device_transform.cuh>
#include <cub/version.cuh>

template <class In, class Out> struct AddTen {
    __device__ Out operator()(In x) const
    {
        return static_cast<Out>(static_cast<Arithmetic<In>>(x) + 10);
    }
};

template <class In, class Out> static cudaError_t cub_add_ten(void *scratch, size_t &bytes, const Operands &o)
{
    bytes = 0;
    if (!scratch)
        return cudaSuccess;
    return cub::DeviceTransform::Transform(static_cast<In *>(o.in), static_cast<Out *>(o.out), o.n, AddTen<In, Out>{},
                                           o.stream);
}

template <class In, class Out> int64_t first_wrong_item(const Operands &o)
{
    return least_wrong_place(o, o.n, [=] __device__(int64_t i) -> int64_t {
        return static_cast<Out *>(o.out)[i] == AddTen<In, Out>{}(static_cast<In *>(o.in)[i]) ? -1 : i;
    });
}

template <class In, class Out = In> static Workload add_ten(const char *name)
{
    return {name,           "transform",          "map=x + 10",
            ITEM_TYPE<In>,  ITEM_TYPE<Out>,       Result::items,
            fill_input<In>, cub_add_ten<In, Out>, first_wrong_item<In, Out>};
}

std::vector<Workload> transform_workloads()
{
    return {
        add_ten<float>("transform f32"),
        add_ten<uint8_t>("transform u8"),
        add_ten<__half>("transform f16"),
        add_ten<double>("transform f64"),
        add_ten<int16_t, float>("transform i16>f32"),
    };
}

int cub_version()
{
    return CUB_VERSION;
}
