// The launchers that bench.mk generates for the matrix's rows.
#pragma once

#include "rig.h"

// The workload's launcher, ready to run on these operands.
Side launcher_side(const Workload &workload, const Operands &operands);
