// Times first calls in fresh processes, with an empty cache and with a warm one.
#include "method.h"
#include "report.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <primgen.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROCESSES = 3 };
static const double WARM_TARGET_MS = 2;

typedef struct workload {
    const char *name;
    char *primitive, *count;
    double target_ms;
    double target_ratio; // over NVRTC on one CUB block reduce
} workload;

static const workload workloads[] = {
    {"reduce sum f32", "reduce", "4096", 120, 13},
    {"reduce sum f32", "reduce", "16777216", 120, 13},
    {"scan sum f32", "scan", "4096", 250, 6},
    {"scan sum f32", "scan", "16777216", 250, 6},
};

// Runs a program from this one's folder, and gives the time that it prints, in milliseconds, or NaN if it fails.
static double child_ms(char *const arguments[])
{
    char path[PATH_MAX], text[64];
    snprintf(path, sizeof path, "%s/%s", program_folder(), arguments[0]);
    int ends[2];
    posix_spawn_file_actions_t actions;
    if (pipe(ends) || posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO))
        fail("cannot make a pipe");
    pid_t child;
    int status = posix_spawn(&child, path, &actions, NULL, arguments, environ);
    if (status)
        fail("cannot run %s: %s", path, strerror(status));
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    ssize_t length = read(ends[0], text, sizeof text - 1);
    close(ends[0]);
    if (waitpid(child, &status, 0) < 0 || status || length <= 0)
        return NAN;
    text[length] = '\0';
    return strtod(text, NULL) / 1e3;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

// Runs two processes on a new cache.
static void time_first_calls(const workload *w, char *device, double *cold_ms, double *warm_ms)
{
    char cache[PATH_MAX];
    const char *temporary = getenv("TMPDIR");
    snprintf(cache, sizeof cache, "%s/primgen-bench-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(cache) || setenv("PRIMGEN_CACHE_DIR", cache, 1))
        fail("cannot make %s: %s", cache, strerror(errno));
    char *arguments[] = {"first_call", device, w->primitive, w->count, NULL};
    *cold_ms = child_ms(arguments);
    *warm_ms = child_ms(arguments);
    nftw(cache, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    if (isnan(*cold_ms) || isnan(*warm_ms))
        fail("the first %s of %s items failed", w->primitive, w->count);
}

// NaN if NVRTC fails, which leaves the absolute targets to judge by.
static double time_cub_compile(char *arch)
{
    double ms[PROCESSES];
    for (int i = 0; i < PROCESSES; i++) {
        ms[i] = child_ms((char *[]){"cub_compile", arch, NULL});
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
    for (const workload *w = workloads; w < workloads + sizeof workloads / sizeof *workloads; w++) {
        if (!selected(w->name, argc > 1 ? argv[1] : ""))
            continue;
        double colds[PROCESSES], warms[PROCESSES];
        for (int i = 0; i < PROCESSES; i++)
            time_first_calls(w, native.device.id, &colds[i], &warms[i]);
        double cold = median(colds, PROCESSES), warm = median(warms, PROCESSES);
        table_row(&t, "%s\t%s\t%.1f\t%.0f\t%s\t%.1f\t%.0f\t%s\t%.2f\t%.0f\t%s", w->name, w->count, cold, w->target_ms,
                  verdict(cold <= w->target_ms), cub_ms / cold, w->target_ratio,
                  verdict(cub_ms / cold >= w->target_ratio), warm, WARM_TARGET_MS, verdict(warm <= WARM_TARGET_MS));
    }
    table_close(&t);
    prim_close(q);
    return isnan(cub_ms) ? EXIT_FAILURE : EXIT_SUCCESS;
}
