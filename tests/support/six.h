// The smallest whole job: the sum of 1, 2 and 3.
#ifndef SIX_H
#define SIX_H

#include "primgen.h"

// Gives the sum, or the negated error code. It fails no test, so any thread or process can call it.
static inline int sum_to_six(prim_queue *q, const char *flags)
{
    int32_t items[] = {1, 2, 3, 0};
    prim_array a;
    int status = prim_alloc(q, &a, PRIM_I32, 4);
    if (status)
        return -status;
    status = prim_upload(q, a, items);
    if (!status)
        status = prim_reduce(q, prim_slice(a, 0, 3), prim_slice(a, 3, 1), PRIM_OPTS(flags));
    if (!status)
        status = prim_download(q, items, a);
    prim_free(q, a);
    return status ? -status : items[3];
}

// The same on a queue of its own.
static inline int open_and_sum_to_six(const char *flags)
{
    prim_queue *q;
    int status = prim_open(&q, NULL);
    if (status)
        return -status;
    int sum = sum_to_six(q, flags);
    prim_close(q);
    return sum;
}

#endif
