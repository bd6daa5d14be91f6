// The sort, merge and top-k workloads.
#include "cub_sorts.h"
#include "data.h"
#include "ordering.cuh"

#include <algorithm>

template <class K> static CubArguments<K> arguments(void *scratch, size_t &bytes, const Operands &o)
{
    return {scratch, bytes, static_cast<K *>(o.in), static_cast<K *>(o.out), o.places, o.out_places, o.n, o.stream};
}

template <class K, Result RESULT, class Order = ByValue<K>>
static Workload ordering(const char *name, const std::string &flags, const char *primitive, CubCall cub)
{
    Workload workload = {name, primitive, flags, ITEM_TYPE<K>, ITEM_TYPE<K>, RESULT, fill_input<K>, cub, nullptr};
    workload.family = Family::sort;
    if constexpr (RESULT == Result::items)
        workload.first_wrong = first_wrong_key<K, Order>;
    else if constexpr (RESULT != Result::top)
        workload.first_wrong = first_wrong_place<K, Order, RESULT == Result::pairs>;
    return workload;
}

constexpr Result KEYS = Result::items, PAIRS = Result::pairs, INDICES = Result::indices;

static const char *sort_name(Result result)
{
    return result == KEYS ? "sort" : result == PAIRS ? "sort_pairs" : "argsort";
}

// For an argsort, CUB is given its indices ready-made.
template <class K, Result RESULT, bool DESCENDING = false> static Workload radix(const char *name)
{
    auto cub = [](void *scratch, size_t &bytes, const Operands &o) {
        return cub_radix_sort<K, RESULT != KEYS, DESCENDING>(arguments<K>(scratch, bytes, o));
    };
    return ordering<K, RESULT, ByValue<K, DESCENDING>>(name, DESCENDING ? "descending" : "", sort_name(RESULT), cub);
}

template <class K, Result RESULT, int FIRST, int END> static Workload bit_range(const char *name)
{
    auto cub = [](void *scratch, size_t &bytes, const Operands &o) {
        return cub_radix_sort<K, RESULT != KEYS, false>(arguments<K>(scratch, bytes, o), FIRST, END);
    };
    std::string flags = "bits=" + std::to_string(FIRST) + ":" + std::to_string(END);
    return ordering<K, RESULT, ByBits<K, FIRST, END>>(name, flags, sort_name(RESULT), cub);
}

template <uint32_t LIMIT> static Workload small_keys(const char *name)
{
    Workload workload = radix<uint32_t, PAIRS>(name);
    workload.fill = [](const Operands &o, Shape shape, uint64_t seed) { fill_below(o, shape, seed, LIMIT); };
    return workload;
}

// CUB is told the count on the host.
static Workload counted(Workload workload, int capacity_over_count)
{
    workload.capacity_over_count = capacity_over_count;
    return workload;
}

template <class K, Result RESULT> static Workload comparison(const char *name)
{
    auto cub = [](void *scratch, size_t &bytes, const Operands &o) {
        return cub_comparison_sort<K, RESULT == PAIRS>(arguments<K>(scratch, bytes, o));
    };
    return ordering<K, RESULT>(name, "less=a < b", sort_name(RESULT), cub);
}

template <class K> static void fill_sorted_halves(const Operands &o, Shape shape, uint64_t seed)
{
    Operands unsorted = o;
    unsorted.in = o.out;
    fill_input<K>(unsorted, shape, seed);
    for (Span half : {Span{0, o.n / 2}, Span{o.n / 2, o.n}}) {
        size_t bytes = 0;
        CubArguments<K> a = arguments<K>(nullptr, bytes, o);
        a.keys = static_cast<K *>(o.out) + half.first;
        a.out_keys = static_cast<K *>(o.in) + half.first;
        a.n = static_cast<int>(half.end - half.first);
        check_cuda(cub_radix_sort<K, false, false>(a));
        check_cuda(cudaMalloc(&a.scratch, bytes));
        check_cuda(cub_radix_sort<K, false, false>(a));
        check_cuda(cudaStreamSynchronize(o.stream));
        check_cuda(cudaFree(a.scratch));
    }
}

template <class K, Result RESULT> static Workload merge(const char *name)
{
    auto cub = [](void *scratch, size_t &bytes, const Operands &o) {
        return cub_merge<K, RESULT == PAIRS>(arguments<K>(scratch, bytes, o), o.n / 2);
    };
    Workload workload = ordering<K, RESULT>(name, "", RESULT == PAIRS ? "merge_pairs" : "merge", cub);
    workload.fill = fill_sorted_halves<K>;
    workload.parts = Parts::halves;
    return workload;
}

template <class K, Result RESULT>
static Workload segmented(const char *name, Parts parts, int64_t (*length)(uint64_t, int), int largest_power = 28)
{
    auto cub = [](void *scratch, size_t &bytes, const Operands &o) {
        return cub_segmented_sort<K, RESULT == PAIRS>(arguments<K>(scratch, bytes, o), o.offsets, o.segments);
    };
    Workload workload = ordering<K, RESULT>(name, "", RESULT == PAIRS ? "segmented_sort_pairs" : "segmented_sort", cub);
    workload.parts = parts;
    workload.part_length = length;
    workload.largest_power = largest_power;
    return workload;
}

