// The select and partition workloads. Items above `high` go first, and of three ways those above `low` go second.
#include "reference.cuh"

#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>

enum class Selection : uint8_t { items, flagged, indices, two_ways, three_ways };

template <Selection KIND>
inline constexpr int WAYS = KIND == Selection::three_ways ? 3
                            : KIND == Selection::two_ways ? 2
                                                          : 1;

template <class T> struct Above {
    T threshold;

    __host__ __device__ explicit Above(double value) : threshold(static_cast<T>(value))
    {
    }
    __device__ bool operator()(T x) const
    {
        return x > threshold;
    }
    std::string expression() const
    {
        return "x > " + std::to_string(threshold) + (cuda::std::is_integral_v<T> ? "u" : "f");
    }
};

template <class T, Selection KIND> struct SelectionWalk {
    struct State {
        int first, second;
    };

    __device__ static State identity()
    {
        return {0, 0};
    }
    __device__ static State join(State a, State b)
    {
        return {a.first + b.first, a.second + b.second};
    }
    __device__ State at(const Operands &o, int64_t i) const
    {
        const T x = item_at<T>(o.in, i);
        const bool first = Above<T>(o.setting.high)(x);
        return {first, !first && (WAYS<KIND> < 3 || Above<T>(o.setting.low)(x))};
    }
    // CUB does not count a partition's last way.
    __device__ static bool counts_right(const Operands &o, State all)
    {
        const int counts[] = {all.first, all.second, o.n - all.first - all.second};
        for (int way = 0; way < WAYS<KIND> - (o.from_cub && WAYS < KIND >> 1); way++) {
            if (o.counts[way] != counts[way])
                return false;
        }
        return true;
    }
    __device__ bool right(const Operands &o, int64_t i, State before, State after) const
    {
        const T x = item_at<T>(o.in, i);
        if (i == o.n - 1 && !counts_right(o, after))
            return false;
        if (after.first > before.first)
            return KIND == Selection::indices ? item_at<int32_t>(o.out, before.first) == i
                                              : item_at<T>(o.out, before.first) == x;
        if (WAYS<KIND> == 1)
            return true;
        if (WAYS<KIND> == 2 && o.from_cub) // it fills one array from both ends
            return item_at<T>(o.out, o.n - 1 - before.second) == x;
        if (after.second > before.second)
            return item_at<T>(o.further[0], before.second) == x;
        return item_at<T>(o.further[1], i - before.first - before.second) == x;
    }
};

template <class T, Selection KIND> static cudaError_t cub_select(void *scratch, size_t &bytes, const Operands &o)
{
    auto *in = static_cast<T *>(o.in);
    [[maybe_unused]] auto *out = static_cast<T *>(o.out);
    [[maybe_unused]] const Above<T> first(o.setting.high);
    if constexpr (KIND == Selection::items)
        return cub::DeviceSelect::If(scratch, bytes, in, out, o.counts, o.n, first, o.stream);
    else if constexpr (KIND == Selection::flagged)
        return cub::DeviceSelect::Flagged(scratch, bytes, in, static_cast<uint8_t *>(o.beside), out, o.counts, o.n,
                                          o.stream);
    else if constexpr (KIND == Selection::indices)
        return cub::DeviceSelect::FlaggedIf(scratch, bytes, thrust::counting_iterator<int32_t>(0), in,
                                            static_cast<int32_t *>(o.out), o.counts, o.n, first, o.stream);
    else if constexpr (KIND == Selection::two_ways)
        return cub::DevicePartition::If(scratch, bytes, in, out, o.counts, o.n, first, o.stream);
    else
        return cub::DevicePartition::If(scratch, bytes, in, out, static_cast<T *>(o.further[0]),
                                        static_cast<T *>(o.further[1]), o.counts, o.n, first, Above<T>(o.setting.low),
                                        o.stream);
}

template <class T> void fill_with_flags(const Operands &o, Shape shape, uint64_t seed)
{
    fill_input<T>(o, shape, seed);
    for_each(o.n, o.stream, [=] __device__(int64_t i) {
        static_cast<uint8_t *>(o.beside)[i] = Above<T>(o.setting.high)(item_at<T>(o.in, i));
    });
}

// The thresholds must be exact in six decimals.
template <class T, Selection KIND = Selection::items>
static Workload selection(const char *name, double high, double low = 0)
{
    const char *const primitives[] = {"select", "select_flagged", "select_indices", "partition", "partition_three"};
    auto check = [](const Operands &o) { return first_wrong_step(o, SelectionWalk<T, KIND>{}); };
    Workload workload = {name,
                         primitives[static_cast<int>(KIND)],
                         "where=" + Above<T>(high).expression(),
                         ITEM_TYPE<T>,
                         ITEM_TYPE<T>,
                         Result::kept,
                         fill_input<T>,
                         cub_select<T, KIND>,
                         check,
                         Family::group};
    workload.setting.low = low;
    workload.setting.high = high;
    workload.counts = WAYS<KIND>;
    workload.further.assign(WAYS<KIND> - 1, ITEM_TYPE<T>);
    if constexpr (KIND == Selection::flagged) {
        workload.flags.clear();
        workload.beside = ITEM_TYPE<uint8_t>;
        workload.fill = fill_with_flags<T>;
    } else if constexpr (KIND == Selection::indices) {
        workload.out = ITEM_TYPE<int32_t>;
    } else if constexpr (KIND == Selection::three_ways) {
        workload.flags += ", " + Above<T>(low).expression();
    }
    return workload;
}

static Workload keeping_share(Workload workload)
{
    workload.only_reordered = true;
    return workload;
}

std::vector<Workload> select_workloads()
{
    // These shares of normal floats lie above them.
    constexpr double HUNDREDTH = 2.328125, THIRD = 0.4375;
    return {
        selection<float>("select f32 half", 0),
        keeping_share(selection<float>("select f32 1%", HUNDREDTH)),
        keeping_share(selection<float>("select f32 99%", -HUNDREDTH)),
        selection<uint8_t>("select u8 half", 127),
        selection<uint64_t>("select u64 half", 0x1p63),
        selection<float, Selection::flagged>("select f32 by flags half", 0),
        keeping_share(selection<float, Selection::flagged>("select f32 by flags 1%", HUNDREDTH)),
        selection<float, Selection::indices>("select indices f32 half", 0),
        selection<float, Selection::two_ways>("partition f32 half", 0),
        keeping_share(selection<float, Selection::two_ways>("partition f32 1%", HUNDREDTH)),
        selection<float, Selection::three_ways>("partition f32 thirds", THIRD, -THIRD),
    };
}
