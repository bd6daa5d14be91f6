#include "launchers.h"

#include "argmax_f32.h"
#include "compare_u32.h"
#include "edges_f32.h"
#include "even_f32.h"
#include "even_u8.h"
#include "lengths_u32.h"
#include "pairs_f32.h"
#include "pairs_u32.h"
#include "pairs_u64.h"
#include "partition_f32.h"
#include "reduce_f32.h"
#include "scan_f32.h"
#include "scan_u32.h"
#include "scan_u64.h"
#include "segment_sums_f32.h"
#include "segments_f32.h"
#include "select_f32.h"
#include "sort_f16.h"
#include "sort_f32.h"
#include "sort_f64.h"
#include "sort_u32.h"
#include "sort_u64.h"
#include "top_f32.h"
#include "totals_u32.h"
#include "transform_f32.h"
#include "unique_u32.h"

#include <map>
#include <tuple>

namespace
{

// Hands out a launcher's arguments by their types: the workspace, the call's arrays and constants, the sizes, and the
// stream.
class Arguments
{
  public:
    Arguments(void *workspace, const Call &call, const Operands &o)
        : addresses{workspace}, sizes{o.n}, out_count(o.out_count)
    {
        for (const std::vector<prim_array> *arrays : {&call.in, &call.out}) {
            for (const prim_array &array : *arrays)
                addresses.push_back(array.memory);
        }
        addresses.push_back(o.stream);
        if (o.offsets)
            sizes.push_back(o.segments + 1);
        if (o.beside && o.setting.bins)
            sizes.push_back(o.beside_count);
    }

    template <class Result, class... Parameters> std::tuple<Parameters...> take_for(Result (*)(Parameters...))
    {
        return {take<Parameters>()...};
    }

  private:
    template <class T> T take()
    {
        if constexpr (std::is_pointer_v<T>)
            return static_cast<T>(addresses.at(next_address++));
        else if constexpr (std::is_same_v<T, double>)
            return *take<const double *>();
        else
            return next_size < sizes.size() ? sizes[next_size++] : out_count;
    }

    std::vector<void *> addresses;
    std::vector<int64_t> sizes; // of the inputs; any further ones are the outputs'
    int64_t out_count;
    size_t next_address = 0, next_size = 0;
};

void check_launcher(int status)
{
    if (status)
        throw Refusal{"the generated launcher gave status " + std::to_string(status)};
}

template <auto BYTES, auto INIT, auto RUN> Side prepare(Buffer &buffer, const Call &call, const Operands &o)
{
    void *workspace = buffer.reserve(std::apply(BYTES, Arguments(nullptr, call, o).take_for(BYTES)));
    check_launcher(INIT(workspace, o.stream));
    auto arguments = Arguments(workspace, call, o).take_for(RUN);
    return {"the launcher", [=] { check_launcher(std::apply(RUN, arguments)); }};
}

} // namespace

#define LAUNCHER(name) prepare<name##_cuda_bytes, name##_cuda_init, name##_cuda>

std::optional<Side> launcher_side(const Cell &cell, const Operands &operands)
{
    static const std::map<std::string, Side (*)(Buffer &, const Call &, const Operands &)> launchers = {
        {"transform f32", LAUNCHER(transform_f32)},
        {"reduce sum f32", LAUNCHER(reduce_f32)},
        {"argmax f32", LAUNCHER(argmax_f32)},
        {"scan sum f32", LAUNCHER(scan_f32)},
        {"scan sum u32", LAUNCHER(scan_u32)},
        {"scan sum u64", LAUNCHER(scan_u64)},
        {"sort u32", LAUNCHER(sort_u32)},
        {"sort f32 normal", LAUNCHER(sort_f32)},
        {"sort f32+i32 normal", LAUNCHER(pairs_f32)},
        {"sort u32+i32 below 50000", LAUNCHER(pairs_u32)},
        {"sort u64", LAUNCHER(sort_u64)},
        {"sort f64 normal", LAUNCHER(sort_f64)},
        {"sort u64+i32", LAUNCHER(pairs_u64)},
        {"sort f16 normal", LAUNCHER(sort_f16)},
        {"comparison sort u32", LAUNCHER(compare_u32)},
        {"seg sort f32+i32 mean 16", LAUNCHER(segments_f32)},
        {"seg sort f32+i32 mean 1000", LAUNCHER(segments_f32)},
        {"seg sort f32+i32 pareto", LAUNCHER(segments_f32)},
        {"top 100 f32+i32 unsorted", LAUNCHER(top_f32)},
        {"select f32 half", LAUNCHER(select_f32)},
        {"partition f32 half", LAUNCHER(partition_f32)},
        {"unique u32 runs of 16", LAUNCHER(unique_u32)},
        {"run length u32 runs of 16", LAUNCHER(lengths_u32)},
        {"reduce by key u32,i32 runs of 16", LAUNCHER(totals_u32)},
        {"seg reduce f32 mean 16", LAUNCHER(segment_sums_f32)},
        {"seg reduce f32 mean 1000", LAUNCHER(segment_sums_f32)},
        {"seg reduce f32 pareto", LAUNCHER(segment_sums_f32)},
        {"histogram u8 256", LAUNCHER(even_u8)},
        {"histogram f32 normal 256", LAUNCHER(even_f32)},
        {"histogram f32 normal 4096", LAUNCHER(even_f32)},
        {"histogram f32 normal 65536", LAUNCHER(even_f32)},
        {"histogram f32 256 edges", LAUNCHER(edges_f32)},
    };
    static Buffer workspace;
    auto found = launchers.find(cell.workload->name);
    if (found == launchers.end())
        return std::nullopt;
    return found->second(workspace, Call(cell, operands), operands);
}
