// Turns the two things in HIP text that macros cannot express into the shim's SIM_SHARED and SIM_KERNEL, and
// makes functions count their entries.
#ifndef SIM_REWRITE_H
#define SIM_REWRITE_H

#include <stdio.h>

// Lines keep their numbers.
void rewrite_source(FILE *out, const char *source);

#endif
