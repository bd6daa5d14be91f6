#include "trace.h"

#include "report.h"

#if __has_include(<cupti_activity.h>)
#include <algorithm>
#include <cupti_activity.h>
#include <cxxabi.h>
#include <dlfcn.h>
#include <mutex>

namespace
{

struct Span {
    uint64_t start, end;
    std::string what;
};

std::mutex lock; // CUPTI delivers records on a thread of its own
std::vector<Span> spans;

// The library is opened on demand, so that the program starts without it.
template <class Function> Function *find(const char *name)
{
    static void *library = [] {
        const std::string toolkit = toolkit_folder(), file = "libcupti.so." + std::to_string(CUDART_VERSION / 1000);
        for (const std::string &path : {toolkit + "/lib64/" + file, toolkit + "/extras/CUPTI/lib64/" + file, file}) {
            if (void *opened = dlopen(path.c_str(), RTLD_NOW))
                return opened;
        }
        throw Refusal{dlerror()};
    }();
    void *symbol = dlsym(library, name);
    if (!symbol)
        throw Refusal{dlerror()};
    return reinterpret_cast<Function *>(symbol);
}
#define CUPTI(name) find<decltype(name)>(#name)

void check_cupti(CUptiResult status)
{
    if (status != CUPTI_SUCCESS)
        throw Refusal{"CUPTI gave status " + std::to_string(status)};
}

// Without namespaces, template arguments and parameters.
std::string plain_name(const char *symbol)
{
    char *demangled = abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr);
    std::string name = demangled ? demangled : symbol;
    free(demangled);
    name = name.substr(0, name.find_first_of("<("));
    return name.substr(name.find_last_of(": ") + 1);
}

void give_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *size = size_t{1} << 20;
    *buffer = static_cast<uint8_t *>(malloc(*size));
    *most_records = 0;
}

// Later versions of these records start with the same fields.
void take_buffer(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t used)
{
    std::lock_guard<std::mutex> guard(lock);
    for (CUpti_Activity *record = nullptr; CUPTI(cuptiActivityGetNextRecord)(buffer, used, &record) == CUPTI_SUCCESS;) {
        if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
            const auto *kernel = reinterpret_cast<CUpti_ActivityKernel9 *>(record);
            char shape[128];
            snprintf(shape, sizeof shape, ": %d x %d threads, %d registers, %d bytes shared, %u local", kernel->gridX,
                     kernel->blockX, kernel->registersPerThread,
                     kernel->staticSharedMemory + kernel->dynamicSharedMemory, kernel->localMemoryPerThread);
            spans.push_back({kernel->start, kernel->end, plain_name(kernel->name) + shape});
        } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
            const auto *set = reinterpret_cast<CUpti_ActivityMemset4 *>(record);
            spans.push_back({set->start, set->end, "memset of " + std::to_string(set->bytes) + " bytes"});
        }
    }
    free(buffer);
}

std::vector<Span> record_call(const Rig &rig, const Side &side)
{
    constexpr CUpti_ActivityKind KINDS[] = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMSET};
    static CUptiResult registered = CUPTI(cuptiActivityRegisterCallbacks)(give_buffer, take_buffer);
    check_cupti(registered);
    for (CUpti_ActivityKind kind : KINDS)
        check_cupti(CUPTI(cuptiActivityEnable)(kind));
    // The first call pays for setting the recording up.
    for (int call = 0; call < 2; call++) {
        spans.clear();
        rig.time_batch(side, 1);
        check_cuda(cudaDeviceSynchronize());
        check_cupti(CUPTI(cuptiActivityFlushAll)(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    }
    for (CUpti_ActivityKind kind : KINDS)
        check_cupti(CUPTI(cuptiActivityDisable)(kind));
    std::lock_guard<std::mutex> guard(lock);
    return spans;
}

} // namespace

std::string trace_kernels(const Rig &rig, const Side &side)
{
    std::vector<Span> call = record_call(rig, side);
    std::sort(call.begin(), call.end(), [](const Span &a, const Span &b) { return a.start < b.start; });
    std::string lines;
    for (const Span &span : call) {
        char times[64];
        snprintf(times, sizeof times, "    %9.1f us, from %9.1f  ", static_cast<double>(span.end - span.start) / 1e3,
                 static_cast<double>(span.start - call[0].start) / 1e3);
        lines += times + span.what + "\n";
    }
    return lines;
}
#else
std::string trace_kernels(const Rig &, const Side &)
{
    throw Refusal{"this program was built with a toolkit that has no CUPTI"};
}
#endif
