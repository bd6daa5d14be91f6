// One call's arguments: as a request for the generator, and as slots for the host logic.
#ifndef RUNTIME_CALL_H
#define RUNTIME_CALL_H

#include "runtime/backend.h"

struct call {
    const char *name, *flags;
    int inputs, outputs, count; // the rest of the arrays are named values
    const prim_array *arrays[MOST_OPERANDS];
    const prim_value *values;
};

// Refuses what no primitive could take.
int call_gather(struct call *call, const char *name, const prim_array *in, int inputs, const prim_array *out,
                int outputs, const prim_options *options);
// Tells calls with different requests apart, and is quicker to make than a request.
void call_key(const struct call *call, struct record *key);
void call_request(const struct call *call, const struct link *link, struct record *request);

// Checks the counts against the plan's rules, and fills the slots.
int call_bind(const struct call *call, const struct plan *plan, struct word *slots);
// Checks that the arrays are aligned, lie within their memory and overlap only where they may.
int call_check_memory(const struct call *call, const struct plan *plan, const struct link *link);

#endif
