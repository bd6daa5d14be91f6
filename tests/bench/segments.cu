// The segmented reduce, argmax and scan workloads.
#define CCCL_IGNORE_DEPRECATED_API // the successors of Thrust's iterators are not in the toolkit's CCCL
#include "data.h"
#include "reference.cuh"

#include <cub/device/device_segmented_reduce.cuh>
#include <cub/version.cuh>
#include <thrust/iterator/tabulate_output_iterator.h>

#if __has_include(<cub/device/device_segmented_scan.cuh>)
#include <cub/device/device_segmented_scan.cuh>
#define CUB_SCANS_SEGMENTS
#endif

enum class Segmented : uint8_t { sum, argmax, scan };

template <class Model, Segmented KIND> struct SegmentWalk : Restarting<Model> {
    using State = typename Restarting<Model>::State;
    const uint32_t *ends; // for the last item of a segment its number plus one, and otherwise 0

    __device__ State at(const Operands &o, int64_t i) const
    {
        return {i == 0 || ends[i - 1], static_cast<int>(i), Model::lift(item_at<typename Model::In>(o.in, i), i)};
    }
    __device__ bool right(const Operands &o, int64_t i, State, State after) const
    {
        if (KIND == Segmented::scan)
            return Model::matches(after.total, o, i);
        if (!ends[i])
            return true;
        const int64_t segment = ends[i] - 1;
        if constexpr (KIND == Segmented::argmax) {
            if (item_at<int32_t>(o.further[0], segment) != after.total.index - after.last_head)
                return false;
        }
        return Model::matches(after.total, o, segment);
    }
    // CUB's argmax has an index of its own for these.
    __device__ static bool empty_right(const Operands &o, int64_t segment)
    {
        if (KIND == Segmented::argmax)
            return o.from_cub || item_at<int32_t>(o.further[0], segment) == -1;
        return KIND == Segmented::scan || Model::matches(Model::identity(), o, segment);
    }
};

// Gives a place in the input, or the number of an empty segment.
template <class Model, Segmented KIND> int64_t first_wrong_segment(const Operands &o)
{
    using Walk = SegmentWalk<Model, KIND>;
    const Zeros marks(o.n, o.stream);
    uint32_t *ends = marks.words;
    const int64_t empty = least_wrong_place(o, o.segments, [=] __device__(int64_t segment) -> int64_t {
        if (o.offsets[segment] == o.offsets[segment + 1])
            return Walk::empty_right(o, segment) ? -1 : segment;
        ends[o.offsets[segment + 1] - 1] = static_cast<uint32_t>(segment + 1);
        return -1;
    });
    return empty >= 0 ? empty : first_wrong_step(o, Walk{{}, ends});
}

template <class In, class Out> static cudaError_t cub_sum(void *scratch, size_t &bytes, const Operands &o)
{
    return cub::DeviceSegmentedReduce::Sum(scratch, bytes, static_cast<In *>(o.in), static_cast<Out *>(o.out),
                                           o.segments, o.offsets, o.offsets + 1, o.stream);
}

static cudaError_t cub_row_sum(void *scratch, size_t &bytes, const Operands &o)
{
#if CUB_VERSION >= 300100
    return cub::DeviceSegmentedReduce::Sum(scratch, bytes, static_cast<float *>(o.in), static_cast<float *>(o.out),
                                           o.segments, o.row_length, o.stream);
#else
    return cub_sum<float, float>(scratch, bytes, o);
#endif
}

struct SplitPair {
    float *values;
    int32_t *indices;

    __host__ __device__ void operator()(ptrdiff_t segment, cub::KeyValuePair<int, float> pair) const
    {
        values[segment] = pair.value;
        indices[segment] = pair.key;
    }
};

static cudaError_t cub_argmax(void *scratch, size_t &bytes, const Operands &o)
{
    auto out = thrust::make_tabulate_output_iterator(
        SplitPair{static_cast<float *>(o.out), static_cast<int32_t *>(o.further[0])});
    return cub::DeviceSegmentedReduce::ArgMax(scratch, bytes, static_cast<float *>(o.in), out, o.segments, o.offsets,
                                              o.offsets + 1, o.stream);
}

