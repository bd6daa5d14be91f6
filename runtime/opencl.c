#include "runtime/vendor/opencl.h"
#include "runtime/backend.h"
#include "runtime/error.h"
#include "runtime/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64 };

static struct {
#define MEMBER(result, name, parameters) result(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    OPENCL_FUNCTIONS(MEMBER)
    void *devices[MOST_DEVICES];
    unsigned device_count;
} cl;

static int check(int result, const char *action)
{
    if (!result)
        return PRIM_OK;
    const bool memory = result == OPENCL_MEM_OBJECT_ALLOCATION_FAILURE || result == OPENCL_OUT_OF_HOST_MEMORY ||
                        result == OPENCL_INVALID_BUFFER_SIZE;
    const char *reason = result == OPENCL_INVALID_WORK_GROUP_SIZE ? "the block is too large for the device, " : "";
    return fail(memory ? PRIM_ERROR_MEMORY : PRIM_ERROR_DEVICE, "cannot %s: %sOpenCL error %d", action,
                memory ? "out of memory, " : reason, result);
}

// Khronos's loader cuts this variable up where it lies, which would hide drivers from the application's children.
static int list_platforms(void **platforms, unsigned *count)
{
    char *drivers = getenv("OCL_ICD_FILENAMES"), *whole = drivers ? strdup(drivers) : NULL;
    const int result = cl.clGetPlatformIDs(MOST_PLATFORMS, platforms, count);
    if (whole)
        memcpy(drivers, whole, strlen(whole) + 1);
    free(whole);
    return result;
}

static int start(int *devices)
{
    static const struct library library = {.variable = "PRIMGEN_OPENCL", .names = {"libOpenCL.so.1"}};
#define SYMBOL(result, name, parameters) {#name, &cl.name, false},
    static const struct symbol symbols[] = {OPENCL_FUNCTIONS(SYMBOL)};
    const int status = library_open(&library, symbols, COUNT_OF(symbols));
    void *platforms[MOST_PLATFORMS];
    unsigned count = 0;
    if (status || list_platforms(platforms, &count))
        count = 0;
    for (unsigned index = 0; index < count && index < MOST_PLATFORMS; index++) {
        const uint64_t types = OPENCL_DEVICE_TYPE_CPU | OPENCL_DEVICE_TYPE_GPU | OPENCL_DEVICE_TYPE_ACCELERATOR;
        const unsigned room = MOST_DEVICES - cl.device_count;
        unsigned found = 0;
        if (!cl.clGetDeviceIDs(platforms[index], types, room, cl.devices + cl.device_count, &found))
            cl.device_count += found < room ? found : room;
    }
    *devices = (int)cl.device_count;
    if (!status && !*devices)
        return fail(PRIM_ERROR_MISSING,
                    "libOpenCL finds no device; install a driver, such as pocl-opencl-icd for the CPU");
    return status;
}

static int describe_device(struct link *link, void *device)
{
    uint64_t type = 0;
    unsigned unified = 0;
    char name[1024] = "";
    int result = cl.clGetDeviceInfo(device, OPENCL_DEVICE_TYPE, sizeof type, &type, NULL);
    result = result ? result : cl.clGetDeviceInfo(device, OPENCL_DEVICE_NAME, sizeof name, name, NULL);
    if (!result)
        result = cl.clGetDeviceInfo(device, OPENCL_DEVICE_MAX_COMPUTE_UNITS, 4, &link->device.processors, NULL);
    cl.clGetDeviceInfo(device, OPENCL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, NULL);
    snprintf(link->device.name, sizeof link->device.name, "%.127s", name);
    snprintf(link->device.arch, sizeof link->device.arch, type & OPENCL_DEVICE_TYPE_CPU ? "cpu" : "gpu");
    link->device.rank = type & OPENCL_DEVICE_TYPE_CPU ? 0 : unified ? 1 : 2;
    link->device_handle = device;
    for (unsigned index = 0; index < cl.device_count; index++)
        link->ordinal = cl.devices[index] == device ? (int)index : link->ordinal;
    return check(result, "query the device");
}

static int describe(struct link *link, int ordinal)
{
    return describe_device(link, cl.devices[ordinal]);
}

static int open_link(struct link *link)
{
    int result = 0;
    link->context = cl.clCreateContext(NULL, 1, &link->device_handle, NULL, NULL, &result);
    if (!result)
        link->stream = cl.clCreateCommandQueue(link->context, link->device_handle, 0, &result);
    link->identity = (uintptr_t)link->context;
    return check(result, "open the device");
}

static int attach(struct link *link, void *stream)
{
    void *context = NULL, *device = NULL;
    uint64_t properties = 0;
    if (!stream || cl.clGetCommandQueueInfo(stream, OPENCL_QUEUE_CONTEXT, sizeof context, &context, NULL) ||
        cl.clGetCommandQueueInfo(stream, OPENCL_QUEUE_DEVICE, sizeof device, &device, NULL) ||
        cl.clGetCommandQueueInfo(stream, OPENCL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL))
        return fail(PRIM_ERROR_ARGUMENT, "OpenCL needs a cl_command_queue to attach to");
    cl.clRetainContext(link->context = context);
    cl.clRetainCommandQueue(link->stream = stream);
    link->identity = (uintptr_t)context;
    link->out_of_order = properties & OPENCL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    return describe_device(link, device);
}

