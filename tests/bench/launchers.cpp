#include "launchers.h"

#include "argmax_f32.h"
#include "compare_u32.h"
#include "pairs_f32.h"
#include "pairs_u32.h"
#include "pairs_u64.h"
#include "reduce_f32.h"
#include "scan_f32.h"
#include "scan_u32.h"
#include "scan_u64.h"
#include "segments_f32.h"
#include "sort_f16.h"
#include "sort_f32.h"
#include "sort_f64.h"
#include "sort_u32.h"
#include "sort_u64.h"
#include "top_f32.h"
#include "transform_f32.h"

#include <map>

namespace
{

template <class In, class Out>
int call(int (*run)(void *, const In *, Out *, int64_t, void *), void *workspace, const Operands &o)
{
    return run(workspace, static_cast<const In *>(o.in), static_cast<Out *>(o.out), o.n, o.stream);
}

template <class T>
int call(int (*run)(void *, const T *, T *, int64_t *, int64_t, void *), void *workspace, const Operands &o)
{
    return run(workspace, static_cast<const T *>(o.in), static_cast<T *>(o.out), o.index, o.n, o.stream);
}

template <class K>
int call(int (*run)(void *, const K *, const int32_t *, K *, int32_t *, int64_t, void *), void *workspace,
         const Operands &o)
{
    return run(workspace, static_cast<const K *>(o.in), o.places, static_cast<K *>(o.out), o.out_places, o.n, o.stream);
}

// The number of offsets, or k.
int64_t second_size(const Operands &o)
{
    return o.offsets ? o.segments + 1 : o.out_count;
}

template <class K>
int call(int (*run)(void *, const K *, const int32_t *, const int32_t *, K *, int32_t *, int64_t, int64_t, void *),
         void *workspace, const Operands &o)
{
    return run(workspace, static_cast<const K *>(o.in), o.places, o.offsets, static_cast<K *>(o.out), o.out_places, o.n,
               second_size(o), o.stream);
}

template <class K>
int call(int (*run)(void *, const K *, K *, int32_t *, int64_t, int64_t, void *), void *workspace, const Operands &o)
{
    return run(workspace, static_cast<const K *>(o.in), static_cast<K *>(o.out), o.out_places, o.n, second_size(o),
               o.stream);
}

size_t workspace_size(size_t (*bytes)(int64_t), const Operands &o)
{
    return bytes(o.n);
}

size_t workspace_size(size_t (*bytes)(int64_t, int64_t), const Operands &o)
{
    return bytes(o.n, second_size(o));
}

void check_launcher(int status)
{
    if (status)
        throw Refusal{"the generated launcher gave status " + std::to_string(status)};
}

template <auto BYTES, auto INIT, auto RUN> Side prepare(Buffer &buffer, const Operands &o)
{
    void *workspace = buffer.reserve(workspace_size(BYTES, o));
    check_launcher(INIT(workspace, o.stream));
    return {"the launcher", [=] { check_launcher(call(RUN, workspace, o)); }};
}

} // namespace

#define LAUNCHER(name) prepare<name##_cuda_bytes, name##_cuda_init, name##_cuda>

std::optional<Side> launcher_side(const Workload &workload, const Operands &operands)
{
    static const std::map<std::string, Side (*)(Buffer &, const Operands &)> launchers = {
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
    };
    static Buffer workspace;
    auto found = launchers.find(workload.name);
    if (found == launchers.end())
        return std::nullopt;
    return found->second(workspace, operands);
}
