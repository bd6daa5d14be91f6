// The application's arrays: allocating and copying them.
#include "runtime/array.h"
#include "runtime/error.h"
#include "runtime/queue.h"

int prim_alloc(prim_queue *q, prim_array *a, prim_type type, int64_t count)
{
    prim_array made = prim_wrap(NULL, type, count);
    if (!a || array_fault(&made))
        return fail(PRIM_ERROR_ARGUMENT, "cannot allocate the array: %s", a ? array_fault(&made) : "it is NULL");
    *a = (prim_array){.memory = "it could not be allocated", .kind = PRIM_KIND_INVALID};
    intptr_t before = 0;
    int status = queue_enter(q, &before);
    if (status)
        return status;
    status = q->link.backend->allocate(&q->link, count ? (size_t)array_extent(&made) : 1, 0, false, &made.memory);
    q->link.backend->leave(&q->link, before);
    made.kind = PRIM_KIND_ALLOCATED;
    *a = status ? *a : made;
    return status;
}

void prim_free(prim_queue *q, prim_array a)
{
    intptr_t before = 0;
    if (a.kind != PRIM_KIND_ALLOCATED || queue_enter(q, &before))
        return;
    q->link.backend->finish(&q->link);
    q->link.backend->release(&q->link, a.memory, false);
    q->link.backend->leave(&q->link, before);
}

static int copy_items(const struct link *link, const prim_array *a, void *host, bool upward)
{
    if (!a->count)
        return link->backend->finish(link);
    if (!a->memory || !host)
        return fail(PRIM_ERROR_ARGUMENT, "cannot copy: the %s memory is NULL", host ? "array's" : "host");
    return link->backend->copy(link, (struct word){a->memory, a->offset}, host, (size_t)array_extent(a), upward);
}

static int read_count(const struct link *link, prim_array *a)
{
    union {
        int32_t i32;
        uint32_t u32;
        int64_t i64;
    } read = {.i64 = 0};
    const prim_array count = array_count(a);
    const int status = copy_items(link, &count, &read, false);
    int64_t length = count.type == PRIM_I32 ? read.i32 : count.type == PRIM_U32 ? (int64_t)read.u32 : read.i64;
    if (length < 0)
        length = count.type == PRIM_U64 ? a->count : 0;
    a->count = length < a->count ? length : a->count;
    return status;
}

static int copy(prim_queue *q, prim_array a, void *host, bool upward)
{
    const char *fault = array_fault(&a);
    fault = fault || array_is_stored(&a) ? fault : "it is not in device memory";
    fault =
        fault || !array_has_gaps(&a) ? fault : "it has gaps between its rows; copy the array that they were cut from";
    if (fault)
        return fail(PRIM_ERROR_ARGUMENT, "cannot copy the array: %s", fault);
    intptr_t before = 0;
    int status = queue_enter(q, &before);
    if (status)
        return status;
    bool capturing = false;
    status = q->link.backend->capturing(&q->link, &capturing);
    if (capturing)
        status = fail(PRIM_ERROR_ARGUMENT, "a copy waits, so it cannot be captured in a graph");
    status = status || !a.count_type ? status : read_count(&q->link, &a);
    status = status ? status : copy_items(&q->link, &a, host, upward);
    status = status ? status : faults_collect(q);
    q->link.backend->leave(&q->link, before);
    return status;
}

int prim_upload(prim_queue *q, prim_array to, const void *host)
{
    return copy(q, to, (void *)host, true);
}

int prim_download(prim_queue *q, void *host, prim_array from)
{
    return copy(q, from, host, false);
}
