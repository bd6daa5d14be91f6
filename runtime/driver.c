#include "runtime/driver.h"

#include "runtime/error.h"

static const struct driver *driver_of(const struct link *link)
{
    return link->backend == &cuda_backend ? &cuda_driver : &hip_driver;
}

static void *address_of(struct word buffer)
{
    return (void *)((uintptr_t)buffer.memory + (uintptr_t)buffer.number); // NOLINT(performance-no-int-to-ptr)
}

// Swaps the thread's capture mode. Relaxed, it may allocate and load while some stream is being captured.
static int swap_mode(const struct driver *driver, int mode)
{
    driver->exchange_capture_mode(&mode);
    return mode;
}

int driver_check(const struct driver *driver, int result, const char *action)
{
    if (!result)
        return PRIM_OK;
    return fail(result == DRIVER_OUT_OF_MEMORY ? PRIM_ERROR_MEMORY : PRIM_ERROR_DEVICE, "cannot %s: %s", action,
                driver->error_name(result));
}

int driver_start(const struct driver *driver, int *devices)
{
    int result = driver->init(0);
    result = result ? result : driver->device_count(devices);
    return result ? fail(PRIM_ERROR_MISSING, "the driver finds no device: %s", driver->error_name(result)) : PRIM_OK;
}

int driver_describe(struct link *link, int ordinal)
{
    const struct driver *driver = driver_of(link);
    int integrated = 0, pools = 0;
    int result = driver->device_name(link->device.name, sizeof link->device.name, ordinal);
    result = result ? result : driver->attribute(&link->device.processors, driver->processors, ordinal);
    result = result ? result : driver->attribute(&integrated, driver->integrated, ordinal);
    link->has_pools = !driver->attribute(&pools, driver->pools, ordinal) && pools;
    link->device.rank = integrated ? 1 : 2;
    link->ordinal = ordinal;
    return driver_check(driver, result, "query the device");
}

// The stream is ordered with the default one, so that an application's plain copies see its results.
int driver_open_stream(struct link *link)
{
    intptr_t before = 0;
    int status = link->backend->enter(link, &before);
    if (status)
        return status;
    status = driver_check(driver_of(link), driver_of(link)->create_stream(&link->stream, 0), "create a stream");
    link->owns_stream = !status;
    link->backend->leave(link, before);
    return status;
}

void driver_close_stream(struct link *link)
{
    if (link->owns_stream)
        driver_of(link)->destroy_stream(link->stream);
}

int driver_capturing(const struct link *link, bool *capturing)
{
    int state = 0;
    const int result = driver_of(link)->is_capturing(link->stream, &state);
    *capturing = state != 0;
    return driver_check(driver_of(link), result, "use the stream");
}

int driver_finish(const struct link *link)
{
    return driver_check(driver_of(link), driver_of(link)->synchronize(link->stream), "finish the stream's work");
}

// Uses a stream of its own, as the link's may be capturing.
static int zero_now(const struct driver *driver, void *memory, size_t bytes)
{
    void *stream = NULL;
    int result = driver->create_stream(&stream, DRIVER_STREAM_NON_BLOCKING);
    if (result)
        return result;
    result = driver->fill(memory, 0, bytes, stream);
    result = result ? result : driver->synchronize(stream);
    driver->destroy_stream(stream);
    return result;
}

int driver_allocate(const struct link *link, size_t bytes, size_t zeroed, bool ordered, void **memory)
{
    const struct driver *driver = driver_of(link);
    const int mode = swap_mode(driver, DRIVER_CAPTURE_RELAXED);
    int result = ordered && link->has_pools ? driver->allocate_ordered(memory, bytes, link->stream)
                                            : driver->allocate(memory, bytes);
    if (!result && zeroed && (result = zero_now(driver, *memory, zeroed)))
        driver->release(*memory);
    swap_mode(driver, mode);
    if (result == DRIVER_OUT_OF_MEMORY)
        return fail(PRIM_ERROR_MEMORY, "out of device memory for %zu bytes", bytes);
    return driver_check(driver, result, "allocate device memory");
}

void driver_release(const struct link *link, void *memory, bool ordered)
{
    const struct driver *driver = driver_of(link);
    const int mode = swap_mode(driver, DRIVER_CAPTURE_RELAXED);
    if (ordered && link->has_pools)
        driver->release_ordered(memory, link->stream);
    else
        driver->release(memory);
    swap_mode(driver, mode);
}

int driver_locate(struct word buffer, struct place *place)
{
    *place = (struct place){NULL, (uintptr_t)address_of(buffer), UINT64_MAX};
    return PRIM_OK;
}

int driver_clear(const struct link *link, struct word buffer, size_t bytes)
{
    const struct driver *driver = driver_of(link);
    return driver_check(driver, driver->fill(address_of(buffer), 0, bytes, link->stream), "clear device memory");
}

int driver_copy(const struct link *link, struct word buffer, void *host, size_t bytes, bool upward)
{
    const struct driver *driver = driver_of(link);
    const int result = upward ? driver->upload(address_of(buffer), host, bytes, link->stream)
                              : driver->download(host, address_of(buffer), bytes, link->stream);
    return result ? driver_check(driver, result, "copy") : driver_finish(link);
}

int driver_load(const struct link *link, const struct record *binary, void **module)
{
    const struct driver *driver = driver_of(link);
    const int mode = swap_mode(driver, DRIVER_CAPTURE_RELAXED);
    const int result = driver->load(module, binary->bytes);
    swap_mode(driver, mode);
    return driver_check(driver, result, "load a kernel");
}

void driver_unload(const struct link *link, void *module)
{
    driver_of(link)->unload(module);
}

int driver_function(const struct link *link, void *module, const struct kernel *kernel, void **function)
{
    const struct driver *driver = driver_of(link);
    const int mode = swap_mode(driver, DRIVER_CAPTURE_RELAXED);
    const int found = driver->function(function, module, kernel->name);
    const int allowed = found || !kernel->dynamic_bytes ? 0 : driver->allow_shared(*function, kernel->dynamic_bytes);
    swap_mode(driver, mode);
    return found ? driver_check(driver, found, "find a kernel in its module")
                 : driver_check(driver, allowed, "give a kernel its shared memory");
}

// A function goes with its module.
void driver_drop_function(void *function)
{
    (void)function;
}

int driver_launch(const struct link *link, const struct kernel *kernel, void *function, int64_t blocks,
                  const struct word *arguments)
{
    const struct driver *driver = driver_of(link);
    void *addresses[WALK_STACK], *values[WALK_STACK];
    for (int index = 0; index < kernel->parameters; index++) {
        const char kind = kernel->kinds[index];
        addresses[index] = address_of(arguments[index]);
        values[index] = kind == 'v' ? arguments[index].memory : &addresses[index];
    }
    const unsigned threads = (unsigned)kernel->threads, shared = (unsigned)kernel->dynamic_bytes;
    const int result =
        kernel->early_launch && driver->launch_early
            ? driver->launch_early(function, (unsigned)blocks, threads, shared, link->stream, values)
            : driver->launch(function, (unsigned)blocks, 1, 1, threads, 1, 1, shared, link->stream, values, NULL);
    return driver_check(driver, result, "launch a kernel");
}
