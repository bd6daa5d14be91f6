// Times the host's share of a repeated call against the driver's launch of an empty kernel.
#include "method.h"
#include "report.h"

#include <cuda.h>
#include <primgen.h>

// A batch fits in the driver's queue, so the host never waits for the device. A call of COUNT items is one launch.
enum { CALLS = 200, ROUNDS = 101, COUNT = 4096 };
static const double TARGET_US = 0.5;

static const char empty_ptx[] = ".version 6.0\n.target sm_50\n.address_size 64\n.visible .entry empty() { ret; }\n";

typedef struct workload {
    const char *name, *primitive, *flags;
    int output_count, outputs;
} workload;

static const workload workloads[] = {
    {"transform f32", "transform", "map=x + 10", COUNT, 1},
    {"reduce sum f32", "reduce", NULL, 1, 1},
    {"argmax f32", "argmax", NULL, 1, 2},
    {"scan sum f32", "scan", NULL, COUNT, 1},
};

static void check_driver(CUresult status)
{
    const char *text = "unknown error";
    if (status != CUDA_SUCCESS) {
        cuGetErrorString(status, &text);
        fail("CUDA: %s", text);
    }
}

static void measure(prim_queue *q, CUstream stream, CUfunction empty, const workload *w, const table *t)
{
    static const float zeros[COUNT];
    prim_array in, out[2];
    check_prim(prim_alloc(q, &in, PRIM_F32, COUNT));
    check_prim(prim_alloc(q, &out[0], PRIM_F32, w->output_count));
    check_prim(prim_alloc(q, &out[1], PRIM_I64, 1));
    check_prim(prim_upload(q, in, zeros));
    const prim_options *options = w->flags ? PRIM_OPTS(w->flags) : NULL;

    double calls[ROUNDS], launches[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_us();
        for (int i = 0; i < CALLS; i++)
            check_prim(prim_run(q, w->primitive, &in, 1, out, w->outputs, options));
        calls[round] = (now_us() - start) / CALLS;
        check_prim(prim_finish(q));

        start = now_us();
        for (int i = 0; i < CALLS; i++)
            check_driver(cuLaunchKernel(empty, 1, 1, 1, 1, 1, 1, 0, stream, NULL, NULL));
        launches[round] = (now_us() - start) / CALLS;
        check_prim(prim_finish(q));
    }
    double call = median(calls, ROUNDS), launch = median(launches, ROUNDS);
    table_row(t, "%s\t%.2f\t%.2f\t%.2f\t%.2f\t%s", w->name, call, launch, call - launch, TARGET_US,
              verdict(call - launch <= TARGET_US));
    prim_free(q, in);
    prim_free(q, out[0]);
    prim_free(q, out[1]);
}

int main(int argc, char **argv)
{
    prim_queue *q;
    prim_native native;
    check_prim(prim_open(&q, "cuda"));
    check_prim(prim_get_native(q, &native));
    CUmodule module;
    CUfunction empty;
    check_driver(cuCtxSetCurrent(native.context));
    check_driver(cuModuleLoadData(&module, empty_ptx));
    check_driver(cuModuleGetFunction(&empty, module, "empty"));

    printf("%s: host time of a repeated call on %d items\n", native.device.name, COUNT);
    table t = table_open("overhead", 16, "workload\tcall_us\tlaunch_us\textra_us\ttarget\tverdict");
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (selected(workloads[i].name, argc > 1 ? argv[1] : ""))
            measure(q, native.stream, empty, &workloads[i], &t);
    }
    table_close(&t);
    check_driver(cuModuleUnload(module));
    prim_close(q);
    return EXIT_SUCCESS;
}
