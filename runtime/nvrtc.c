#include "runtime/driver.h"
#include "runtime/error.h"
#include "runtime/rtc.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARCHS = 128 };

struct nvrtc {
    struct rtc rtc;
#define MEMBER(name, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    NVRTC_FUNCTIONS(MEMBER)
};

static int number_of(const struct link *link)
{
    return (int)strtol(link->device.arch + strlen("sm_"), NULL, 10);
}

// Version 13 dropped the GPUs before sm_75, and its code may not load in an older driver.
static int find(const struct link *link, char *path)
{
    static const struct library choices[] = {
        {"PRIMGEN_NVRTC",
         {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2", "libnvrtc.so"},
         "CUDA_HOME",
         "/lib64",
         "/usr/local/cuda"},
        {"PRIMGEN_NVRTC", {"libnvrtc.so.12", "libnvrtc.so.11.2"}, "CUDA_HOME", "/lib64", "/usr/local/cuda"},
    };
    const bool old = number_of(link) < 75 || (cuda_major_version() && cuda_major_version() < 13);
    return old && !library_find(&choices[1], path) ? PRIM_OK : library_find(&choices[0], path);
}

static int identify(const struct link *link, struct record *key)
{
    char path[PATH_MAX];
    const int status = find(link, path);
    if (!status)
        library_identify(path, key);
    return status;
}

static int load(const struct link *link, struct nvrtc *nvrtc, int *version)
{
#define SHARED(name, own, hiprtc, parameters) {#own, &nvrtc->rtc.name, false},
#define OWN(name, parameters) {#name, &nvrtc->name, false},
    const struct symbol symbols[] = {RTC_FUNCTIONS(SHARED) NVRTC_FUNCTIONS(OWN)};
    const char *path = nvrtc->rtc.path;
    int status = find(link, nvrtc->rtc.path);
    status = status ? status : library_symbols(dlopen(path, RTLD_NOW), path, symbols, COUNT_OF(symbols));
    if (status)
        return status;

    // NVRTC opens its builtins by name alone, which fails outside the loader's folders unless they are open already.
    int major = 0, minor = 0;
    char name[64], builtins[PATH_MAX];
    nvrtc->nvrtcVersion(&major, &minor);
    *version = major * 100 + minor;
    snprintf(name, sizeof name, "libnvrtc-builtins.so.%d.%d", major, minor);
    if (rtc_neighbour(&nvrtc->rtc, name, builtins))
        dlopen(builtins, RTLD_LAZY);
    return PRIM_OK;
}

// Asks for a cubin, which any driver of the major version loads. A GPU that NVRTC does not know gets the PTX of the
// newest one before it.
static int choose_arch(const struct link *link, struct nvrtc *nvrtc, char *option, size_t size)
{
    int count = 0, archs[MOST_ARCHS], best = 0;
    if (nvrtc->nvrtcGetNumSupportedArchs(&count) || count > MOST_ARCHS || nvrtc->nvrtcGetSupportedArchs(archs))
        count = 0;
    for (int index = 0; index < count; index++)
        best = archs[index] <= number_of(link) && archs[index] > best ? archs[index] : best;
    if (!best)
        return fail(PRIM_ERROR_MISSING, "%s cannot compile for %s; set PRIMGEN_NVRTC to the path of libnvrtc.so.12",
                    nvrtc->rtc.path, link->device.arch);
    if (best == number_of(link)) {
        snprintf(option, size, "-arch=%s", link->device.arch);
    } else {
        snprintf(option, size, "-arch=compute_%d", best);
        nvrtc->rtc.code_size = nvrtc->nvrtcGetPTXSize;
        nvrtc->rtc.code = nvrtc->nvrtcGetPTX;
    }
    return PRIM_OK;
}

static int compile(const struct link *link, const char *source, struct record *binary, struct record *log)
{
    struct nvrtc nvrtc;
    char arch[80];
    int version = 0;
    int status = load(link, &nvrtc, &version);
    status = status ? status : choose_arch(link, &nvrtc, arch, sizeof arch);
    if (status)
        return status;
    const char *options[] = {arch,
                             "--fmad=false",
                             "--ptxas-options=-v",
                             version >= 1204 ? "--minimal" : NULL,
                             version >= 1209 ? "-no-cache" : NULL,
                             NULL};
    status = rtc_compile(&nvrtc.rtc, source, options, binary, log);
    return status == PRIM_ERROR_COMPILE && strstr(prim_error(), "libnvrtc-builtins") ? PRIM_ERROR_MISSING : status;
}

static int number_after(const char *log, const char *words)
{
    const char *at = strstr(log, words);
    return at ? (int)strtol(at + strlen(words), NULL, 10) : -1;
}

static void usage(const struct record *binary, const char *log, int *registers, int *spilled)
{
    (void)binary;
    *registers = number_after(log, "Used ");
    *spilled = number_after(log, "stack frame, ");
}

const struct compiler nvrtc_compiler = {.identify = identify, .compile = compile, .usage = usage, .concurrent = true};
