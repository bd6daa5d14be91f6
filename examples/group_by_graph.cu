// nvcc examples/group_by_graph.cu -Iruntime -Lbuild -lprimgen -Xlinker -rpath="$PWD/build" -o build/group_by_graph
// group_by.c as one CUDA graph, captured once and replayed on sales of which more or fewer are selected.
#include "group_by.h"

static bool failed(cudaError_t status)
{
    if (status)
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return status != cudaSuccess;
}

static bool refused(int status)
{
    if (status)
        fprintf(stderr, "%s\n", prim_error());
    return status != PRIM_OK;
}

int main()
{
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    prim_queue *q;
    tables t;
    if (failed(cudaStreamCreate(&stream)) || refused(prim_attach(&q, "cuda", stream)) ||
        refused(allocate_tables(q, &t)) || failed(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)) ||
        refused(group_by(q, &t)) || failed(cudaStreamEndCapture(stream, &graph)) ||
        failed(cudaGraphInstantiateWithFlags(&executable, graph, 0)))
        return 1;

    const int percents[] = {60, 1, 0, 100};
    int wrong = 0;
    for (const int percent : percents) {
        if (refused(upload_sales(q, &t, percent)) || failed(cudaGraphLaunch(executable, stream)))
            return 1;
        const int right = count_right(q, &t);
        if (refused(right < 0))
            return 1;
        printf("%d%% selected: %d of the %d best customers are right\n", percent, right, BEST);
        wrong += BEST - right;
    }

    // The graph uses memory that the queue holds, so it goes first.
    if (failed(cudaGraphExecDestroy(executable)) || failed(cudaGraphDestroy(graph)))
        return 1;
    free_tables(q, &t);
    prim_close(q);
    return failed(cudaStreamDestroy(stream)) || wrong;
}
