// The launchers that bench.mk generates for the matrix's rows.
#pragma once

#include "rig.h"

#include <optional>

// The workload's launcher, if it has one, ready to run on these operands.
std::optional<Side> launcher_side(const Cell &cell, const Operands &operands);
