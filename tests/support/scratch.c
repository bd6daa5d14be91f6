#include "scratch.h"

#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "vendor.h"

enum { GUARD = 256, POISON = 0xFF, BLOCKS = 1024 };

struct scratch scratch;

static struct block {
    void *memory;
    prim_array whole;
    size_t bytes;
} blocks[BLOCKS];

// The callbacks run inside a call on the queue under test, so they use a queue of their own.
static prim_queue *helper;
// They cannot fail a test either, which would jump out of the library.
static const char *fault;

// A cl_mem cannot be offset, so it is guarded behind only.
static int64_t front_guard(void)
{
    return is_backend("opencl") ? 0 : GUARD;
}

static struct block *find_block(const void *memory)
{
    for (struct block *b = blocks; b < blocks + BLOCKS; b++)
        if (b->memory == memory)
            return b;
    return NULL;
}

static void *spoil(char *image, size_t total)
{
    memset(image, POISON, total);
    for (size_t at = front_guard(); scratch.garbage_mask && at + sizeof(uint32_t) <= total - GUARD;
         at += sizeof(uint32_t))
        *(uint32_t *)(image + at) = random_bits() & scratch.garbage_mask;
    return image;
}

static void *allocate(void *user, size_t bytes, void *stream)
{
    struct scratch *record = user;
    struct block *b = find_block(NULL);
    size_t total = front_guard() + bytes + GUARD;
    record->last_stream = stream;
    if (record->exhausted || !b || prim_alloc(helper, &b->whole, PRIM_U8, (int64_t)total))
        return NULL;
    void *poison = malloc(total);
    if (!poison || prim_upload(helper, b->whole, spoil(poison, total)))
        fault = "scratch could not be poisoned";
    free(poison);
    b->memory = (char *)b->whole.memory + front_guard();
    b->bytes = bytes;
    record->allocations++;
    record->bytes += bytes;
    return b->memory;
}

static bool is_intact(prim_array guard)
{
    unsigned char found[GUARD], wanted[GUARD];
    memset(wanted, POISON, GUARD);
    return prim_download(helper, found, guard) == PRIM_OK && memcmp(found, wanted, guard.count) == 0;
}

static void release(void *user, void *memory, void *stream)
{
    struct scratch *record = user;
    struct block *b = memory ? find_block(memory) : NULL;
    record->last_stream = stream;
    if (!b) {
        fault = "a block was released that is not held";
        return;
    }
    if (wait_for_stream(stream))
        fault = "a block was released on a stream that failed";
    else if (!is_intact(prim_slice(b->whole, 0, front_guard())) ||
             !is_intact(prim_slice(b->whole, b->whole.count - GUARD, GUARD)))
        fault = "something wrote outside a block of state or scratch";
    record->bytes -= b->bytes;
    prim_free(helper, b->whole);
    b->memory = NULL;
}

int open_scratch(void)
{
    return prim_attach(&helper, target.native.backend, target.native.stream);
}

void close_scratch(void)
{
    prim_close(helper);
}

int guard_scratch(prim_queue *q)
{
    scratch.exhausted = false;
    scratch.garbage_mask = 0;
    return prim_set_allocator(q, &(prim_allocator){allocate, release, &scratch});
}

void check_scratch(void)
{
    const char *found = fault;
    fault = NULL;
    REQUIRE(!found, "%s", found);
    REQUIRE(scratch.bytes == 0, "%zu bytes of state or scratch were not given back", scratch.bytes);
}
