// Shows that the simulator runs right kernels and catches wrong ones. Each case has a process, since many must die.
#include "hip.h"
#include "hiprtc.h"

#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "kernels_text:\n"
        ".incbin \"tests/sim/selftest.hip\"\n"
        ".byte 0\n"
        ".popsection");
extern const char kernels_text[];

#define CHECK(condition) check(condition, #condition, __LINE__)

enum { WORDS = 4096, TRIES = 64 };

struct test {
    const char *name;
    void (*run)(const struct test *);
    const char *kernel;
    unsigned blocks, threads;
    int number;
    const char *death; // what the process must print as it dies, or NULL if it must succeed
};

static unsigned wave_size;
static char *code, compile_log[4096];
static struct module *module;
static _Thread_local int *words;

static void check(bool condition, const char *text, int line)
{
    if (condition)
        return;
    fprintf(stderr, "line %d: %s\n", line, text);
    _exit(1);
}

// NULL on failure.
static char *compile(const char *source, const char *arch)
{
    char flag[64], *image = NULL;
    snprintf(flag, sizeof flag, "--offload-arch=%s", arch);
    struct program *program;
    size_t size;
    CHECK(hiprtcCreateProgram(&program, source, "selftest.hip", 0, NULL, NULL) == 0);
    if (hiprtcCompileProgram(program, 1, (const char *[]){flag}) == 0) {
        CHECK(hiprtcGetCodeSize(program, &size) == 0);
        image = malloc(size);
        CHECK(image && hiprtcGetCode(program, image) == 0);
    }
    CHECK(hiprtcGetProgramLogSize(program, &size) == 0 && size < sizeof compile_log);
    CHECK(hiprtcGetProgramLog(program, compile_log) == 0);
    compile_log[size] = '\0';
    hiprtcDestroyProgram(&program);
    return image;
}

static int launch(const struct test *test, struct stream *stream)
{
    struct function *function;
    int number = test->number;
    CHECK(hipModuleGetFunction(&function, module, test->kernel) == 0);
    int error = hipMemsetD8Async(words, 0, WORDS * sizeof *words, stream);
    return error ? error
                 : hipModuleLaunchKernel(function, test->blocks, 1, 1, test->threads, 1, 1, 0, stream,
                                         (void *[]){&words, &number}, NULL);
}

static void run(const struct test *test)
{
    CHECK(launch(test, NULL) == 0);
}

static bool exchanged(const struct test *test)
{
    run(test);
    for (unsigned i = 0; i < test->blocks * test->threads; i++)
        if (words[i] != ((int)(i % test->threads) ^ test->number))
            return false;
    return true;
}

static void is_exchanged(const struct test *test)
{
    for (int i = 0; i < TRIES; i++)
        CHECK(exchanged(test));
}

static void is_not_exchanged(const struct test *test)
{
    CHECK(!exchanged(test));
}

static void reads_lanes(const struct test *test)
{
    run(test);
    for (unsigned thread = 0; thread < test->threads; thread++) {
        unsigned source = thread / wave_size * wave_size + (unsigned)test->number % wave_size;
        CHECK(source < test->threads ? words[thread] == (int)source : (unsigned)words[thread] > 1024);
    }
}

static void gathers_votes(const struct test *test)
{
    run(test);
    for (unsigned thread = 0; thread < test->threads; thread++) {
        unsigned long votes = 0;
        for (unsigned lane = 0, voter = thread / wave_size * wave_size; lane < wave_size; lane++, voter++)
            votes |= (unsigned long)(voter < test->threads && voter % (unsigned)test->number == 0) << lane;
        CHECK(words[thread] == (int)(votes >> thread % 2 * 32));
    }
}

static void draws_out_of_order(const struct test *test)
{
    int ordered = 0;
    for (int i = 0; i < TRIES; i++) {
        unsigned drawn = 0;
        run(test);
        for (unsigned thread = 0; thread < test->threads; thread++)
            drawn |= 1u << words[thread];
        CHECK(drawn == ~0u);
        ordered += words[0] < words[1];
    }
    CHECK(ordered > 0 && ordered < TRIES);
}

static void is_counted(const struct test *test)
{
    run(test);
    run(test);
    CHECK(simLaunches("branch") == 2 && simLaunches("exchange") == 0 && simLaunches("rarely") == 0);
    CHECK(simEntries("rarely") == 2UL * test->blocks * test->threads / test->number && simEntries("branch") == 0);
}