struct Division {
    Parts parts;
    int64_t (*length)(uint64_t random, int n);
    int largest_power;
};

template <int MEAN> constexpr Division MEAN_OF = {Parts::segments, uniform_length<MEAN>, MEAN < 16 ? SLOW_POWER : 28};
constexpr Division PARETO = {Parts::segments, pareto_length, 28};
constexpr Division ONE_HUGE = {Parts::segments, fixed_length<INT_MAX>, SLOW_POWER};
constexpr Division ALL_EMPTY = {Parts::empty_segments, nullptr, SLOW_POWER};
template <int LENGTH> constexpr Division ROWS_OF = {Parts::rows, fixed_length<LENGTH>, 28};

template <class Model, class Out, Segmented KIND>
static Workload segmented(const char *name, const char *primitive, Division division, CubCall cub)
{
    using In = typename Model::In;
    const Result result = KIND == Segmented::scan ? Result::items : Result::per_segment;
    Workload workload = {name,
                         primitive,
                         "",
                         ITEM_TYPE<In>,
                         ITEM_TYPE<Out>,
                         result,
                         fill_input<In>,
                         cub,
                         first_wrong_segment<Model, KIND>,
                         Family::group,
                         division.parts,
                         division.length};
    workload.largest_power = division.largest_power;
    workload.further.assign(KIND == Segmented::argmax, ITEM_TYPE<int32_t>);
    return workload;
}

template <class In = float, class Out = In>
static Workload sum(const char *name, Division division, CubCall cub = cub_sum<In, Out>)
{
    return segmented<Sum<In, Out>, Out, Segmented::sum>(name, "segmented_reduce", division, cub);
}

static Workload argmax(const char *name, Division division)
{
    return segmented<Extreme<float, true>, float, Segmented::argmax>(name, "segmented_argmax", division, cub_argmax);
}

#ifdef CUB_SCANS_SEGMENTS
static Workload scan(const char *name, Division division)
{
    auto cub = [](void *scratch, size_t &bytes, const Operands &o) {
        return cub::DeviceSegmentedScan::InclusiveSegmentedSum(scratch, bytes, static_cast<float *>(o.in),
                                                               static_cast<float *>(o.out), o.offsets, o.offsets + 1,
                                                               o.segments, o.stream);
    };
    return segmented<Sum<float, float>, float, Segmented::scan>(name, "segmented_scan", division, cub);
}
#endif

std::vector<Workload> segment_workloads()
{
    return {
        sum("seg reduce f32 mean 16", MEAN_OF<16>),
        sum("seg reduce f32 mean 1000", MEAN_OF<1000>),
        sum("seg reduce f32 pareto", PARETO),
        sum("seg reduce f32 mean 2", MEAN_OF<2>),
        sum("seg reduce f32 mean 100", MEAN_OF<100>),
        sum("seg reduce f32 mean 100000", MEAN_OF<100000>),
        sum("seg reduce f32 all empty", ALL_EMPTY),
        sum("seg reduce f32 one huge", ONE_HUGE),
        sum<uint8_t, uint32_t>("seg reduce u8>u32 mean 1000", MEAN_OF<1000>),
        sum<double>("seg reduce f64 mean 1000", MEAN_OF<1000>),
        sum("row reduce f32 of 3", ROWS_OF<3>, cub_row_sum),
        sum("row reduce f32 of 32", ROWS_OF<32>, cub_row_sum),
        sum("row reduce f32 of 1024", ROWS_OF<1024>, cub_row_sum),
        sum("row reduce f32 of 65536", ROWS_OF<65536>, cub_row_sum),
        argmax("seg argmax f32 mean 16", MEAN_OF<16>),
        argmax("seg argmax f32 mean 1000", MEAN_OF<1000>),
        argmax("seg argmax f32 mean 100000", MEAN_OF<100000>),
#ifdef CUB_SCANS_SEGMENTS
        scan("seg scan f32 mean 16", MEAN_OF<16>),
        scan("seg scan f32 mean 1000", MEAN_OF<1000>),
        scan("seg scan f32 mean 100000", MEAN_OF<100000>),
        scan("seg scan f32 one huge", ONE_HUGE),
        scan("row scan f32 of 1024", ROWS_OF<1024>),
#endif
    };
}
