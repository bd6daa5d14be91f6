// A request's plan and modules, shared by the queues of one context. Kernels are compiled as calls come to need them.
#ifndef RUNTIME_PROGRAM_H
#define RUNTIME_PROGRAM_H

#include "runtime/backend.h"

#include <pthread.h>

struct program {
    struct program *next;
    int users;
    uint64_t identity;
    void *device_handle;
    struct record request;
    pthread_mutex_t lock; // over what follows
    struct record text, source;
    struct plan plan;
    void *modules[MOST_KERNELS];
};

// `subject` names the request in the log.
int program_acquire(const struct link *link, const struct record *request, const char *subject,
                    struct program **program);
void program_release(const struct link *link, struct program *program);
int program_function(const struct link *link, struct program *program, int kernel, void **function);
int program_source(struct program *program, const char **source);

// Compiles a kernel and stores it in the cache. Only the link's back end and architecture need be real, except on
// OpenCL.
int kernel_compile(const struct link *link, const struct plan *plan, int kernel, struct record *binary,
                   struct record *log);

#endif
