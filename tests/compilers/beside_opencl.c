// Compiles with OpenCL and with hiprtc in one process, in the order of its arguments, each time on a new thread.
// It links the runtime's objects, since the public interface reaches hiprtc only through an AMD GPU.
#include "runtime/backend.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static int step;

static int run_opencl(void)
{
    char flags[32];
    snprintf(flags, sizeof flags, "map=i + %d", step);
    prim_queue *q = NULL;
    prim_array out = PRIM_NONE;
    int items[2] = {0};
    int status = prim_open(&q, "opencl");
    if (status)
        return status;
    status = prim_alloc(q, &out, PRIM_I32, 2);
    status = status ? status : prim_transform(q, NULL, 0, out, PRIM_OPTS(flags));
    status = status ? status : prim_download(q, items, out);
    printf("opencl gave %d\n", items[1]);
    prim_free(q, out);
    prim_close(q);
    return status;
}

static int run_hiprtc(void)
{
    const struct link link = {.backend = &hip_backend, .device.arch = "gfx1030"};
    struct record binary = {0}, log = {0};
    const int status =
        hiprtc_compiler.compile(&link, "extern \"C\" __global__ void k(float *x) { *x = expf(*x); }", &binary, &log);
    if (!status)
        printf("hiprtc gave %.3s\n", binary.bytes + 1);
    record_free(&binary);
    record_free(&log);
    return status;
}

// Gives NULL for success.
static void *run(void *name)
{
    if ((strcmp(name, "opencl") == 0 ? run_opencl() : run_hiprtc()) == PRIM_OK)
        return NULL;
    fprintf(stderr, "%s\n", prim_error());
    return name;
}

int main(int count, char **arguments)
{
    for (step = 1; step < count; step++) {
        pthread_t thread;
        void *failed;
        if (pthread_create(&thread, NULL, run, arguments[step]) || pthread_join(thread, &failed) || failed)
            return 1;
    }
    return 0;
}