static void is_chained(const struct test *test)
{
    for (int i = 0; i < TRIES; i++) {
        run(test);
        CHECK(words[test->blocks] == (int)test->blocks);
    }
}

static void varies_residents(const struct test *test)
{
    int least = INT_MAX, most = 0;
    for (int i = 0; i < TRIES; i++) {
        run(test);
        least = words[1] < least ? words[1] : least;
        most = words[1] > most ? words[1] : most;
    }
    CHECK(least == 1 && most > 65);
}

static void holds_garbage(const struct test *test)
{
    int fresh = words[0];
    run(test);
    CHECK(fresh != 0 && words[0] != 0 && words[0] != fresh);
}

static void is_refused(const struct test *test)
{
    CHECK(launch(test, NULL) == test->number);
}

static void times_out(const struct test *test)
{
    setenv("SIM_TIMEOUT", "1", 1);
    run(test);
}

static void *chain_on_thread(void *test)
{
    CHECK(hipMalloc((void **)&words, WORDS * sizeof *words) == 0);
    is_chained(test);
    return NULL;
}

static void runs_on_threads(const struct test *test)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        CHECK(pthread_create(&threads[i], NULL, chain_on_thread, (void *)test) == 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

static void replays(const struct test *test)
{
    struct stream *stream;
    struct graph *graph = NULL, *executable = NULL;
    words[0] = -1;
    CHECK(hipStreamCreate(&stream) == 0 && hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == 0);
    CHECK(launch(test, stream) == 0 && hipStreamEndCapture(stream, &graph) == 0 && words[0] == -1);
    CHECK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0) == 0 && hipGraphDestroy(graph) == 0);
    for (int i = 0; i < 2; i++)
        CHECK(hipGraphLaunch(executable, NULL) == 0 && words[0] == test->number + 1);
}

static void guards_captures(const struct test *test)
{
    struct stream *stream;
    struct graph *graph;
    void *memory;
    int mode = hipStreamCaptureModeRelaxed;
    CHECK(hipStreamCreate(&stream) == 0 && hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == 0);
    CHECK(hipThreadExchangeStreamCaptureMode(&mode) == 0 && hipMalloc(&memory, 1) == 0 && launch(test, stream) == 0);
    CHECK(hipThreadExchangeStreamCaptureMode(&mode) == 0 && hipFree(memory) == hipErrorStreamCaptureUnsupported);
    CHECK(hipStreamEndCapture(stream, &graph) == hipErrorStreamCaptureInvalidated);

    CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed) == 0);
    CHECK(launch(test, NULL) == hipErrorStreamCaptureImplicit);
    CHECK(hipStreamSynchronize(stream) == hipErrorStreamCaptureUnsupported);
}

static void stays_on_its_device(const struct test *test)
{
    CHECK(hipSetDevice(1) == 0 && launch(test, NULL) == hipErrorInvalidHandle);
}

static void checks_architectures(const struct test *test)
{
    (void)test;
    char *image = compile("", "gfx90a:xnack-");
    setenv("SIM_ARCH", "gfx90a:sramecc+:xnack-", 1);
    CHECK(hipModuleLoadData(&module, image) == 0);
    setenv("SIM_ARCH", "gfx90a:sramecc+:xnack+", 1);
    CHECK(hipModuleLoadData(&module, image) == hipErrorNoBinaryForGpu);
    setenv("SIM_ARCH", "gfx906", 1);
    CHECK(hipModuleLoadData(&module, code) == hipErrorNoBinaryForGpu);
    free(image);
}

static void limits_shared_memory(const struct test *test)
{
    (void)test;
    free(code);
    code = compile("void f()\n{\n    __shared__ char bytes[65537];\n}\n", "gfx1030");
    CHECK(!code && strstr(compile_log, "selftest.hip:3:") && strstr(compile_log, "exceeds 64 KB"));
}

