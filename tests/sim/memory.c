// Device memory is the host's heap, at the exact size, so ASan sees overruns, late uses and leaks.
#include "stream.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 256 };
static const size_t capacity = (size_t)2 << 30;

struct allocation {
    struct allocation *next;
    uintptr_t hidden_address; // inverted, or LeakSanitizer would take this list for a user of the memory
    size_t size;
};

struct transfer {
    void *to, *from; // a memset has no `from`
    const void *device_side;
    size_t size;
    unsigned char value;
};

static struct allocation *allocations;
static size_t used;

static int allocate_on_device(void **memory, size_t size)
{
    *memory = NULL;
    if (size == 0)
        return hipSuccess;
    if (size <= capacity - used)
        *memory = allocate_garbage(size, ALIGNMENT);
    if (!*memory)
        return hipErrorOutOfMemory;
    struct allocation *allocation = allocate(sizeof *allocation);
    *allocation = (struct allocation){allocations, ~(uintptr_t)*memory, size};
    allocations = allocation;
    used += size;
    return hipSuccess;
}

static int free_on_device(void *memory)
{
    if (!memory)
        return hipSuccess;
    for (struct allocation **link = &allocations; *link; link = &(*link)->next) {
        struct allocation *allocation = *link;
        if (~allocation->hidden_address != (uintptr_t)memory)
            continue;
        *link = allocation->next;
        used -= allocation->size;
        free(allocation);
        free(memory);
        return hipSuccess;
    }
    return hipErrorInvalidValue;
}

static bool is_on_device(const void *memory, size_t size)
{
    for (const struct allocation *allocation = allocations; allocation; allocation = allocation->next) {
        size_t offset = (uintptr_t)memory - ~allocation->hidden_address;
        if (offset < allocation->size && size <= allocation->size - offset)
            return true;
    }
    return false;
}

static int run_transfer(void *data)
{
    const struct transfer *transfer = data;
    if (transfer->size == 0)
        return hipSuccess;
    if (!transfer->to || !is_on_device(transfer->device_side, transfer->size))
        return hipErrorInvalidValue;
    if (transfer->from)
        memcpy(transfer->to, transfer->from, transfer->size);
    else
        memset(transfer->to, transfer->value, transfer->size);
    return hipSuccess;
}

static int submit(struct stream *stream, struct transfer transfer)
{
    HOLD_LOCK;
    return stream_submit(stream, run_transfer, &transfer, sizeof transfer);
}

// Graphs have no memory nodes here.
static int check_pool_call(struct stream *stream)
{
    int error = stream_check(stream);
    if (error)
        return error;
    int has_pools = 0;
    hipDeviceGetAttribute(&has_pools, hipDeviceAttributeMemoryPoolsSupported, stream_device(stream));
    return has_pools && !stream_is_capturing(stream) ? hipSuccess : hipErrorNotSupported;
}

int hipMalloc(void **memory, size_t size)
{
    HOLD_LOCK;
    int error = stream_check_unsafe_call();
    return error ? error : allocate_on_device(memory, size);
}

int hipFree(void *memory)
{
    HOLD_LOCK;
    int error = stream_check_unsafe_call();
    return error ? error : free_on_device(memory);
}

int hipMallocAsync(void **memory, size_t size, struct stream *stream)
{
    HOLD_LOCK;
    int error = check_pool_call(stream);
    return error ? error : allocate_on_device(memory, size);
}

int hipFreeAsync(void *memory, struct stream *stream)
{
    HOLD_LOCK;
    int error = check_pool_call(stream);
    return error ? error : free_on_device(memory);
}

int hipMemsetD8Async(void *to, unsigned char value, size_t size, struct stream *stream)
{
    return submit(stream, (struct transfer){.to = to, .device_side = to, .size = size, .value = value});
}

int hipMemcpyHtoDAsync(void *to, void *from, size_t size, struct stream *stream)
{
    if (size && !from)
        return hipErrorInvalidValue;
    return submit(stream, (struct transfer){.to = to, .from = from, .device_side = to, .size = size});
}

int hipMemcpyDtoHAsync(void *to, void *from, size_t size, struct stream *stream)
{
    return submit(stream, (struct transfer){.to = to, .from = from, .device_side = from, .size = size});
}
