// The seam between the runtime and a vendor's library.
#ifndef RUNTIME_BACKEND_H
#define RUNTIME_BACKEND_H

#include "runtime/plan.h"
#include "runtime/primgen.h"

// A value of host logic: a number alone, a buffer and an offset into it, or a constant on the host and its size.
struct word {
    void *memory;
    int64_t number;
};

// A stream and the device that it runs on.
struct link {
    const struct backend *backend;
    prim_device device;
    void *stream, *context, *device_handle;
    int ordinal;
    uint64_t identity; // links with the same one can share modules
    bool owns_stream, owns_context;
    bool has_pools;    // it can allocate in stream order
    bool frees_any;    // it can free in stream order what was not allocated so
    bool out_of_order; // its commands need barriers between them
};

// Where an array lies, for telling whether two overlap.
struct place {
    void *space;
    uint64_t start, room;
};

struct compiler {
    // Adds to a cache key what tells this compiler from another, without loading it.
    int (*identify)(const struct link *link, struct record *key);
    int (*compile)(const struct link *link, const char *source, struct record *binary, struct record *log);
    // Absent where a kernel can only be compiled on its device.
    void (*usage)(const struct record *binary, const char *log, int *registers, int *spilled);
    bool concurrent; // several threads can compile at once, with no context
};

struct backend {
    const char *name;
    const struct compiler *compiler;

    // Loads the vendor's library. It is called once, before any of the others.
    int (*start)(int *devices);
    // Fills in the link's device.
    int (*describe)(struct link *link, int ordinal);
    // Gives a described link a context and a stream of its own.
    int (*open)(struct link *link);
    int (*attach)(struct link *link, void *stream);
    void (*detach)(struct link *link);

    // All below are called between these two, which leave the caller's context as it was.
    int (*enter)(const struct link *link, intptr_t *before);
    void (*leave)(const struct link *link, intptr_t before);
    int (*capturing)(const struct link *link, bool *capturing);
    int (*finish)(const struct link *link);

    // Memory that is ready at once, with its first `zeroed` bytes zero, or that is `ordered` with the stream.
    int (*allocate)(const struct link *link, size_t bytes, size_t zeroed, bool ordered, void **memory);
    void (*release)(const struct link *link, void *memory, bool ordered);
    int (*locate)(struct word buffer, struct place *place);
    int (*clear)(const struct link *link, struct word buffer, size_t bytes);
    int (*copy)(const struct link *link, struct word buffer, void *host, size_t bytes, bool upward);

    int (*load)(const struct link *link, const struct record *binary, void **module);
    void (*unload)(const struct link *link, void *module);
    // A function belongs to one queue.
    int (*function)(const struct link *link, void *module, const struct kernel *kernel, void **function);
    void (*drop_function)(void *function);
    int (*launch)(const struct link *link, const struct kernel *kernel, void *function, int64_t blocks,
                  const struct word *arguments);
};

extern const struct backend cuda_backend, hip_backend, opencl_backend;
extern const struct compiler nvrtc_compiler, hiprtc_compiler;

// Refuses a kernel with the first few lines of the compiler's errors.
int fail_to_compile(const char *compiler, const char *log);

#endif
