// The histogram workloads.
#include "data.h"
#include "reference.cuh"

#include <cub/device/device_histogram.cuh>

constexpr int IMAGE_WIDTH = 1920;

__device__ inline double edge_at(const Operands &o, int i)
{
    const Setting &s = o.setting;
    if (o.beside)
        return item_at<float>(o.beside, i);
    return i == s.bins ? s.high : s.low + (s.high - s.low) * i / s.bins;
}

// From -1, below the first edge, to the number of bins.
__device__ inline int bin_of(const Operands &o, double x)
{
    int low = -1, high = o.setting.bins + 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        (edge_at(o, middle) <= x ? low : high) = middle;
    }
    return low;
}

// Counts the samples that are surely in each bin, and those that may be. Only CUB, which rounds as it finds even
// bins, is given any doubt. Small tables have many copies, so that few atomics meet.
template <class T, class Counter> int64_t first_wrong_bin(const Operands &o)
{
    const Setting s = o.setting;
    const bool rounded = o.from_cub && !o.beside && !cuda::std::is_integral_v<T>;
    const double doubt = rounded ? 2 * cuda::std::numeric_limits<float>::epsilon() * (s.high - s.low) : 0;
    const int copies = std::clamp((1 << 22) / o.out_count, 1, 1024), words = copies * o.out_count;
    const Zeros tables(2 * size_t{1} * words, o.stream);
    uint32_t *sure = tables.words, *doubtful = sure + words;

    for_each(o.n, o.stream, [=] __device__(int64_t i) {
        const int channel = static_cast<int>(i % s.channels);
        if (channel >= s.active)
            return;
        const double x = item_at<T>(o.in, o.pitch ? i / o.row_length * o.pitch + i % o.row_length : i);
        const int first = bin_of(o, x - doubt), last = doubt > 0 ? bin_of(o, x + doubt) : first;
        uint32_t *table = (first == last ? sure : doubtful) + i % copies * o.out_count + channel * s.bins;
        for (int bin = max(first, 0); bin <= min(last, s.bins - 1); bin++)
            atomicAdd(&table[bin], 1u);
    });
    return least_wrong_place(o, o.out_count, [=] __device__(int64_t bin) -> int64_t {
        uint64_t least = 0, spare = 0;
        for (int64_t word = bin; word < words; word += o.out_count) {
            least += sure[word];
            spare += doubtful[word];
        }
        const auto got = static_cast<uint64_t>(item_at<Counter>(o.out, bin));
        return got >= least && got <= least + spare ? -1 : bin;
    });
}

template <class T, class Counter> static cudaError_t cub_even(void *scratch, size_t &bytes, const Operands &o)
{
    using Level = decltype(T{} + T{}); // int for narrow samples, whose last edge does not fit their type
    using Atomic = cuda::std::conditional_t<sizeof(Counter) == 8, unsigned long long, Counter>;
    return cub::DeviceHistogram::HistogramEven(scratch, bytes, static_cast<T *>(o.in), static_cast<Atomic *>(o.out),
                                               o.setting.bins + 1, static_cast<Level>(o.setting.low),
                                               static_cast<Level>(o.setting.high), o.n, o.stream);
}

template <class T, class Counter = int32_t> static Workload even(const char *name, int bins, double low, double high)
{
    Workload workload = {name,          "histogram_even",     "",
                         ITEM_TYPE<T>,  ITEM_TYPE<Counter>,   Result::bins,
                         fill_input<T>, cub_even<T, Counter>, first_wrong_bin<T, Counter>,
                         Family::group};
    workload.largest_power = bins > 65536 ? SLOW_POWER : 28; // CUB has a table for each block
    workload.setting = {low, high, bins, 1, 1, 0};
    return workload;
}

template <class Counter = int32_t> static Workload normal(const char *name, int bins)
{
    return even<float, Counter>(name, bins, -4, 4);
}

static Workload below(const char *name, int bins, uint32_t limit)
{
    Workload workload = even<int32_t>(name, bins, 0, limit);
    workload.fill = [](const Operands &o, Shape shape, uint64_t seed) {
        fill_below(o, shape, seed, static_cast<uint32_t>(o.setting.high));
    };
    return workload;
}

template <class T> static Workload in_one_bin(Workload workload)
{
    workload.fill = [](const Operands &o, Shape, uint64_t seed) { fill_input<T>(o, Shape::equal, seed); };
    return workload;
}

