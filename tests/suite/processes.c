// The library inside a process: what it prints and compiles, forks, locales and libraries that are missing.
#include <string.h>

#include "harness.h"
#include "process.h"

static const char *empty_cache(void)
{
    return text("PRIMGEN_CACHE_DIR='%s'", fresh_folder());
}

static void require_output(const outcome *o, const char *wanted)
{
    REQUIRE(o->status == 0 && strstr(o->output, wanted), "status %d, no \"%s\" in: %s", o->status, wanted, o->output);
}

static void require_no_compile_after(const outcome *o, const char *marker)
{
    const char *rest = strstr(o->output, marker);
    REQUIRE(o->compiles > 0 && rest && !strstr(rest, "primgen: compile"), "%s", o->output);
}

static void prints_nothing_unasked(void)
{
    outcome o = run_six(text("%s env -u PRIMGEN_LOG", empty_cache()), "sum");
    REQUIRE(strcmp(o.output, "result 6\n\n") == 0, "%s", o.output);
    o = run_child("env -u PRIMGEN_LOG", "sum map=nonsense");
    REQUIRE(strstr(o.output, "result -2\n") == o.output, "%s", o.output);
}

static void values_and_counts_never_compile(void)
{
    outcome o = run_six(empty_cache(), "values");
    require_no_compile_after(&o, "prepared");
}

static void queues_share_modules(void)
{
    outcome o = run_six(text("%s PRIMGEN_CACHE_SIZE=0", empty_cache()), "two-queues");
    require_no_compile_after(&o, "first 6");
}

static void forks_before_first_use(void)
{
    outcome o = run_six("", "fork-before");
    require_output(&o, "parent 6\n");
}

static void refuses_a_child_forked_after(void)
{
    outcome o = run_child("", "fork-after");
    const char *first = strstr(o.output, "fork");
    require_output(&o, "parent 6\n");
    REQUIRE(first && strstr(first + 1, "fork") && !strstr(o.output, "result 6"), "%s", o.output);
}

static void ignores_and_keeps_the_locale(void)
{
    static const char arguments[] = "source 'init=0.5 map=x * 1.25e-1'";
    outcome plain = run_child(text("%s PRIMGEN_LOG=0 LC_ALL=C", empty_cache()), arguments);
    outcome comma = run_child(
        text("%s LC_ALL= LC_NUMERIC=comma LOCPATH='%s/../locale'", empty_cache(), program_folder()), arguments);
    require_output(&plain, "half 0.5");
    *strstr(plain.output, "half") = 0;
    require_output(&comma, text("%shalf 0,5", plain.output));
    CHECK(comma.generates == 1);
}

static void require_missing(const char *variable)
{
    outcome o = run_child(text("%s PRIMGEN_LOG=0 %s=/nowhere/libabsent.so", empty_cache(), variable), "sum");
    require_output(&o, text("result %d\n", -PRIM_ERROR_MISSING));
    require_output(&o, "libabsent.so");
    REQUIRE(strlen(o.output) < 800, "the message is too long: %s", o.output);
}

static void names_a_missing_driver(void)
{
    require_missing(is_backend("cuda") ? "PRIMGEN_CUDA" : is_backend("hip") ? "PRIMGEN_HIP" : "PRIMGEN_OPENCL");
}

static void names_a_missing_compiler(void)
{
    require_missing(is_backend("cuda") ? "PRIMGEN_NVRTC" : "PRIMGEN_HIPRTC");
}

static void needs_no_other_back_end(void)
{
    run_six(is_backend("opencl") ? "PRIMGEN_CUDA=/nowhere PRIMGEN_HIP=/nowhere" : "PRIMGEN_OPENCL=/nowhere", "sum");
}

// With no device named, the simulated GPU is the best, and OpenCL on the CPU must not be taken for it.
static void never_moves_quietly_to_the_cpu(void)
{
    outcome o = run_child(
        text("%s PRIMGEN_CUDA=/nowhere PRIMGEN_HIPRTC=/nowhere/libabsent.so env -u PRIMGEN_DEVICE", empty_cache()),
        "sum");
    require_output(&o, "libabsent.so");
    require_output(&o, text("result %d\n", -PRIM_ERROR_MISSING));
}

int main(void)
{
    static const test tests[] = {
        TEST(prints_nothing_unasked, ONCE | LONG),       TEST(values_and_counts_never_compile, ONCE | LONG),
        TEST(queues_share_modules, ONCE | LONG),         TEST(forks_before_first_use, ONCE | LONG),
        TEST(refuses_a_child_forked_after, ONCE | LONG), TEST(ignores_and_keeps_the_locale, ONCE | LONG),
        TEST(names_a_missing_driver, ONCE | LONG),       TEST(names_a_missing_compiler, GRAPHS | ONCE | LONG),
        TEST(needs_no_other_back_end, ONCE | LONG),      TEST(never_moves_quietly_to_the_cpu, SIMULATOR | ONCE | LONG),
    };
    return run_suite(tests, COUNT(tests));
}
