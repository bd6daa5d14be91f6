// What an application would do with its vendor's library, which is opened at run time as primgen opens it.
#ifndef VENDOR_H
#define VENDOR_H

#include <stdbool.h>

// A function of the target's library, by its name on each back end: NULL where it is not called.
void *vendor_function(const char *cuda, const char *hip, const char *opencl);
// Calls one that returns a status. Each argument must have the type that the function declares.
#define VENDOR(cuda, hip, parameters, ...)                                                                             \
    CHECK(((int(*) parameters)vendor_function(cuda, hip, NULL))(__VA_ARGS__) == 0)

// What the simulator's simLaunches or simEntries has counted for the names that contain a text.
unsigned long simulator_count(const char *counter, const char *name);

// On the context of the harness's queue. Only OpenCL's queues can be out of order.
void *new_stream(bool out_of_order);
void free_stream(void *stream);
// Gives the vendor's status.
int wait_for_stream(void *stream);

// A stream on a context of its own; on HIP, which has no contexts, on the device with this number.
typedef struct context {
    void *handle, *stream;
} context;
context new_context(int hip_device);
void free_context(context c);
// The thread's CUDA context, or its HIP device's number.
long current_context(void);

void begin_capture(void *stream);
// Gives an executable graph.
void *end_capture(void *stream);
void replay(void *graph, void *stream);
void free_graph(void *graph);

#endif