// The edges go from -4 to 4 and crowd around 0, or rise by equal factors from 2^-20 to 4.
template <bool LOGARITHMIC> void fill_with_edges(const Operands &o, Shape shape, uint64_t seed)
{
    fill_input<float>(o, shape, seed);
    for_each(o.beside_count, o.stream, [=] __device__(int64_t i) {
        const float x = static_cast<float>(2 * i) / static_cast<float>(o.setting.bins) - 1;
        static_cast<float *>(o.beside)[i] = LOGARITHMIC ? exp2f(11 * x - 9) : 4 * x * fabsf(x);
    });
}

template <bool LOGARITHMIC = false> static Workload with_edges(const char *name, int bins)
{
    Workload workload = normal(name, bins);
    workload.primitive = "histogram";
    workload.beside = ITEM_TYPE<float>;
    workload.fill = fill_with_edges<LOGARITHMIC>;
    workload.cub = [](void *scratch, size_t &bytes, const Operands &o) {
        return cub::DeviceHistogram::HistogramRange(scratch, bytes, static_cast<float *>(o.in),
                                                    static_cast<int32_t *>(o.out), o.beside_count,
                                                    static_cast<float *>(o.beside), o.n, o.stream);
    };
    return workload;
}

template <int CHANNELS, int ACTIVE> static cudaError_t cub_image(void *scratch, size_t &bytes, const Operands &o)
{
    cuda::std::array<int32_t *, ACTIVE> counts;
    cuda::std::array<int, ACTIVE> edges, low, high;
    for (int channel = 0; channel < ACTIVE; channel++)
        counts[channel] = static_cast<int32_t *>(o.out) + channel * o.setting.bins;
    edges.fill(o.setting.bins + 1);
    low.fill(static_cast<int>(o.setting.low));
    high.fill(static_cast<int>(o.setting.high));
    return cub::DeviceHistogram::MultiHistogramEven<CHANNELS, ACTIVE>(
        scratch, bytes, static_cast<uint8_t *>(o.in), counts, edges, low, high, o.row_length / CHANNELS,
        o.n / o.row_length, static_cast<size_t>(o.pitch), o.stream);
}

template <int CHANNELS, int ACTIVE> static Workload image(const char *name)
{
    Workload workload = even<uint8_t>(name, 256, 0, 256);
    if (CHANNELS > 1)
        workload.flags = "channels=" + std::to_string(CHANNELS) + " active=" + std::to_string(ACTIVE);
    workload.setting.channels = CHANNELS;
    workload.setting.active = ACTIVE;
    workload.parts = Parts::image;
    workload.part_length = [](uint64_t, int n) { return int64_t{CHANNELS} * std::clamp(n / CHANNELS, 1, IMAGE_WIDTH); };
    workload.cub = cub_image<CHANNELS, ACTIVE>;
    return workload;
}

std::vector<Workload> histogram_workloads()
{
    constexpr int MILLION = 1000000;
    return {
        even<uint8_t>("histogram u8 256", 256, 0, 256),
        normal("histogram f32 normal 256", 256),
        normal("histogram f32 normal 4096", 4096),
        normal("histogram f32 normal 65536", 65536),
        with_edges("histogram f32 256 edges", 256),
        normal("histogram f32 normal 7", 7),
        normal("histogram f32 normal 20000", 20000),
        normal("histogram f32 normal 200000", 200000),
        normal("histogram f32 normal 1e6", MILLION),
        normal<uint64_t>("histogram f32>u64 normal 256", 256),
        even<double>("histogram f64 normal 1000", 1000, -4, 4),
        with_edges("histogram f32 10 edges", 10),
        with_edges("histogram f32 4096 edges", 4096),
        with_edges<true>("histogram f32 256 log edges", 256),
        even<uint8_t>("histogram u8 10", 10, 0, 250),
        even<uint16_t>("histogram u16 256", 256, 0, 65536),
        even<uint16_t>("histogram u16 65536", 65536, 0, 65536),
        below("histogram i32 100 of 50000", 100, 50000),
        below("histogram i32 1000", 1000, 1000),
        below("histogram i32 1e6", MILLION, MILLION),
        in_one_bin<uint8_t>(even<uint8_t>("histogram u8 one bin of 256", 256, 0, 256)),
        in_one_bin<float>(normal("histogram f32 one bin of 256", 256)),
        in_one_bin<float>(normal("histogram f32 one bin of 65536", 65536)),
        in_one_bin<float>(normal("histogram f32 one bin of 1e6", MILLION)),
        image<1, 1>("histogram image grey"),
        image<3, 3>("histogram image rgb"),
        image<4, 3>("histogram image rgb of rgba"),
        image<4, 4>("histogram image rgba"),
    };
}
