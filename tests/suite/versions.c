// NVRTC, the driver and the GPU from different years. The job is to sum 1, 2 and 3.
#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "process.h"
#include "six.h"

static int arch_number(const prim_native *native)
{
    return (int)strtol(native->device.arch + strlen("sm_"), NULL, 10);
}

static long kernels_with(const char *folder, const char *pattern)
{
    return shell(text("grep -la '%s' '%s'/*.kernel | wc -l", pattern, folder));
}

static int match_nvrtc(struct dl_phdr_info *library, size_t size, void *path)
{
    (void)size;
    *(const char **)path = library->dlpi_name;
    return strstr(library->dlpi_name, "/libnvrtc.so") != NULL;
}

// The one that primgen chooses. It is loaded only to compile, so the cache must be empty.
static const char *real_nvrtc(void)
{
    const char *path = NULL;
    CHECK(setenv("PRIMGEN_CACHE_DIR", fresh_folder(), 1) == 0);
    REQUIRE(sum_to_six(queue, NULL) == 6, "%s", prim_error());
    CHECK(dl_iterate_phdr(match_nvrtc, (void *)&path));
    return path;
}

// A driver refuses the PTX of a newer NVRTC, as this one is told to refuse any.
static void needs_no_ptx_from_a_newer_nvrtc(void)
{
    const char *folder = fresh_folder();
    outcome o = run_six(text("PRIMGEN_CACHE_DIR='%s' CUDA_DISABLE_PTX_JIT=1", folder), "sum");
    REQUIRE(o.compiles > 0 && kernels_with(folder, "\177ELF") == o.compiles, "not all are cubins: %s", o.output);
}

static void runs_on_a_gpu_newer_than_nvrtc(void)
{
    const char *real = real_nvrtc(), *folder = fresh_folder();
    const int number = arch_number(&target.native);
    // primgen looks for the builtins beside the library that it is given.
    shell(text("cp '%s/../libolder_nvrtc.so' '%s' && ln -s \"$(dirname '%s')\"/libnvrtc-builtins.so.* '%s'",
               program_folder(), folder, real, folder));
    const char *variables =
        text("PRIMGEN_CACHE_DIR='%s' PRIMGEN_NVRTC='%s/libolder_nvrtc.so' OLDER_NVRTC_REAL='%s' OLDER_NVRTC_BEFORE=%d",
             folder, folder, real, number);
    // The PTX of the architectures before sm_90 lacks these instructions.
    const char *arguments = number == 90 ? "sum without=early_launch,prefetch" : "sum";
    outcome o = run_six(variables, arguments);
    REQUIRE(o.compiles > 0 && kernels_with(folder, "^\\.target sm_") == o.compiles, "not all are PTX: %s", o.output);
    o = run_six(variables, arguments);
    REQUIRE(o.compiles == 0 && o.hits > 0, "PTX does not load from the cache: %s", o.output);
}

// A device that does not open is left for run_suite to report.
static const char *reason_to_skip(void)
{
    prim_queue *q;
    prim_native native;
    const char *reason = NULL;
    if (prim_open(&q, NULL))
        return NULL;
    if (prim_get_native(q, &native) == PRIM_OK) {
        if (strcmp(native.backend, "cuda") != 0)
            reason = "needs an NVIDIA GPU";
        else if (arch_number(&native) <= 75)
            reason = "needs a GPU after sm_75, the oldest that NVRTC 13 knows";
    }
    prim_close(q);
    return reason;
}

int main(void)
{
    static const test tests[] = {
        TEST(needs_no_ptx_from_a_newer_nvrtc, ONCE | LONG),
        TEST(runs_on_a_gpu_newer_than_nvrtc, ONCE | LONG),
    };
    const char *reason = reason_to_skip();
    if (!reason)
        return run_suite(tests, COUNT(tests));
    printf("1..0 # SKIP %s\n", reason);
    return 0;
}
