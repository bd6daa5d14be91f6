#include "gen/isolate.h"
#include "runtime/error.h"
#include "runtime/rtc.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

// Before ROCm 5.3, the compiler is part of the runtime's library.
static const struct library library = {"PRIMGEN_HIPRTC",
                                       {"libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5", "libamdhip64.so.5"},
                                       "ROCM_PATH",
                                       "/lib",
                                       "/opt/rocm"};

// It is loaded apart, as it aborts when it shares its LLVM with PoCL.
static struct {
    struct rtc rtc;
#define MEMBER(name, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    COMGR_FUNCTIONS(MEMBER)
    void *handle;
    int status;
} hiprtc;

static int identify(const struct link *link, struct record *key)
{
    (void)link;
    char path[PATH_MAX];
    const int status = library_find(&library, path);
    if (!status)
        library_identify(path, key);
    return status;
}

// The code object manager, which does the compiling: the one beside hiprtc before the system's.
static void *open_comgr(void)
{
    static const char *const names[] = {"libamd_comgr.so.3", "libamd_comgr.so.2"};
    void *handle = dlsym(hiprtc.handle, "amd_comgr_get_isa_count") ? hiprtc.handle : NULL;
    char path[PATH_MAX];
    for (int index = 0; !handle && index < COUNT_OF(names); index++)
        handle = rtc_neighbour(&hiprtc.rtc, names[index], path) ? isolate_open(path, hiprtc.handle) : NULL;
    for (int index = 0; !handle && index < COUNT_OF(names); index++)
        handle = isolate_open(names[index], hiprtc.handle);
    return handle;
}

static int load(void)
{
#define SHARED(name, nvrtc, own, parameters) {#own, &hiprtc.rtc.name, false},
#define OWN(name, parameters) {#name, &hiprtc.name, false},
    static const struct symbol symbols[] = {RTC_FUNCTIONS(SHARED)}, comgr_symbols[] = {COMGR_FUNCTIONS(OWN)};
    char path[PATH_MAX];
    int status = library_find(&library, path);
    if (status || (!hiprtc.status && !strcmp(path, hiprtc.rtc.path)))
        return status;
    if (!hiprtc.handle || strcmp(path, hiprtc.rtc.path) != 0)
        hiprtc.handle = isolate_open(path, NULL);
    memcpy(hiprtc.rtc.path, path, sizeof path);
    status = library_symbols(hiprtc.handle, path, symbols, COUNT_OF(symbols));
    status = status ? status : library_symbols(open_comgr(), "libamd_comgr", comgr_symbols, COUNT_OF(comgr_symbols));
    return hiprtc.status = status;
}

// An architecture that hiprtc does not know would kill the process.
static int check_arch(const char *arch)
{
    const size_t length = strcspn(arch, ":");
    size_t count = 0;
    hiprtc.amd_comgr_get_isa_count(&count);
    for (size_t index = 0; index < count; index++) {
        const char *name = NULL;
        name = hiprtc.amd_comgr_get_isa_name(index, &name) ? NULL : strstr(name, "--");
        if (name && strcspn(name + 2, ":") == length && !strncmp(name + 2, arch, length))
            return PRIM_OK;
    }
    return fail(PRIM_ERROR_MISSING, "%s does not know %s; set PRIMGEN_HIPRTC to a newer libhiprtc", hiprtc.rtc.path,
                arch);
}

static int compile(const struct link *link, const char *source, struct record *binary, struct record *log)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    char arch[96];
    snprintf(arch, sizeof arch, "--offload-arch=%s", link->device.arch);
    const char *options[] = {
        arch, "-O3", "-std=c++17", "-fwrapv", "-ffp-contract=off", "-fno-gpu-flush-denormals-to-zero", NULL};
    pthread_mutex_lock(&lock);
    int status = load();
    if (!status)
        isolate_enter(hiprtc.handle);
    status = status ? status : check_arch(link->device.arch);
    status = status ? status : rtc_compile(&hiprtc.rtc, source, options, binary, log);
    pthread_mutex_unlock(&lock);
    return status;
}

// Reads the MessagePack integer after a key of the code object's notes.
static int noted(const struct record *binary, const char *key)
{
    const unsigned char *at = memmem(binary->bytes, binary->size, key, strlen(key));
    if (!at || (const char *)at + strlen(key) + 3 > binary->bytes + binary->size)
        return -1;
    at += strlen(key);
    return at[0] < 0x80 ? at[0] : at[0] == 0xcc ? at[1] : at[0] == 0xcd ? at[1] << 8 | at[2] : -1;
}

static void usage(const struct record *binary, const char *log, int *registers, int *spilled)
{
    (void)log;
    *registers = noted(binary, ".vgpr_count");
    *spilled = noted(binary, ".private_segment_fixed_size");
}

const struct compiler hiprtc_compiler = {.identify = identify, .compile = compile, .usage = usage};
