#include "launchers.h"

#include "argmax_f32.h"
#include "reduce_f32.h"
#include "scan_f32.h"
#include "scan_u32.h"
#include "scan_u64.h"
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

void check_launcher(int status)
{
    if (status)
        throw Refusal{"the generated launcher gave status " + std::to_string(status)};
}

template <auto BYTES, auto INIT, auto RUN> Side prepare(Buffer &buffer, const Operands &o)
{
    void *workspace = buffer.reserve(BYTES(o.n));
    check_launcher(INIT(workspace, o.stream));
    return {"the launcher", [=] { check_launcher(call(RUN, workspace, o)); }};
}

} // namespace

#define LAUNCHER(name) prepare<name##_cuda_bytes, name##_cuda_init, name##_cuda>

std::optional<Side> launcher_side(const Workload &workload, const Operands &operands)
{
    static const std::map<std::string, Side (*)(Buffer &, const Operands &)> launchers = {
        {"transform f32", LAUNCHER(transform_f32)}, {"reduce sum f32", LAUNCHER(reduce_f32)},
        {"argmax f32", LAUNCHER(argmax_f32)},       {"scan sum f32", LAUNCHER(scan_f32)},
        {"scan sum u32", LAUNCHER(scan_u32)},       {"scan sum u64", LAUNCHER(scan_u64)},
    };
    static Buffer workspace;
    auto found = launchers.find(workload.name);
    if (found == launchers.end())
        return std::nullopt;
    return found->second(workspace, operands);
}
