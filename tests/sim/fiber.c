// makecontext starts a fiber, once. After that the compiler's own setjmp and longjmp switch in a few instructions,
// with no system call and unseen by ASan's interceptors.
#include "fiber.h"

#include "support.h"

#include <sys/mman.h>
#include <ucontext.h>

// Weak, so that a program without ASan can still list the devices.
// NOLINTBEGIN(bugprone-reserved-identifier)
void __sanitizer_start_switch_fiber(void **saved, const void *bottom, size_t size) __attribute__((weak));
void __sanitizer_finish_switch_fiber(void *saved, const void **old_bottom, size_t *old_size) __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

// The odd cache lines keep the tops of the stacks out of each other's cache sets.
static const size_t stride = FIBER_STACK + 4096 + 7 * 64;

static struct {
    void *registers[5];
    bool started;
} fibers[FIBER_COUNT + 1];
static char *stacks;
static void (*fiber_body)(void);

// There are too many stacks for guard pages. The compiler bounds each kernel's frame instead.
static void reserve_stacks(void)
{
    stacks =
        mmap(NULL, FIBER_COUNT * stride, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stacks == MAP_FAILED)
        fail("cannot reserve %zu MB of addresses for stacks", FIBER_COUNT * stride >> 20);
    madvise(stacks, FIBER_COUNT * stride, MADV_NOHUGEPAGE);
}

__attribute__((noinline)) static void start(unsigned fiber)
{
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stacks + fiber * stride, .ss_size = FIBER_STACK};
    makecontext(&context, fiber_body, 0);
    setcontext(&context);
    fail("cannot start a fiber");
}

// __builtin_longjmp may not share a function with __builtin_setjmp.
__attribute__((noinline)) static void resume(unsigned fiber)
{
    if (fibers[fiber].started)
        __builtin_longjmp(fibers[fiber].registers, 1);
    start(fiber);
}

__attribute__((noinline)) void fiber_switch(unsigned from, unsigned to)
{
    fibers[from].started = true;
    if (__builtin_setjmp(fibers[from].registers) == 0)
        resume(to);
}

bool fibers_have_asan(void)
{
    return __sanitizer_start_switch_fiber != NULL;
}

// ASan takes the whole pool for one stack, so it need not hear of switches within it.
void fibers_run(unsigned first, void (*body)(void))
{
    if (!stacks)
        reserve_stacks();
    fiber_body = body;
    void *saved;
    const void *host_bottom;
    size_t host_size;
    __sanitizer_start_switch_fiber(&saved, stacks, FIBER_COUNT * stride);
    __sanitizer_finish_switch_fiber(NULL, &host_bottom, &host_size);
    fiber_switch(FIBER_HOST, first);
    __sanitizer_start_switch_fiber(NULL, host_bottom, host_size);
    __sanitizer_finish_switch_fiber(saved, NULL, NULL);
}
