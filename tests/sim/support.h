// Failure, allocation, seeded chance and the one lock, for all of the simulator's libamdhip64.so.
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include <stddef.h>
#include <stdint.h>

// Prints the message with the seed, and aborts.
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Zeroed; never NULL.
void *allocate(size_t size);
// Full of garbage; NULL if the host has no memory.
void *allocate_garbage(size_t size, size_t alignment);
void fill_garbage(void *memory, size_t size);
// An environment variable as a number.
uint64_t setting(const char *name, uint64_t fallback);
// From the sequence that SIM_SEED selects.
uint32_t random_below(uint32_t limit);

// Holds the lock to the end of the enclosing block. Everything runs under it, kernels too.
#define HOLD_LOCK const int lock_holder __attribute__((cleanup(release_lock), unused)) = take_lock()
int take_lock(void);
void release_lock(const int *holder);

#endif
