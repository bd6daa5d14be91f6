// Two devices of the architecture SIM_ARCH.
#ifndef SIM_DEVICE_H
#define SIM_DEVICE_H

#include <stdbool.h>

enum { DEVICE_COUNT = 2 };

int device_current(void);
unsigned device_wave_size(void);
// Whether a binary for `target` loads: the processor is the same, and so is each feature that the target names.
bool device_runs(const char *target);

#endif