static void detach(struct link *link)
{
    if (link->stream)
        cl.clReleaseCommandQueue(link->stream);
    if (link->context)
        cl.clReleaseContext(link->context);
}

// In a queue that is out of order, a barrier goes before a call's first command and after each.
static int then_barrier(const struct link *link, int result, const char *action)
{
    if (!result && link->out_of_order)
        result = cl.clEnqueueBarrierWithWaitList(link->stream, 0, NULL, NULL);
    return check(result, action);
}

static int enter(const struct link *link, intptr_t *before)
{
    *before = 0;
    return then_barrier(link, 0, "use the queue");
}

// Without a flush, a driver may hold the work back until someone waits.
static void leave(const struct link *link, intptr_t before)
{
    (void)before;
    cl.clFlush(link->stream);
}

static int capturing(const struct link *link, bool *answer)
{
    (void)link;
    *answer = false;
    return PRIM_OK;
}

static int finish(const struct link *link)
{
    return check(cl.clFinish(link->stream), "finish the queue's work");
}

// A buffer outlives the commands that use it, so none needs ordering.
static int allocate(const struct link *link, size_t bytes, size_t zeroed, bool ordered, void **memory)
{
    (void)ordered;
    void *zeros = zeroed ? calloc(1, bytes) : NULL;
    if (zeroed && !zeros)
        return fail_for_memory();
    const uint64_t flags = OPENCL_MEM_READ_WRITE | (zeros ? OPENCL_MEM_COPY_HOST_PTR : 0);
    // Some drivers grant any size, and fail when the buffer is first used.
    uint64_t all = 0;
    int result = cl.clGetDeviceInfo(link->device_handle, OPENCL_DEVICE_GLOBAL_MEM_SIZE, sizeof all, &all, NULL);
    result = result || bytes <= all ? result : OPENCL_INVALID_BUFFER_SIZE;
    if (!result)
        *memory = cl.clCreateBuffer(link->context, flags, bytes, zeros, &result);
    free(zeros);
    return check(result, "allocate device memory");
}

static void release(const struct link *link, void *memory, bool ordered)
{
    (void)link, (void)ordered;
    cl.clReleaseMemObject(memory);
}

static int locate(struct word buffer, struct place *place)
{
    void *parent = NULL;
    size_t size = 0, origin = 0;
    if (cl.clGetMemObjectInfo(buffer.memory, OPENCL_MEM_SIZE, sizeof size, &size, NULL) ||
        cl.clGetMemObjectInfo(buffer.memory, OPENCL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL) ||
        cl.clGetMemObjectInfo(buffer.memory, OPENCL_MEM_OFFSET, sizeof origin, &origin, NULL))
        return fail(PRIM_ERROR_ARGUMENT, "an array's memory is not a cl_mem");
    const uint64_t offset = (uint64_t)buffer.number;
    *place = (struct place){parent ? parent : buffer.memory, origin + offset, offset < size ? size - offset : 0};
    return PRIM_OK;
}

static int clear(const struct link *link, struct word buffer, size_t bytes)
{
    const char zero = 0;
    const int result =
        cl.clEnqueueFillBuffer(link->stream, buffer.memory, &zero, 1, (size_t)buffer.number, bytes, 0, NULL, NULL);
    return then_barrier(link, result, "clear device memory");
}

static int copy(const struct link *link, struct word buffer, void *host, size_t bytes, bool upward)
{
    const int result = (upward ? cl.clEnqueueWriteBuffer : cl.clEnqueueReadBuffer)(
        link->stream, buffer.memory, 1, (size_t)buffer.number, bytes, host, 0, NULL, NULL);
    return result ? check(result, "copy") : finish(link);
}

