// Modules are shared libraries that hiprtc.c built, loaded from files in memory.
#include "device.h"
#include "fiber.h"
#include "grid.h"
#include "handle.h"
#include "stream.h"
#include "support.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

struct module {
    struct handle handle;
    int device;
    int file; // stays open: its number is the library's name, and ASan's reports read lines from it
    void *library;
};

struct function {
    struct handle handle;
    const struct module *module;
    const struct sim_kernel *kernel;
};

struct launch {
    const struct function *function;
    unsigned blocks, threads;
    unsigned char arguments[SIM_MAX_ARGUMENT_BYTES]; // packed
};

// An application may hold more modules than the usual limit on open files.
__attribute__((constructor)) static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

// The linker puts the section headers last. 0 for what is not ELF.
static size_t image_size(const void *image)
{
    Elf64_Ehdr header;
    if (!image || strncmp(image, ELFMAG, SELFMAG) != 0)
        return 0;
    memcpy(&header, image, sizeof header);
    return header.e_shoff + (size_t)header.e_shnum * header.e_shentsize;
}

static int open_library(struct module *module, const void *image)
{
    size_t size = image_size(image);
    if (size == 0)
        return hipErrorInvalidImage;
    if (write(module->file, image, size) != (ssize_t)size)
        return hipErrorOutOfMemory;
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", module->file);
    module->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!module->library) {
        fprintf(stderr, "simulator: %s\n", dlerror());
        return hipErrorInvalidImage;
    }
    const char *arch = dlsym(module->library, "sim_arch");
    struct sim_machine **host = dlsym(module->library, "sim_host");
    if (!arch || !host || !device_runs(arch))
        return hipErrorNoBinaryForGpu;
    *host = &grid_machine;
    return hipSuccess;
}

static void unload(struct module *module)
{
    for (struct function *function = handle_next(HANDLE_FUNCTION, NULL), *next; function; function = next) {
        next = handle_next(HANDLE_FUNCTION, function);
        if (function->module == module)
            handle_free(HANDLE_FUNCTION, function);
    }
    if (module->library)
        dlclose(module->library);
    close(module->file);
    handle_free(HANDLE_MODULE, module);
}

int hipModuleLoadData(struct module **module, const void *image)
{
    HOLD_LOCK;
    if (!fibers_have_asan())
        fail("kernels need a program that was built with gcc -fsanitize=address,undefined");
    struct module *made = handle_new(HANDLE_MODULE, sizeof *made);
    made->device = device_current();
    made->file = memfd_create("module", MFD_CLOEXEC);
    int error = open_library(made, image);
    if (error)
        unload(made);
    else
        *module = made;
    return error;
}

int hipModuleUnload(struct module *module)
{
    HOLD_LOCK;
    if (!handle_is(HANDLE_MODULE, module))
        return hipErrorInvalidHandle;
    unload(module);
    return hipSuccess;
}

int hipModuleGetFunction(struct function **function, struct module *module, const char *name)
{
    HOLD_LOCK;
    if (!handle_is(HANDLE_MODULE, module))
        return hipErrorInvalidHandle;
    char symbol[1024];
    snprintf(symbol, sizeof symbol, "sim_kernel_%s", name);
    const struct sim_kernel *kernel = dlsym(module->library, symbol);
    if (!kernel)
        return hipErrorNotFound;
    *function = handle_new(HANDLE_FUNCTION, sizeof **function);
    (*function)->module = module;
    (*function)->kernel = kernel;
    return hipSuccess;
}

static unsigned long total_entries(const char *text, bool of_kernels)
{
    HOLD_LOCK;
    unsigned long total = 0;
    for (struct module *module = NULL; (module = handle_next(HANDLE_MODULE, module));)
        for (const struct sim_tally *tally = dlsym(module->library, "sim_tallies"); tally->name; tally++)
            if (tally->is_kernel == of_kernels && strstr(tally->name, text))
                total += *tally->entries;
    return total;
}

unsigned long simEntries(const char *text)
{
    return total_entries(text, false);
}

unsigned long simLaunches(const char *text)
{
    return total_entries(text, true);
}

static int run_launch(void *data)
{
    enum { ALIGNMENT = 64 };
    static _Alignas(ALIGNMENT) unsigned char aligned[SIM_MAX_ARGUMENT_BYTES + SIM_MAX_ARGUMENTS * ALIGNMENT];
    const struct launch *launch = data;
    if (!handle_is(HANDLE_FUNCTION, launch->function))
        fail("a graph launches a kernel whose module was unloaded");
    const struct sim_kernel *kernel = launch->function->kernel;
    void *arguments[SIM_MAX_ARGUMENTS];
    for (size_t i = 0, from = 0, to = 0, size; (size = kernel->argument_sizes[i]); i++) {
        arguments[i] = memcpy(aligned + to, launch->arguments + from, size);
        from += size;
        to += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    grid_run(kernel, arguments, launch->blocks, launch->threads, device_wave_size());
    // Stale pointers here would hide leaks of device memory.
    memset(aligned, 0, sizeof aligned);
    return hipSuccess;
}

int hipModuleLaunchKernel(struct function *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                          struct stream *stream, void **arguments, void **extra)
{
    HOLD_LOCK;
    if (!handle_is(HANDLE_FUNCTION, function) || function->module->device != stream_device(stream))
        return hipErrorInvalidHandle;
    if (grid_y != 1 || grid_z != 1 || block_y != 1 || block_z != 1 || shared_bytes != 0 || extra)
        return hipErrorNotSupported;
    if (grid_x == 0 || block_x == 0 || block_x > SIM_MAX_THREADS || (uint64_t)grid_x * block_x > UINT32_MAX)
        return hipErrorInvalidConfiguration;
    if (block_x > function->kernel->max_threads)
        return hipErrorLaunchFailure;
    struct launch launch = {.function = function, .blocks = grid_x, .threads = block_x};
    for (size_t i = 0, to = 0, size; (size = function->kernel->argument_sizes[i]); i++, to += size) {
        if (!arguments || !arguments[i])
            return hipErrorInvalidValue;
        memcpy(launch.arguments + to, arguments[i], size);
    }
    return stream_submit(stream, run_launch, &launch, sizeof launch);
}
