// Graphs: chains of recorded work.
#ifndef SIM_GRAPH_H
#define SIM_GRAPH_H

#include "hip.h"

// A launch, copy or memset. Its data holds no pointer into itself, so it can be copied.
typedef int work_function(void *data);

struct graph *graph_new(void);
void graph_free(struct graph *graph);
void graph_record(struct graph *graph, work_function *work, const void *data, size_t size);
int graph_run(const struct graph *executable);

#endif
