// The rules of measurement that all the benchmark programs share.
#ifndef BENCH_METHOD_H
#define BENCH_METHOD_H

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

// A time is the median of this many batches, and the sides' batches alternate.
enum { BATCHES = 5 };

static inline double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static inline int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Sorts the times, of which there is an odd number.
static inline double median(double *times, size_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

// A time meets its target within 3% or 0.5 microseconds, whichever is more.
static inline bool meets(double us, double target_us)
{
    return us <= target_us + fmax(0.03 * target_us, 0.5);
}

static inline const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}

#endif
