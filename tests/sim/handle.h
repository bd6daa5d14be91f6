// The handles that are alive, so that a stale or foreign one gets an error and is never followed.
#ifndef SIM_HANDLE_H
#define SIM_HANDLE_H

#include <stdbool.h>
#include <stddef.h>

enum handle_kind { HANDLE_STREAM, HANDLE_GRAPH, HANDLE_EXECUTABLE, HANDLE_MODULE, HANDLE_FUNCTION, HANDLE_KINDS };

// The first member of each object that has a handle.
struct handle {
    struct handle *next;
};

// The object is zeroed.
void *handle_new(enum handle_kind kind, size_t size);
void handle_free(enum handle_kind kind, void *object);
bool handle_is(enum handle_kind kind, const void *object);
// The object after `previous`, or the first for NULL.
void *handle_next(enum handle_kind kind, const void *previous);

#endif
