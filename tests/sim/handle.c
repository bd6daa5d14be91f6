#include "handle.h"

#include "support.h"

#include <stdlib.h>

static struct handle *lists[HANDLE_KINDS];

static struct handle **find(enum handle_kind kind, const void *object)
{
    struct handle **link = &lists[kind];
    while (*link && *link != object)
        link = &(*link)->next;
    return link;
}

void *handle_new(enum handle_kind kind, size_t size)
{
    struct handle *handle = allocate(size);
    handle->next = lists[kind];
    return lists[kind] = handle;
}

void handle_free(enum handle_kind kind, void *object)
{
    *find(kind, object) = ((struct handle *)object)->next;
    free(object);
}

bool handle_is(enum handle_kind kind, const void *object)
{
    return *find(kind, object) != NULL;
}

void *handle_next(enum handle_kind kind, const void *previous)
{
    return previous ? ((const struct handle *)previous)->next : lists[kind];
}
