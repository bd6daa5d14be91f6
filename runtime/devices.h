// Chooses among the back ends and their devices. A back end's library is loaded when it is first needed.
#ifndef RUNTIME_DEVICES_H
#define RUNTIME_DEVICES_H

#include "runtime/backend.h"

// The back end whose name is the first `length` characters, not yet loaded, or NULL.
const struct backend *backend_named(const char *name, size_t length);
// On failure, these two leave nothing to detach.
int link_open(struct link *link, const char *device);
int link_attach(struct link *link, const char *backend, void *stream);
// Refuses the child of a process that had loaded a back end: no vendor's library survives a fork.
int check_process(void);

#endif
