// Times first calls in fresh processes, with an empty cache and with a warm one.
#include "method.h"
#include "process.h"
#include "report.h"

#include <primgen.h>

enum { PROCESSES = 3 };
static const double WARM_TARGET_MS = 2;

typedef struct workload {
    const char *name;
    char *primitive, *count;
    double target_ms;
    double target_ratio; // over NVRTC on one CUB block reduce
} workload;

static const workload workloads[] = {
    {"reduce sum f32", "reduce", "4096", 120, 13}, {"reduce sum f32", "reduce", "16777216", 120, 13},
    {"scan sum f32", "scan", "4096", 250, 6},      {"scan sum f32", "scan", "16777216", 250, 6},
    {"sort f32", "sort", "4096", 500, 3},          {"sort f32", "sort", "1048576", 500, 3},
    {"sort f32", "sort", "16777216", 500, 3},
};

// Runs a program from this one's folder, and gives the time that it prints, in milliseconds, or NaN if it fails.
static double child_ms(const char *program, char *first, char *second, char *third)
{
    char path[PATH_MAX], text[64];
    snprintf(path, sizeof path, "%s/%s", program_folder(), program);
    return run_child((char *[]){path, first, second, third, NULL}, text, sizeof text) ? strtod(text, NULL) / 1e3 : NAN;
}

// Runs two processes on a new cache, and returns whether both succeeded.
static bool time_first_calls(const workload *w, char *device, double *cold_ms, double *warm_ms)
{
    char cache[PATH_MAX];
    make_temporary_folder(cache);
    setenv("PRIMGEN_CACHE_DIR", cache, 1);
    *cold_ms = child_ms("first_call", device, w->primitive, w->count);
    *warm_ms = child_ms("first_call", device, w->primitive, w->count);
    remove_folder(cache);
    return !isnan(*cold_ms) && !isnan(*warm_ms);
}

// NaN if NVRTC fails, which leaves the absolute targets to judge by.
static double time_cub_compile(char *arch)
{
    double ms[PROCESSES];
    for (int i = 0; i < PROCESSES; i++) {
        ms[i] = child_ms("cub_compile", arch, NULL, NULL);
        if (isnan(ms[i]))
            return NAN;
    }
    return median(ms, PROCESSES);
}

int main(int argc, char **argv)
{
    // This covers the driver's cache and NVRTC's.
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    unsetenv("PRIMGEN_CACHE_SIZE");
    prim_queue *q;
    prim_native native;
    check_prim(prim_open(&q, "cuda")); // stays open, so that the children find the GPU awake
    check_prim(prim_get_native(q, &native));
    double cub_ms = time_cub_compile(native.device.arch);
    printf("%s: first calls. NVRTC takes %.0f ms over one CUB block reduce\n", native.device.name, cub_ms);

    table t = table_open("startup", 16,
                         "workload\titem_count\tcold_ms\ttarget_ms\tverdict\tratio\ttarget\tratio_verdict\t"
                         "warm_ms\twarm_target\twarm_verdict");
    bool complete = !isnan(cub_ms);
    for (const workload *w = workloads; w < workloads + sizeof workloads / sizeof *workloads; w++) {
        if (!selected(w->name, argc > 1 ? argv[1] : ""))
            continue;
        double colds[PROCESSES], warms[PROCESSES];
        int done = 0;
        while (done < PROCESSES && time_first_calls(w, native.device.id, &colds[done], &warms[done]))
            done++;
        if (done < PROCESSES) {
            table_row(&t, "%s\t%s\tFAILED", w->name, w->count);
            complete = false;
            continue;
        }
        double cold = median(colds, PROCESSES), warm = median(warms, PROCESSES);
        table_row(&t, "%s\t%s\t%.1f\t%.0f\t%s\t%.1f\t%.0f\t%s\t%.2f\t%.0f\t%s", w->name, w->count, cold, w->target_ms,
                  verdict(cold <= w->target_ms), cub_ms / cold, w->target_ratio,
                  verdict(cub_ms / cold >= w->target_ratio), warm, WARM_TARGET_MS, verdict(warm <= WARM_TARGET_MS));
    }
    table_close(&t);
    prim_close(q);
    return complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
