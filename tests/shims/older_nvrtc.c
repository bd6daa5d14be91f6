// An NVRTC from before a GPU was made. It forwards to the library at OLDER_NVRTC_REAL, but lists only the
// architectures below the number in OLDER_NVRTC_BEFORE. With OLDER_NVRTC_TELL, it names each compile's thread.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARCHS = 128 };

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    if (!value) {
        fprintf(stderr, "older_nvrtc: %s is not set\n", name);
        abort();
    }
    return value;
}

static void *real_function(const char *name)
{
    void *library = dlopen(setting("OLDER_NVRTC_REAL"), RTLD_NOW);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        fprintf(stderr, "older_nvrtc: %s\n", dlerror());
        abort();
    }
    return function;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAL(name, parameters) ((int(*) parameters)real_function(#name))
#define FORWARD(name, parameters, ...)                                                                                 \
    int name parameters                                                                                                \
    {                                                                                                                  \
        return REAL(name, parameters)(__VA_ARGS__);                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
FORWARD(nvrtcVersion, (int *major, int *minor), major, minor)
FORWARD(nvrtcCreateProgram,
        (void **program, const char *source, const char *name, int count, const char **headers, const char **names),
        program, source, name, count, headers, names)
FORWARD(nvrtcGetProgramLogSize, (void *program, size_t *size), program, size)
FORWARD(nvrtcGetProgramLog, (void *program, char *log), program, log)
FORWARD(nvrtcGetCUBINSize, (void *program, size_t *size), program, size)
FORWARD(nvrtcGetCUBIN, (void *program, char *code), program, code)
FORWARD(nvrtcGetPTXSize, (void *program, size_t *size), program, size)
FORWARD(nvrtcGetPTX, (void *program, char *code), program, code)
FORWARD(nvrtcDestroyProgram, (void **program), program)
// clang-format on

int nvrtcCompileProgram(void *program, int count, const char **options)
{
    if (getenv("OLDER_NVRTC_TELL"))
        fprintf(stderr, "thread %lx\n", (unsigned long)pthread_self());
    return REAL(nvrtcCompileProgram, (void *, int, const char **))(program, count, options);
}

// Gives their number.
static int list_older(int archs[MOST_ARCHS])
{
    const long before = strtol(setting("OLDER_NVRTC_BEFORE"), NULL, 10);
    int count = 0, kept = 0;
    if (REAL(nvrtcGetNumSupportedArchs, (int *))(&count) || count > MOST_ARCHS ||
        REAL(nvrtcGetSupportedArchs, (int *))(archs))
        abort();
    for (int index = 0; index < count; index++)
        if (archs[index] < before)
            archs[kept++] = archs[index];
    return kept;
}

int nvrtcGetNumSupportedArchs(int *count)
{
    int older[MOST_ARCHS];
    *count = list_older(older);
    return 0;
}

int nvrtcGetSupportedArchs(int *archs)
{
    int older[MOST_ARCHS];
    const int count = list_older(older);
    memcpy(archs, older, count * sizeof *older);
    return 0;
}
