// What program.c needs of a back end. A failure ends the process.
#ifndef DEVICE_H
#define DEVICE_H

#include <stddef.h>

// Prints a line for each device.
void list_devices(void);
void open_device(int index);
void *allocate(size_t bytes);
// Both wait for earlier launches, and for the copy.
void upload(void *to, const void *host, size_t bytes);
void download(void *host, void *from, size_t bytes);

// Ends the process unless a status is 0.
#define MUST(call) must((int)(call), #call)
void must(int status, const char *call);

// OPEN declares a launcher's variables, with a workspace for these sizes. LAUNCH runs it and gives its status, and
// STATUS waits for what only the device sees.
#ifdef USE_OPENCL
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

extern cl_context context;
extern cl_device_id device;
extern cl_command_queue queue;

#define OPEN(name, ...)                                                                                                \
    name##_opencl_handle *name##_handle;                                                                               \
    MUST(name##_opencl_create(&name##_handle, context, device));                                                       \
    void *name##_workspace = allocate(name##_opencl_bytes(name##_handle, __VA_ARGS__));                                \
    MUST(name##_opencl_init(name##_workspace, queue))
#define LAUNCH(name, ...) name##_opencl(name##_handle, name##_workspace, __VA_ARGS__, queue)
#define STATUS(name, fault) name##_opencl_status(name##_workspace, fault, queue)
#define CLOSE(name) name##_opencl_destroy(name##_handle)
#else
extern void *stream;

#define OPEN(name, ...)                                                                                                \
    void *name##_workspace = allocate(name##_cuda_bytes(__VA_ARGS__));                                                 \
    MUST(name##_cuda_init(name##_workspace, stream))
#define LAUNCH(name, ...) name##_cuda(name##_workspace, __VA_ARGS__, stream)
#define STATUS(name, fault) name##_cuda_status(name##_workspace, fault, stream)
#define CLOSE(name) (void)0
#endif

// New memory holds this, so nothing can count on zeros.
enum { POISON = 0x7b };

#endif
