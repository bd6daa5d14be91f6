// The workloads on runs of equal keys. The runs keep their length on every kind of data, which is that of the values.
#define CCCL_IGNORE_DEPRECATED_API // the successors of Thrust's iterators are not in the toolkit's CCCL
#include "data.h"
#include "reference.cuh"

#include <cub/device/device_copy.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/transform_iterator.h>

enum class ByKey : uint8_t { unique, lengths, first_values, totals, scan };

template <ByKey KIND> inline constexpr bool HAS_VALUES = KIND != ByKey::unique &&KIND != ByKey::lengths;

template <class K, class V, ByKey KIND> struct RunWalk : Restarting<Sum<V, V>> {
    using Model = Sum<V, V>;
    using State = typename Restarting<Model>::State;

    __device__ static bool starts_run(const Operands &o, int64_t i)
    {
        return i == 0 || i == o.n || item_at<K>(o.in, i - 1) != item_at<K>(o.in, i);
    }
    __device__ State at(const Operands &o, int64_t i) const
    {
        return {starts_run(o, i), static_cast<int>(i), Model::lift(HAS_VALUES<KIND> ? item_at<V>(o.beside, i) : 0, i)};
    }
    __device__ bool right(const Operands &o, int64_t i, State, State after) const
    {
        if (KIND == ByKey::scan)
            return Model::matches(after.total, o, i);
        if (!starts_run(o, i + 1))
            return true;
        const int run = after.heads - 1;
        if (item_at<K>(o.out, run) != item_at<K>(o.in, i) || (i == o.n - 1 && *o.counts != after.heads))
            return false;
        if (KIND == ByKey::lengths)
            return item_at<int32_t>(o.further[0], run) == i + 1 - after.last_head;
        if (KIND == ByKey::first_values)
            return item_at<V>(o.further[0], run) == item_at<V>(o.beside, after.last_head);
        Operands totals = o;
        totals.out = o.further[0];
        return KIND == ByKey::unique || Model::matches(after.total, totals, run);
    }
};

template <class K, class V, ByKey KIND> static cudaError_t cub_by_key(void *scratch, size_t &bytes, const Operands &o)
{
    auto *keys = static_cast<K *>(o.in);
    [[maybe_unused]] auto *unique = static_cast<K *>(o.out);
    [[maybe_unused]] auto *values = static_cast<V *>(o.beside), *results = static_cast<V *>(o.further[0]);
    if constexpr (KIND == ByKey::unique)
        return cub::DeviceSelect::Unique(scratch, bytes, keys, unique, o.counts, o.n, o.stream);
    else if constexpr (KIND == ByKey::lengths)
        return cub::DeviceRunLengthEncode::Encode(scratch, bytes, keys, unique, results, o.counts, o.n, o.stream);
    else if constexpr (KIND == ByKey::first_values)
        return cub::DeviceSelect::UniqueByKey(scratch, bytes, keys, values, unique, results, o.counts, o.n, o.stream);
    else if constexpr (KIND == ByKey::totals)
        return cub::DeviceReduce::ReduceByKey(scratch, bytes, keys, unique, values, results, o.counts,
                                              cuda::std::plus<>{}, o.n, o.stream);
    else
        return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys, values, static_cast<V *>(o.out), o.n,
                                                  cuda::std::equal_to<>{}, o.stream);
}

// The keys count up, and each border comes early by up to half a run. Integer values are the places.
template <class K, class V> void fill_runs(const Operands &o, Shape shape, uint64_t seed)
{
    const uint32_t length = o.setting.run_length, spread = (length + 1) / 2;
    for_each(o.n, o.stream, [=] __device__(int64_t i) {
        const uint64_t early = split_mix(((seed - 1) << 32) + i / length) % spread;
        static_cast<K *>(o.in)[i] = static_cast<K>((i + early) / length);
    });
    if (o.beside && cuda::std::is_same_v<V, int32_t>)
        fill_places(static_cast<int32_t *>(o.beside), o);
    else if (o.beside)
        fill_items(static_cast<V *>(o.beside), o.n, o.stream, shape, seed);
}

template <ByKey KIND, class K, class V = int32_t> static Workload by_key(const char *name, int run_length)
{
    const char *const primitives[] = {"unique", "run_length_encode", "unique_by_key", "reduce_by_key", "scan_by_key"};
    auto check = [](const Operands &o) { return first_wrong_step(o, RunWalk<K, V, KIND>{}); };
    Workload workload = {name,
                         primitives[static_cast<int>(KIND)],
                         "",
                         ITEM_TYPE<K>,
                         ITEM_TYPE<K>,
                         Result::kept,
                         fill_runs<K, V>,
                         cub_by_key<K, V, KIND>,
                         check,
                         Family::group};
    workload.setting.run_length = run_length;
    if (HAS_VALUES<KIND>)
        workload.beside = ITEM_TYPE<V>;
    if (KIND == ByKey::scan) {
        workload.out = ITEM_TYPE<V>;
        workload.result = Result::items;
    } else {
        workload.counts = 1;
        workload.further.assign(KIND != ByKey::unique, ITEM_TYPE<V>);
    }
    return workload;
}

