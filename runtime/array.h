#ifndef RUNTIME_ARRAY_H
#define RUNTIME_ARRAY_H

#include "runtime/primgen.h"

#include <stdbool.h>

static inline bool array_is_stored(const prim_array *a)
{
    return a->kind == PRIM_KIND_WRAPPED || a->kind == PRIM_KIND_ALLOCATED;
}

static inline bool array_has_gaps(const prim_array *a)
{
    return a->pitch != a->row_length;
}

// Why no call can take the array, or NULL.
const char *array_fault(const prim_array *a);
// The bytes from the first item to the end of the last.
int64_t array_extent(const prim_array *a);
// The one item that holds a counted array's length.
prim_array array_count(const prim_array *a);

#endif
