// HIP's devices, through the module API.
#include "runtime/driver.h"
#include "runtime/error.h"
#include "runtime/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
#define MEMBER(name, optional, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    HIP_FUNCTIONS(MEMBER)
} hip;

struct driver hip_driver = {.processors = HIP_PROCESSORS, .integrated = HIP_INTEGRATED, .pools = HIP_POOLS};

static int start(int *devices)
{
    static const struct library library = {
        "PRIMGEN_HIP", {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5"}, "ROCM_PATH", "/lib", "/opt/rocm"};
#define SHARED(name, cuda, own, parameters) {#own, &hip_driver.name, false},
#define OWN(name, optional, parameters) {#name, &hip.name, optional},
    static const struct symbol symbols[] = {{"hipGetErrorName", &hip_driver.error_name, false},
                                            DRIVER_FUNCTIONS(SHARED) HIP_FUNCTIONS(OWN)};
    // The library brings an LLVM that can clash with OpenCL's, so it stays out where it can have no device.
    if (!getenv(library.variable) && access("/dev/kfd", F_OK) && access("/dev/dxg", F_OK))
        return fail(PRIM_ERROR_MISSING, "there is no AMD GPU for libamdhip64 to use: /dev/kfd is missing");
    const int status = library_open(&library, symbols, COUNT_OF(symbols));
    if (!status && !hip.hipGetDevicePropertiesR0600 && !hip.hipGetDeviceProperties)
        return fail(PRIM_ERROR_MISSING, "libamdhip64 has no hipGetDeviceProperties");
    return status ? status : driver_start(&hip_driver, devices);
}

static int describe(struct link *link, int ordinal)
{
    _Alignas(8) char properties[HIP_PROPERTIES_BYTES] = {0};
    const bool recent = hip.hipGetDevicePropertiesR0600 != NULL;
    const int result = (recent ? hip.hipGetDevicePropertiesR0600 : hip.hipGetDeviceProperties)(properties, ordinal);
    snprintf(link->device.arch, sizeof link->device.arch, "%.63s",
             properties + (recent ? HIP_ARCH_OFFSET_R0600 : HIP_ARCH_OFFSET));
    link->identity = (uint64_t)ordinal;
    return result ? driver_check(&hip_driver, result, "query the device") : driver_describe(link, ordinal);
}

static int attach(struct link *link, void *stream)
{
    const int ordinal = hip.hipGetStreamDeviceId(stream);
    link->stream = stream;
    return ordinal < 0 ? fail(PRIM_ERROR_ARGUMENT, "this is not a HIP stream") : describe(link, ordinal);
}

static int enter(const struct link *link, intptr_t *before)
{
    int current = 0;
    int result = hip.hipGetDevice(&current);
    result = result || current == link->ordinal ? result : hip.hipSetDevice(link->ordinal);
    *before = current;
    return driver_check(&hip_driver, result, "use the queue's device");
}

static void leave(const struct link *link, intptr_t before)
{
    if (before != link->ordinal)
        hip.hipSetDevice((int)before);
}

const struct backend hip_backend = {
    .name = "hip",
    .compiler = &hiprtc_compiler,
    .start = start,
    .describe = describe,
    .open = driver_open_stream,
    .attach = attach,
    .detach = driver_close_stream,
    .enter = enter,
    .leave = leave,
    DRIVER_OPERATIONS,
};
