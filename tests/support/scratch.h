// An allocator for state and scratch that fills each block with 0xFF and puts guard bytes round it.
#ifndef SCRATCH_H
#define SCRATCH_H

#include <stdbool.h>

#include "primgen.h"

extern struct scratch {
    int allocations;       // since the start
    size_t bytes;          // held now
    void *last_stream;     // that the library passed
    bool exhausted;        // set it to refuse every request
    uint32_t garbage_mask; // set it to fill new blocks with random words of these bits instead
} scratch;

int open_scratch(void);
void close_scratch(void);
// q must be on the context of the harness's queue.
int guard_scratch(prim_queue *q);
// Fails unless every block came back, with its guards intact.
void check_scratch(void);

#endif
