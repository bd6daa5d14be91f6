#include "vendor.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "harness.h"

enum { NON_BLOCKING = 1, CAPTURE_GLOBAL = 0, CL_QUEUE_DEVICE = 0x1091, CL_OUT_OF_ORDER = 1 };

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a type.
#define OPENCL_FUNCTION(result, name, parameters) ((result(*) parameters)vendor_function(NULL, NULL, name))

static void *open_library(const char *variable, const char *const *names)
{
    const char *path = getenv(variable);
    void *library = path && *path ? dlopen(path, RTLD_NOW) : NULL;
    while (!library && *names)
        library = dlopen(*names++, RTLD_NOW);
    REQUIRE(library, "%s", dlerror());
    return library;
}

void *vendor_function(const char *cuda, const char *hip, const char *opencl)
{
    static void *library;
    const char *name = is_backend("cuda") ? cuda : is_backend("hip") ? hip : opencl;
    if (!library && is_backend("cuda"))
        library = open_library("PRIMGEN_CUDA", (const char *[]){"libcuda.so.1", NULL});
    else if (!library && is_backend("hip"))
        library = open_library("PRIMGEN_HIP", (const char *[]){"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6",
                                                               "libamdhip64.so.5", NULL});
    else if (!library)
        library = open_library("PRIMGEN_OPENCL", (const char *[]){"libOpenCL.so.1", NULL});
    CHECK(name);
    void *function = dlsym(library, name);
    REQUIRE(function, "the vendor's library has no %s", name);
    return function;
}

static void enter(void *handle)
{
    if (is_backend("cuda"))
        VENDOR("cuCtxPushCurrent_v2", NULL, (void *), handle);
}

static void leave(void)
{
    void *handle;
    if (is_backend("cuda"))
        VENDOR("cuCtxPopCurrent_v2", NULL, (void **), &handle);
}

static void *opencl_device(void)
{
    void *device = NULL;
    CHECK(OPENCL_FUNCTION(int, "clGetCommandQueueInfo", (void *, unsigned, size_t, void *, size_t *))(
              target.native.stream, CL_QUEUE_DEVICE, sizeof device, &device, NULL) == 0);
    return device;
}

static void *stream_on(void *handle, bool out_of_order)
{
    void *stream = NULL;
    enter(handle);
    if (is_backend("opencl"))
        stream = OPENCL_FUNCTION(void *, "clCreateCommandQueue", (void *, void *, uint64_t, int *))(
            handle, opencl_device(), out_of_order ? CL_OUT_OF_ORDER : 0, NULL);
    else
        VENDOR("cuStreamCreate", "hipStreamCreateWithFlags", (void **, unsigned), &stream, NON_BLOCKING);
    leave();
    CHECK(stream);
    return stream;
}

static int device_number(void)
{
    const char *id = target.native.device.id;
    while (*id && *id++ != ':') {
    }
    return (int)strtol(id, NULL, 10);
}

unsigned long simulator_count(const char *counter, const char *name)
{
    return ((unsigned long (*)(const char *))vendor_function(NULL, counter, NULL))(name);
}

void *new_stream(bool out_of_order)
{
    if (is_backend("hip"))
        VENDOR(NULL, "hipSetDevice", (int), device_number());
    return stream_on(target.native.context, out_of_order);
}

void free_stream(void *stream)
{
    int (*destroy)(void *) = vendor_function("cuStreamDestroy_v2", "hipStreamDestroy", "clReleaseCommandQueue");
    CHECK(destroy(stream) == 0);
}

int wait_for_stream(void *stream)
{
    int (*wait)(void *) = vendor_function("cuStreamSynchronize", "hipStreamSynchronize", "clFinish");
    enter(target.native.context);
    int status = wait(stream);
    leave();
    return status;
}

context new_context(int hip_device)
{
    context c = {0};
    if (is_backend("cuda")) {
        int device;
        VENDOR("cuDeviceGet", NULL, (int *, int), &device, device_number());
        VENDOR("cuCtxCreate_v2", NULL, (void **, unsigned, int), &c.handle, 0, device);
        leave();
    } else if (is_backend("hip")) {
        int devices;
        VENDOR(NULL, "hipGetDeviceCount", (int *), &devices);
        VENDOR(NULL, "hipSetDevice", (int), hip_device % devices);
    } else {
        void *device = opencl_device();
        c.handle = OPENCL_FUNCTION(void *, "clCreateContext", (void *, unsigned, void **, void *, void *, int *))(
            NULL, 1, &device, NULL, NULL, NULL);
        CHECK(c.handle);
    }
    c.stream = stream_on(c.handle, false);
    return c;
}

void free_context(context c)
{
    free_stream(c.stream);
    if (c.handle) {
        int (*destroy)(void *) = vendor_function("cuCtxDestroy_v2", NULL, "clReleaseContext");
        CHECK(destroy(c.handle) == 0);
    }
}

long current_context(void)
{
    void *handle = NULL;
    int device = 0;
    if (is_backend("cuda"))
        VENDOR("cuCtxGetCurrent", NULL, (void **), &handle);
    else if (is_backend("hip"))
        VENDOR(NULL, "hipGetDevice", (int *), &device);
    return (long)handle + device;
}

void begin_capture(void *stream)
{
    // The strictest mode: an allocation or a wait on any thread spoils the capture.
    enter(target.native.context);
    VENDOR("cuStreamBeginCapture_v2", "hipStreamBeginCapture", (void *, int), stream, CAPTURE_GLOBAL);
    leave();
}

void *end_capture(void *stream)
{
    void *graph, *executable;
    enter(target.native.context);
    VENDOR("cuStreamEndCapture", "hipStreamEndCapture", (void *, void **), stream, &graph);
    VENDOR("cuGraphInstantiate_v2", "hipGraphInstantiate", (void **, void *, void *, char *, size_t), &executable,
           graph, NULL, NULL, 0);
    VENDOR("cuGraphDestroy", "hipGraphDestroy", (void *), graph);
    leave();
    return executable;
}

void replay(void *graph, void *stream)
{
    enter(target.native.context);
    VENDOR("cuGraphLaunch", "hipGraphLaunch", (void *, void *), graph, stream);
    leave();
}

void free_graph(void *graph)
{
    enter(target.native.context);
    VENDOR("cuGraphExecDestroy", "hipGraphExecDestroy", (void *), graph);
    leave();
}
