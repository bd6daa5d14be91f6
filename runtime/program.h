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
// Gets the functions that are wanted and not yet loaded. Each set has a bit for each kernel.
int program_functions(const struct link *link, struct program *program, uint64_t wanted, void **functions,
                      uint64_t *loaded);
int program_source(struct program *program, const char **source);

#endif
