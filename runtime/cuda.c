// CUDA's devices and contexts, through the driver API.
#include "runtime/driver.h"
#include "runtime/error.h"
#include "runtime/library.h"

#include <stdio.h>

static struct {
#define MEMBER(name, optional, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    CUDA_FUNCTIONS(MEMBER)
    _Atomic int version;
} cuda;

static const char *error_name(int result)
{
    const char *name = NULL;
    return cuda.cuGetErrorName(result, &name) ? "an unknown error" : name;
}

struct driver cuda_driver = {
    .error_name = error_name, .processors = CUDA_PROCESSORS, .integrated = CUDA_INTEGRATED, .pools = CUDA_POOLS};

static int check(int result, const char *action)
{
    return driver_check(&cuda_driver, result, action);
}

int cuda_major_version(void)
{
    return cuda.version / 1000;
}

static int launch_early(void *function, unsigned blocks, unsigned threads, unsigned shared, void *stream,
                        void **arguments)
{
    struct launch_attribute early = {CUDA_EARLY_LAUNCH, {1}};
    const struct launch_configuration configuration = {{blocks, 1, 1}, {threads, 1, 1}, shared, stream, &early, 1};
    return cuda.cuLaunchKernelEx(&configuration, function, arguments, NULL);
}

static int allow_shared(void *function, int bytes)
{
    return cuda.cuFuncSetAttribute(function, CUDA_MOST_DYNAMIC_SHARED, bytes);
}

static int start(int *devices)
{
    static const struct library library = {.variable = "PRIMGEN_CUDA", .names = {"libcuda.so.1"}};
#define SHARED(name, own, hip, parameters) {#own, &cuda_driver.name, false},
#define OWN(name, optional, parameters) {#name, &cuda.name, optional},
    static const struct symbol symbols[] = {DRIVER_FUNCTIONS(SHARED) CUDA_FUNCTIONS(OWN)};
    const int status = library_open(&library, symbols, COUNT_OF(symbols));
    int version = 0;
    if (status)
        return status;
    cuda.cuDriverGetVersion(&version);
    cuda.version = version;
    cuda_driver.allow_shared = allow_shared;
    // Older drivers cannot capture such a launch in a graph.
    cuda_driver.launch_early = version >= 12030 && cuda.cuLaunchKernelEx ? launch_early : NULL;
    return driver_start(&cuda_driver, devices);
}

static int describe(struct link *link, int ordinal)
{
    int major = 0, minor = 0;
    int result = cuda_driver.attribute(&major, CUDA_MAJOR, ordinal);
    result = result ? result : cuda_driver.attribute(&minor, CUDA_MINOR, ordinal);
    link->frees_any = true;
    snprintf(link->device.arch, sizeof link->device.arch, "sm_%d%d", major, minor);
    return result ? check(result, "query the device") : driver_describe(link, ordinal);
}

static int enter(const struct link *link, intptr_t *pushed)
{
    void *current = NULL;
    int result = cuda.cuCtxGetCurrent(&current);
    *pushed = current != link->context;
    result = result || !*pushed ? result : cuda.cuCtxPushCurrent_v2(link->context);
    return check(result, "use the queue's context");
}

static void leave(const struct link *link, intptr_t pushed)
{
    void *popped = link->context;
    if (pushed)
        cuda.cuCtxPopCurrent_v2(&popped);
}

// A new context can have the address of one that was destroyed, but not its id.
static void identify(struct link *link)
{
    unsigned long long id = 0;
    link->identity = cuda.cuCtxGetId && !cuda.cuCtxGetId(link->context, &id) ? id : (uintptr_t)link->context;
}

static int retain_primary(struct link *link)
{
    const int status = check(cuda.cuDevicePrimaryCtxRetain(&link->context, link->ordinal), "create a context");
    link->owns_context = !status;
    return status;
}

static int open_link(struct link *link)
{
    const int status = retain_primary(link);
    if (status)
        return status;
    identify(link);
    return driver_open_stream(link);
}

// The default streams belong to the current context. Without one, that is the runtime API's: device 0's primary.
static int attach(struct link *link, void *stream)
{
    const bool special = (uintptr_t)stream <= CUDA_LAST_SPECIAL_STREAM;
    int status = check(special ? cuda.cuCtxGetCurrent(&link->context) : cuda.cuStreamGetCtx(stream, &link->context),
                       "find the stream's context");
    if (!status && !link->context)
        status = retain_primary(link);
    intptr_t pushed = 0;
    status = status ? status : enter(link, &pushed);
    if (status)
        return status;
    int ordinal = 0;
    status = check(cuda.cuCtxGetDevice(&ordinal), "find the stream's device");
    leave(link, pushed);
    identify(link);
    link->stream = stream;
    return status ? status : describe(link, ordinal);
}

static void detach(struct link *link)
{
    driver_close_stream(link);
    if (link->owns_context)
        cuda.cuDevicePrimaryCtxRelease_v2(link->ordinal);
}

const struct backend cuda_backend = {
    .name = "cuda",
    .compiler = &nvrtc_compiler,
    .start = start,
    .describe = describe,
    .open = open_link,
    .attach = attach,
    .detach = detach,
    .enter = enter,
    .leave = leave,
    DRIVER_OPERATIONS,
};
