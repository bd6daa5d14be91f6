#include "runtime/queue.h"

#include "runtime/devices.h"
#include "runtime/error.h"

#include <stdlib.h>
#include <string.h>

static int check_queue(const prim_queue *q)
{
    return q ? check_process() : fail(PRIM_ERROR_ARGUMENT, "the queue is NULL");
}

int queue_enter(const prim_queue *q, intptr_t *before)
{
    const int status = check_queue(q);
    return status ? status : q->link.backend->enter(&q->link, before);
}

static int create(prim_queue **q, struct link *link)
{
    *q = calloc(1, sizeof **q);
    if (!*q) {
        link->backend->detach(link);
        return fail_for_memory();
    }
    (*q)->link = (*q)->first_link = *link;
    return PRIM_OK;
}

int prim_open(prim_queue **q, const char *device)
{
    if (!q)
        return check_queue(NULL);
    *q = NULL;
    struct link link;
    const int status = link_open(&link, device);
    return status ? status : create(q, &link);
}

int prim_attach(prim_queue **q, const char *backend, void *stream)
{
    if (!q)
        return check_queue(NULL);
    *q = NULL;
    struct link link;
    const int status = link_attach(&link, backend, stream);
    return status ? status : create(q, &link);
}

int prim_finish(prim_queue *q)
{
    intptr_t before = 0;
    int status = queue_enter(q, &before);
    if (status)
        return status;
    status = q->link.backend->finish(&q->link);
    status = status ? status : faults_collect(q);
    q->link.backend->leave(&q->link, before);
    return status;
}

static void drop_instance(const struct link *link, struct instance *instance)
{
    for (int index = 0; index < instance->program->plan.kernel_count; index++)
        if (instance->kernels_loaded >> index & 1)
            link->backend->drop_function(instance->functions[index]);
    program_release(link, instance->program);
    record_free(&instance->key);
    free(instance);
}

void prim_close(prim_queue *q)
{
    if (!q || check_process())
        return;
    const struct backend *backend = q->link.backend;
    intptr_t before = 0;
    const bool entered = !queue_enter(q, &before);
    workspace_trim(q);
    backend->finish(&q->link);
    workspace_close(q);
    faults_close(q);
    for (int bucket = 0; bucket < QUEUE_BUCKETS; bucket++) {
        for (struct instance *instance = q->instances[bucket], *next = NULL; instance; instance = next) {
            next = instance->next;
            drop_instance(&q->link, instance);
        }
    }
    if (entered)
        backend->leave(&q->link, before);
    if (q->moved)
        backend->detach(&q->link);
    backend->detach(&q->first_link);
    record_free(&q->templates);
    record_free(&q->key);
    free(q);
}

int prim_get_native(const prim_queue *q, prim_native *native)
{
    const int status = native ? check_queue(q) : fail(PRIM_ERROR_ARGUMENT, "the place for the answer is NULL");
    if (!status)
        *native = (prim_native){q->link.backend->name, q->link.context, q->link.stream, q->link.device};
    return status;
}

int prim_trim(prim_queue *q)
{
    intptr_t before = 0;
    const int status = queue_enter(q, &before);
    if (!status) {
        workspace_trim(q);
        q->link.backend->leave(&q->link, before);
    }
    return status;
}

// Work on the old stream may still use the state and scratch, so the new stream gets its own.
int prim_set_stream(prim_queue *q, void *stream)
{
    intptr_t before = 0;
    if (!check_queue(q) && stream == q->link.stream)
        return PRIM_OK;
    int status = queue_enter(q, &before);
    if (status)
        return status;
    const struct backend *backend = q->link.backend;
    struct link link;
    status = link_attach(&link, backend->name, stream);
    if (!status && (link.identity != q->link.identity || link.device_handle != q->link.device_handle)) {
        backend->detach(&link);
        status = fail(PRIM_ERROR_ARGUMENT, "the stream belongs to another context or device than the queue");
    }
    if (!status)
        workspace_trim(q);
    backend->leave(&q->link, before);
    if (!status) {
        if (q->moved)
            backend->detach(&q->link);
        q->link = link;
        q->moved = true;
        q->faults.elsewhere |= q->faults.pending;
    }
    return status;
}

int prim_set_allocator(prim_queue *q, const prim_allocator *allocator)
{
    if (allocator && (!allocator->allocate || !allocator->release))
        return fail(PRIM_ERROR_ARGUMENT, "an allocator needs both of its functions");
    const int status = prim_trim(q);
    if (!status)
        q->allocator = allocator ? *allocator : (prim_allocator){0};
    return status;
}

int prim_add_template(prim_queue *q, const char *path, const char *text)
{
    const int status = check_queue(q);
    if (status)
        return status;
    if (!path || !text || !strchr(path, '/'))
        return fail(PRIM_ERROR_ARGUMENT, "a template needs its text and a path like device/NAME or block/NAME");
    const size_t size = q->templates.size;
    record_pair(&q->templates, path, text);
    if (!q->templates.failed)
        return PRIM_OK;
    q->templates.size = size;
    q->templates.failed = false;
    return fail_for_memory();
}