struct Repeat {
    __host__ __device__ thrust::constant_iterator<uint32_t> operator()(uint32_t value) const
    {
        return thrust::constant_iterator<uint32_t>(value);
    }
};

struct Advance {
    uint32_t *out;

    __host__ __device__ uint32_t *operator()(int32_t offset) const
    {
        return out + offset;
    }
};

// CUB has no such call. It sums the lengths into the start of its scratch, and then copies a constant to each run.
static cudaError_t cub_decode(void *scratch, size_t &bytes, const Operands &o)
{
    const size_t start_bytes = (o.segments * sizeof(int32_t) + 255) / 256 * 256;
    auto *lengths = static_cast<int32_t *>(o.beside), *starts = static_cast<int32_t *>(scratch);
    void *rest = scratch ? static_cast<char *>(scratch) + start_bytes : nullptr;
    size_t scan_bytes = bytes - start_bytes, copy_bytes = scan_bytes;
    if (cudaError_t status = cub::DeviceScan::ExclusiveSum(rest, scan_bytes, lengths, starts, o.segments, o.stream))
        return status;
    auto from = thrust::make_transform_iterator(static_cast<uint32_t *>(o.in), Repeat{});
    auto to = thrust::make_transform_iterator(starts, Advance{static_cast<uint32_t *>(o.out)});
    cudaError_t status = cub::DeviceCopy::Batched(rest, copy_bytes, from, to, lengths, o.segments, o.stream);
    bytes = start_bytes + std::max(scan_bytes, copy_bytes);
    return status;
}

void fill_encoded(const Operands &o, Shape shape, uint64_t seed)
{
    fill_input<uint32_t>(o, shape, seed);
    for_each(o.segments, o.stream, [=] __device__(int64_t run) {
        static_cast<int32_t *>(o.beside)[run] = o.offsets[run + 1] - o.offsets[run];
    });
}

int64_t first_wrong_decoded(const Operands &o)
{
    return least_wrong_place(o, o.n, [=] __device__(int64_t i) -> int64_t {
        const bool counted = o.from_cub || *o.counts == o.n;
        return counted && item_at<uint32_t>(o.out, i) == item_at<uint32_t>(o.in, segment_of(o, i)) ? -1 : i;
    });
}

static Workload decode(const char *name, int64_t (*length)(uint64_t, int), int largest_power = 28)
{
    Workload workload = {name,
                         "run_length_decode",
                         "",
                         ITEM_TYPE<uint32_t>,
                         ITEM_TYPE<uint32_t>,
                         Result::decoded,
                         fill_encoded,
                         cub_decode,
                         first_wrong_decoded,
                         Family::group,
                         Parts::segments,
                         length};
    workload.beside = ITEM_TYPE<int32_t>;
    workload.counts = 1;
    workload.largest_power = largest_power;
    return workload;
}

std::vector<Workload> run_workloads()
{
    constexpr int MILLION = 1000000;
    return {
        by_key<ByKey::unique, uint32_t>("unique u32 runs of 16", 16),
        by_key<ByKey::unique, uint32_t>("unique u32 runs of 1", 1),
        by_key<ByKey::unique, uint32_t>("unique u32 runs of 1e6", MILLION),
        by_key<ByKey::unique, uint64_t>("unique u64 runs of 16", 16),
        by_key<ByKey::first_values, uint32_t>("unique by key u32,i32 runs of 16", 16),
        by_key<ByKey::first_values, uint32_t>("unique by key u32,i32 runs of 1", 1),
        by_key<ByKey::lengths, uint32_t>("run length u32 runs of 16", 16),
        by_key<ByKey::lengths, uint32_t>("run length u32 runs of 1", 1),
        by_key<ByKey::lengths, uint32_t>("run length u32 runs of 1e6", MILLION),
        by_key<ByKey::lengths, uint64_t>("run length u64 runs of 16", 16),
        by_key<ByKey::totals, uint32_t>("reduce by key u32,i32 runs of 16", 16),
        by_key<ByKey::totals, uint32_t>("reduce by key u32,i32 runs of 1", 1),
        by_key<ByKey::totals, uint32_t>("reduce by key u32,i32 runs of 1e6", MILLION),
        by_key<ByKey::totals, uint32_t, float>("reduce by key u32,f32 runs of 16", 16),
        by_key<ByKey::totals, uint32_t, float>("reduce by key u32,f32 runs of 1e6", MILLION),
        by_key<ByKey::totals, uint64_t, double>("reduce by key u64,f64 runs of 16", 16),
        by_key<ByKey::scan, uint32_t>("scan by key u32,i32 runs of 16", 16),
        by_key<ByKey::scan, uint32_t, float>("scan by key u32,f32 runs of 1", 1),
        by_key<ByKey::scan, uint32_t, float>("scan by key u32,f32 runs of 16", 16),
        by_key<ByKey::scan, uint32_t, float>("scan by key u32,f32 runs of 1e6", MILLION),
        decode("decode u32 mean 2", uniform_length<2>, SLOW_POWER),
        decode("decode u32 mean 16", uniform_length<16>),
        decode("decode u32 mean 100000", uniform_length<100000>),
        decode("decode u32 pareto", pareto_length),
    };
}