static int build(const struct link *link, void *program)
{
    uint64_t floats = 0;
    cl.clGetDeviceInfo(link->device_handle, OPENCL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    const char *options =
        floats & OPENCL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w";
    return cl.clBuildProgram(program, 1, &link->device_handle, options, NULL, NULL);
}

static int identify(const struct link *link, struct record *key)
{
    static const unsigned facts[] = {OPENCL_DEVICE_NAME, OPENCL_DEVICE_VERSION, OPENCL_DRIVER_VERSION};
    int result = 0;
    for (int index = 0; !result && index < COUNT_OF(facts); index++) {
        char fact[1024] = "";
        result = cl.clGetDeviceInfo(link->device_handle, facts[index], sizeof fact, fact, NULL);
        record_string(key, fact);
    }
    return check(result, "query the device");
}

// A program has a place for each device of its context.
static int take_binary(const struct link *link, void *program, struct record *binary)
{
    void *devices[MOST_DEVICES] = {0};
    size_t sizes[MOST_DEVICES] = {0}, listed = 0, index = 0;
    char *binaries[MOST_DEVICES] = {0};
    int result = cl.clGetProgramInfo(program, OPENCL_PROGRAM_DEVICES, sizeof devices, devices, &listed);
    result = result ? result : cl.clGetProgramInfo(program, OPENCL_PROGRAM_BINARY_SIZES, listed, sizes, NULL);
    while (index + 1 < listed / sizeof *devices && devices[index] != link->device_handle)
        index++;
    if (!result && !(binaries[index] = record_extend(binary, sizes[index])))
        return fail_for_memory();
    result = result ? result : cl.clGetProgramInfo(program, OPENCL_PROGRAM_BINARIES, listed, binaries, NULL);
    return check(result, "read the kernel's binary");
}

// NVIDIA's compiler ignores #line, so its line number is traced back to the user's text here.
static int fail_to_build(const char *source, const char *log)
{
    static const char file[] = "<kernel>:", directive[] = "#line 1 \"";
    const int status = fail_to_compile("OpenCL", log);
    const char *place = strstr(prim_error(), file), *label = NULL;
    long line = place ? strtol(place + strlen(file), NULL, 10) : 0, within = 0;
    for (const char *at = source; line > 1 && *at; line--, within++, at = strchrnul(at, '\n'), at += *at != 0) {
        at += strspn(at, " ");
        if (!strncmp(at, directive, strlen("#line "))) {
            label = strncmp(at, directive, strlen(directive)) ? NULL : at + strlen(directive);
            within = 0;
        }
    }
    return label ? fail(status, "%.*s:%ld: %s", (int)strcspn(label, "\""), label, within, prim_error()) : status;
}

static int compile(const struct link *link, const char *source, struct record *binary, struct record *log)
{
    int result = 0, status = PRIM_OK;
    void *program = cl.clCreateProgramWithSource(link->context, 1, &source, NULL, &result);
    if (result)
        return check(result, "create a program");
    result = build(link, program);
    if (result == OPENCL_BUILD_PROGRAM_FAILURE) {
        size_t size = 0;
        cl.clGetProgramBuildInfo(program, link->device_handle, OPENCL_PROGRAM_BUILD_LOG, 0, NULL, &size);
        char *text = record_extend(log, size);
        const bool read =
            text && !cl.clGetProgramBuildInfo(program, link->device_handle, OPENCL_PROGRAM_BUILD_LOG, size, text, NULL);
        status = fail_to_build(source, read ? text : "");
    } else {
        status = result ? check(result, "build a program") : take_binary(link, program, binary);
    }
    cl.clReleaseProgram(program);
    return status;
}

static int load(const struct link *link, const struct record *binary, void **module)
{
    int result = 0;
    *module = cl.clCreateProgramWithBinary(link->context, 1, &link->device_handle, &binary->size, &binary->bytes, NULL,
                                           &result);
    if (!result && (result = build(link, *module)))
        cl.clReleaseProgram(*module);
    return check(result, "load a kernel");
}

static void unload(const struct link *link, void *module)
{
    (void)link;
    cl.clReleaseProgram(module);
}

static int function(const struct link *link, void *module, const struct kernel *kernel, void **handle)
{
    (void)link;
    int result = 0;
    *handle = cl.clCreateKernel(module, kernel->name, &result);
    return check(result, "find a kernel in its program");
}

static void drop_function(void *kernel)
{
    cl.clReleaseKernel(kernel);
}

static int launch(const struct link *link, const struct kernel *kernel, void *handle, int64_t blocks,
                  const struct word *arguments)
{
    int result = 0;
    unsigned place = 0;
    for (int index = 0; !result && index < kernel->parameters; index++) {
        const struct word *word = &arguments[index];
        if (kernel->kinds[index] == 'b')
            result = cl.clSetKernelArg(handle, place++, sizeof word->memory, &word->memory);
        if (kernel->kinds[index] == 'v')
            result = cl.clSetKernelArg(handle, place++, (size_t)word->number, word->memory);
        else if (!result)
            result = cl.clSetKernelArg(handle, place++, sizeof word->number, &word->number);
    }
    const size_t threads = (size_t)kernel->threads, all = threads * (size_t)blocks;
    result = result ? result : cl.clEnqueueNDRangeKernel(link->stream, handle, 1, NULL, &all, &threads, 0, NULL, NULL);
    return then_barrier(link, result, "launch a kernel");
}

static const struct compiler compiler = {.identify = identify, .compile = compile};

const struct backend opencl_backend = {
    .name = "opencl",
    .compiler = &compiler,
    .start = start,
    .describe = describe,
    .open = open_link,
    .attach = attach,
    .detach = detach,
    .enter = enter,
    .leave = leave,
    .capturing = capturing,
    .finish = finish,
    .allocate = allocate,
    .release = release,
    .locate = locate,
    .clear = clear,
    .copy = copy,
    .load = load,
    .unload = unload,
    .function = function,
    .drop_function = drop_function,
    .launch = launch,
};
