// A pool of cooperative threads, numbered from 0, which outlive launches.
#ifndef SIM_FIBER_H
#define SIM_FIBER_H

#include <stdbool.h>

// Only the pages of a stack that are touched cost memory. FIBER_HOST stands for the caller of fibers_run.
enum { FIBER_COUNT = 20480, FIBER_STACK = 512 * 1024, FIBER_HOST = FIBER_COUNT };

// Whether the application has ASan's library, which kernels need.
bool fibers_have_asan(void);
// Runs `first`, and returns when a fiber switches to FIBER_HOST. A fiber starts in `body`, which never returns.
void fibers_run(unsigned first, void (*body)(void));
void fiber_switch(unsigned from, unsigned to);

#endif
