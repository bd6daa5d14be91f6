// The kernels of one call, as CUPTI records them.
#pragma once

#include "rig.h"

// Calls the side, and gives a line for each kernel. Launches are slower in this process from then on.
std::string trace_kernels(const Rig &rig, const Side &side);
