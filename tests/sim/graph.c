#include "graph.h"

#include "handle.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

struct node {
    struct node *next;
    work_function *work;
    size_t size;
    max_align_t data[];
};

struct graph {
    struct handle handle;
    struct node *first, *last;
};

static int destroy(enum handle_kind kind, struct graph *graph)
{
    if (!handle_is(kind, graph))
        return hipErrorInvalidValue;
    while (graph->first) {
        struct node *node = graph->first;
        graph->first = node->next;
        free(node);
    }
    handle_free(kind, graph);
    return hipSuccess;
}

struct graph *graph_new(void)
{
    return handle_new(HANDLE_GRAPH, sizeof(struct graph));
}

void graph_free(struct graph *graph)
{
    destroy(HANDLE_GRAPH, graph);
}

void graph_record(struct graph *graph, work_function *work, const void *data, size_t size)
{
    struct node *node = allocate(sizeof *node + size);
    node->work = work;
    node->size = size;
    memcpy(node->data, data, size);
    *(graph->last ? &graph->last->next : &graph->first) = node;
    graph->last = node;
}

int graph_run(const struct graph *executable)
{
    if (!handle_is(HANDLE_EXECUTABLE, executable))
        return hipErrorInvalidValue;
    int error = hipSuccess;
    for (struct node *node = executable->first; node && !error; node = node->next)
        error = node->work(node->data);
    return error;
}

int hipGraphInstantiate(struct graph **executable, struct graph *graph, void **error_node, char *log, size_t log_size)
{
    HOLD_LOCK;
    (void)error_node, (void)log, (void)log_size;
    if (!handle_is(HANDLE_GRAPH, graph))
        return hipErrorInvalidValue;
    *executable = handle_new(HANDLE_EXECUTABLE, sizeof **executable);
    for (const struct node *node = graph->first; node; node = node->next)
        graph_record(*executable, node->work, node->data, node->size);
    return hipSuccess;
}

int hipGraphExecDestroy(struct graph *executable)
{
    HOLD_LOCK;
    return destroy(HANDLE_EXECUTABLE, executable);
}

int hipGraphDestroy(struct graph *graph)
{
    HOLD_LOCK;
    return destroy(HANDLE_GRAPH, graph);
}
