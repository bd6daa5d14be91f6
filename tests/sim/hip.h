// What the simulator's libamdhip64.so exports: the part of HIP that primgen and its tests use.
#ifndef SIM_HIP_H
#define SIM_HIP_H

#include <stddef.h>

#define HIP_ERRORS(X)                                                                                                  \
    X(hipSuccess, 0)                                                                                                   \
    X(hipErrorInvalidValue, 1)                                                                                         \
    X(hipErrorOutOfMemory, 2)                                                                                          \
    X(hipErrorInvalidConfiguration, 9)                                                                                 \
    X(hipErrorInvalidDevice, 101)                                                                                      \
    X(hipErrorInvalidImage, 200)                                                                                       \
    X(hipErrorNoBinaryForGpu, 209)                                                                                     \
    X(hipErrorInvalidHandle, 400)                                                                                      \
    X(hipErrorIllegalState, 401)                                                                                       \
    X(hipErrorNotFound, 500)                                                                                           \
    X(hipErrorLaunchFailure, 719)                                                                                      \
    X(hipErrorNotSupported, 801)                                                                                       \
    X(hipErrorStreamCaptureUnsupported, 900)                                                                           \
    X(hipErrorStreamCaptureInvalidated, 901)                                                                           \
    X(hipErrorStreamCaptureImplicit, 906)                                                                              \
    X(hipErrorStreamCaptureWrongThread, 908)

#define ENUMERATE(name, value) name = (value),
enum { HIP_ERRORS(ENUMERATE) };
#undef ENUMERATE

enum {
    hipDeviceAttributeIntegrated = 16,
    hipDeviceAttributeMultiprocessorCount = 63,
    hipDeviceAttributeMemoryPoolsSupported = 88,
};
enum { hipStreamDefault, hipStreamNonBlocking };
enum { hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal, hipStreamCaptureModeRelaxed };
enum { hipStreamCaptureStatusNone, hipStreamCaptureStatusActive, hipStreamCaptureStatusInvalidated };

struct stream;
struct graph;
struct module;
struct function;

#pragma GCC visibility push(default)
int hipInit(unsigned flags);
int hipGetDeviceCount(int *count);
int hipGetDevice(int *device);
int hipSetDevice(int device);
int hipDeviceGetName(char *name, int size, int device);
int hipDeviceGetAttribute(int *value, int attribute, int device);
int hipGetDeviceProperties(void *properties, int device);
int hipGetDevicePropertiesR0600(void *properties, int device);
const char *hipGetErrorName(int error);

int hipStreamCreate(struct stream **stream);
int hipStreamCreateWithFlags(struct stream **stream, unsigned flags);
int hipStreamDestroy(struct stream *stream);
int hipStreamSynchronize(struct stream *stream);
int hipGetStreamDeviceId(struct stream *stream);
int hipStreamBeginCapture(struct stream *stream, int mode);
int hipStreamEndCapture(struct stream *stream, struct graph **graph);
int hipStreamIsCapturing(struct stream *stream, int *status);
int hipThreadExchangeStreamCaptureMode(int *mode);

int hipGraphInstantiate(struct graph **executable, struct graph *graph, void **error_node, char *log, size_t log_size);
int hipGraphLaunch(struct graph *executable, struct stream *stream);
int hipGraphExecDestroy(struct graph *executable);
int hipGraphDestroy(struct graph *graph);

int hipMalloc(void **memory, size_t size);
int hipFree(void *memory);
int hipMallocAsync(void **memory, size_t size, struct stream *stream);
int hipFreeAsync(void *memory, struct stream *stream);
int hipMemsetD8Async(void *to, unsigned char value, size_t size, struct stream *stream);
int hipMemcpyHtoDAsync(void *to, void *from, size_t size, struct stream *stream);
int hipMemcpyDtoHAsync(void *to, void *from, size_t size, struct stream *stream);

int hipModuleLoadData(struct module **module, const void *image);
int hipModuleUnload(struct module *module);
int hipModuleGetFunction(struct function **function, struct module *module, const char *name);
int hipModuleLaunchKernel(struct function *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                          struct stream *stream, void **arguments, void **extra);

// Not HIP's: totals for the functions or kernels whose names contain the text, in the modules that are loaded.
unsigned long simEntries(const char *text);
unsigned long simLaunches(const char *text);
#pragma GCC visibility pop

#endif
