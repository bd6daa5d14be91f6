// What the device cannot beat, measured in the same run as the workloads.
#pragma once

#include "rig.h"

struct Floors {
    double launch_us;
    double read_bytes_per_us;
    double copy_bytes_per_us; // read plus written
};

Floors measure_floors(Rig &rig);
// Of the cell that the rig has just run.
double floor_us(const Floors &floors, const Rig &rig);
