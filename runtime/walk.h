// Runs a plan's host logic, which gen/lua/host.lua compiled. A call walks twice: to learn what it needs, and to launch.
#ifndef RUNTIME_WALK_H
#define RUNTIME_WALK_H

#include "runtime/backend.h"

struct walk {
    const struct plan *plan;
    const struct link *link;
    void *const *functions; // NULL launches nothing
    struct word state, scratch;
    void *fault_word;

    uint64_t kernels_used; // a bit for each
    int64_t scratch_used;
    bool state_used, can_fault;
};

// The slots start with the call's arrays and sizes.
int walk_run(struct walk *walk, struct word *slots);

#endif
