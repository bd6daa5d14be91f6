#include "support.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static uint64_t seed, state;

static void read_seed(void)
{
    state = seed = setting("SIM_SEED", 1);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("simulator: ", stderr);
    vfprintf(stderr, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized): a false alarm after other files
    va_end(arguments);
    fprintf(stderr, " (SIM_SEED=%" PRIu64 ")\n", seed);
    abort();
}

void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        fail("the host is out of memory");
    return memory;
}

// SplitMix64
static uint64_t random_bits(void)
{
    uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

uint32_t random_below(uint32_t limit)
{
    return (uint32_t)((random_bits() >> 32) * limit >> 32);
}

void fill_garbage(void *memory, size_t size)
{
    uint64_t bits = random_bits();
    char *to = memory;
    for (; size >= sizeof bits; to += sizeof bits, size -= sizeof bits, bits += 0xd1342543de82ef95)
        memcpy(to, &bits, sizeof bits);
    memcpy(to, &bits, size);
}

void *allocate_garbage(size_t size, size_t alignment)
{
    void *memory;
    if (posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, size) != 0)
        return NULL;
    fill_garbage(memory, size);
    return memory;
}

uint64_t setting(const char *name, uint64_t fallback)
{
    const char *text = getenv(name);
    if (!text || !*text)
        return fallback;
    char *end;
    uint64_t value = strtoull(text, &end, 0);
    if (*end)
        fail("%s must be a number, not '%s'", name, text);
    return value;
}

int take_lock(void)
{
    static pthread_once_t seeded = PTHREAD_ONCE_INIT;
    pthread_once(&seeded, read_seed);
    // A test framework may catch a kernel's fault and jump to its next test.
    if (pthread_mutex_lock(&lock) != 0)
        fail("an earlier call on this thread never returned");
    return 0;
}

void release_lock(const int *holder)
{
    (void)holder;
    pthread_mutex_unlock(&lock);
}
