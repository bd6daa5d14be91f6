// Sums up cells that were compared with CUB.
#pragma once

#include <algorithm>
#include <cmath>

struct Tally {
    int cells = 0, met = 0;
    double log_sum = 0, least = INFINITY;

    void add(double ratio, bool is_met)
    {
        cells++;
        met += is_met;
        log_sum += std::log(ratio);
        least = std::min(least, ratio);
    }

    double geometric_mean() const
    {
        return std::exp(log_sum / cells);
    }
};