static const struct test tests[] = {
    {"a barrier orders shared memory", is_exchanged, "exchange", 20, 128, 64, NULL},
    {"a missing barrier between waves shows", is_not_exchanged, "exchange_without_barrier", 1, 128, 64, NULL},
    {"lanes are not in lockstep", is_not_exchanged, "exchange_without_barrier", 1, 128, 1, NULL},
    {"a shuffle stays in its wave", reads_lanes, "read_lane", 1, 1024, 37, NULL},
    {"an absent lane gives garbage", reads_lanes, "read_lane", 1, 40, 50, NULL},
    {"a vote gathers the lanes of its wave", gathers_votes, "vote", 1, 100, 3, NULL},
    {"atomics land out of lane order", draws_out_of_order, "draw", 1, 32, 0, NULL},
    {"launches and calls are counted by name", is_counted, "branch", 3, 32, 8, NULL},
    {"blocks can wait in ticket order", is_chained, "chain", 300, 1, true, NULL},
    {"relying on start order deadlocks", is_chained, "chain", 30, 1, false, "others have yet to start"},
    {"from one block to more than a wave's worth are resident", varies_residents, "count_residents", 300, 1, 0, NULL},
    {"a barrier that some skip", run, "diverge", 1, 128, 0, "divergent barrier: other threads have returned"},
    {"two barriers at once", run, "diverge", 1, 128, 1, "divergent barrier: other threads are at another"},
    {"a shuffle beside a barrier", run, "diverge", 1, 128, 2, "divergent shuffle: other lanes are at a barrier"},
    {"two shuffles at once", run, "diverge", 1, 128, 3, "divergent shuffle: other lanes are at another"},
    {"fresh memory is garbage", holds_garbage, "read_shared", 1, 1, 3, NULL},
    {"a shared overflow", run, "read_shared", 1, 1, 4, "heap-buffer-overflow"},
    {"a local overflow", run, "read_local", 1, 1, 4, "stack-buffer-overflow"},
    {"a signed overflow", run, "add", 1, 1, INT_MAX, "signed integer overflow"},
    {"an endless loop", times_out, "spin", 1, 1, 0, "spin: still running"},
    {"1025 threads are refused", is_refused, "read_lane", 1, 1025, hipErrorInvalidConfiguration, NULL},
    {"2^32 threads are refused", is_refused, "read_lane", 1 << 22, 1024, hipErrorInvalidConfiguration, NULL},
    {"launch bounds hold", is_refused, "exchange", 1, 129, hipErrorLaunchFailure, NULL},
    {"host threads launch at once", runs_on_threads, "chain", 50, 1, true, NULL},
    {"a graph replays copies of its arguments", replays, "add", 1, 1, 41, NULL},
    {"illegal calls spoil a capture", guards_captures, "add", 1, 1, 0, NULL},
    {"a module belongs to one device", stays_on_its_device, "add", 1, 1, 0, NULL},
    {"a binary belongs to one architecture", checks_architectures, NULL, 0, 0, 0, NULL},
    {"too much shared memory does not compile", limits_shared_memory, NULL, 0, 0, 0, NULL},
};

static bool passes(const struct test *test)
{
    FILE *messages = tmpfile();
    CHECK(messages && fflush(stdout) == 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(messages), STDERR_FILENO);
        CHECK(hipModuleLoadData(&module, code) == 0 && hipMalloc((void **)&words, WORDS * sizeof *words) == 0);
        test->run(test);
        _exit(0);
    }
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    char text[4096] = "";
    rewind(messages);
    text[fread(text, 1, sizeof text - 1, messages)] = '\0';
    fclose(messages);
    bool passed = test->death ? status != 0 && strstr(text, test->death) : status == 0;
    if (!passed)
        fprintf(stderr, "# status %#x\n%s\n", (unsigned)status, text);
    return passed;
}

int main(void)
{
    const size_t count = sizeof tests / sizeof *tests;
    size_t number = 0, failures = 0;
    printf("1..%zu\n", 2 * count);
    for (wave_size = 32; wave_size <= 64; wave_size *= 2) {
        const char *arch = wave_size == 32 ? "gfx1030" : "gfx90a";
        setenv("SIM_ARCH", arch, 1);
        code = compile(kernels_text, arch);
        fputs(compile_log, stderr);
        CHECK(code != NULL);
        for (size_t i = 0; i < count; i++) {
            bool passed = passes(&tests[i]);
            failures += !passed;
            printf("%s %zu - wave %u: %s%s\n", passed ? "ok" : "not ok", ++number, wave_size, tests[i].name,
                   tests[i].death ? " (caught)" : "");
        }
        free(code);
    }
    return failures != 0;
}
