// Runs one launch: a fiber for each thread, with lanes, waves and blocks interleaved in seeded order.
#ifndef SIM_GRID_H
#define SIM_GRID_H

#include "abi.h"

// What a module's sim_host must point to.
extern struct sim_machine grid_machine;

void grid_run(const struct sim_kernel *kernel, void **arguments, unsigned blocks, unsigned threads, unsigned wave_size);

#endif