static cudaError_t cub_unsorted_top(void *scratch, size_t &bytes, const Operands &o)
{
    return cub_top_k(arguments<float>(scratch, bytes, o), o.out_count);
}

// CUB selects into the start of its scratch, and sorts from there.
static cudaError_t cub_sorted_top(void *scratch, size_t &bytes, const Operands &o)
{
    const size_t list_bytes = (o.out_count * sizeof(float) + 255) / 256 * 256;
    size_t select_bytes = bytes - 2 * list_bytes, sort_bytes = select_bytes;
    CubArguments<float> select = arguments<float>(nullptr, select_bytes, o);
    CubArguments<float> sort = arguments<float>(nullptr, sort_bytes, o);
    sort.n = o.out_count;
    if (auto *lists = static_cast<char *>(scratch)) {
        sort.keys = select.out_keys = reinterpret_cast<float *>(lists);
        sort.values = select.out_values = reinterpret_cast<int32_t *>(lists + list_bytes);
        sort.scratch = select.scratch = lists + 2 * list_bytes;
    }
    if (cudaError_t status = cub_top_k(select, o.out_count))
        return status;
    cudaError_t status = cub_radix_sort<float, true, true>(sort);
    bytes = 2 * list_bytes + std::max(select_bytes, sort_bytes);
    return status;
}

template <int K> static int fixed_k(int)
{
    return K;
}

static int one_percent(int n)
{
    return n / 100 + 1;
}

template <bool SORTED> static Workload top(const char *name, int (*k)(int))
{
    Workload workload = ordering<float, Result::top>(name, SORTED ? "" : "unsorted", "top_k",
                                                     SORTED ? cub_sorted_top : cub_unsorted_top);
    workload.first_wrong = first_wrong_top<float, SORTED>;
    workload.k = k;
    return workload;
}

std::vector<Workload> sort_workloads()
{
    std::vector<Workload> workloads = {
        radix<uint32_t, KEYS>("sort u32"),
        radix<float, KEYS>("sort f32 normal"),
        radix<float, PAIRS>("sort f32+i32 normal"),
        small_keys<50000>("sort u32+i32 below 50000"),
        radix<uint64_t, KEYS>("sort u64"),
        radix<double, KEYS>("sort f64 normal"),
        radix<uint64_t, PAIRS>("sort u64+i32"),
        radix<__half, KEYS>("sort f16 normal"),
        radix<uint8_t, KEYS>("sort u8"),
        radix<uint32_t, PAIRS>("sort u32+i32"),
        radix<int32_t, KEYS, true>("sort i32 descending"),
        radix<float, PAIRS, true>("sort f32+i32 descending"),
        bit_range<uint32_t, PAIRS, 4, 20>("sort u32+i32 bits 4:20"),
        bit_range<uint64_t, KEYS, 0, 40>("sort u64 bits 0:40"),
        radix<float, INDICES>("argsort f32"),
        radix<uint64_t, INDICES>("argsort u64"),
        counted(radix<uint32_t, KEYS>("counted sort u32"), 1),
        counted(radix<uint32_t, KEYS>("counted sort u32 a tenth"), 10),
        counted(radix<float, PAIRS>("counted sort f32+i32"), 1),
        counted(radix<float, PAIRS>("counted sort f32+i32 a tenth"), 10),
        comparison<uint32_t, KEYS>("comparison sort u32"),
        comparison<float, PAIRS>("comparison sort f32+i32"),
        merge<uint32_t, KEYS>("merge u32"),
        merge<uint64_t, KEYS>("merge u64"),
        merge<float, PAIRS>("merge f32+i32"),
        segmented<float, PAIRS>("seg sort f32+i32 mean 16", Parts::segments, uniform_length<16>),
        segmented<float, PAIRS>("seg sort f32+i32 mean 1000", Parts::segments, uniform_length<1000>),
        segmented<float, PAIRS>("seg sort f32+i32 pareto", Parts::segments, pareto_length, SLOW_POWER),
        segmented<float, PAIRS>("seg sort f32+i32 one huge", Parts::segments, fixed_length<INT_MAX>, SLOW_POWER),
        segmented<uint32_t, KEYS>("seg sort u32 mean 100", Parts::segments, uniform_length<100>),
        segmented<uint32_t, KEYS>("row sort u32 of 256", Parts::rows, fixed_length<256>),
        segmented<float, PAIRS>("row sort f32+i32 of 50000", Parts::rows, fixed_length<50000>),
    };
    if (cub_version() >= FIRST_CUB_WITH_TOP_K) {
        workloads.push_back(top<false>("top 100 f32+i32 unsorted", fixed_k<100>));
        workloads.push_back(top<true>("top 100 f32+i32 sorted", fixed_k<100>));
        workloads.push_back(top<false>("top 192 f32+i32 unsorted", fixed_k<192>));
        workloads.push_back(top<true>("top 10000 f32+i32 sorted", fixed_k<10000>));
        workloads.push_back(top<false>("top 1% f32+i32 unsorted", one_percent));
    }
    return workloads;
}
