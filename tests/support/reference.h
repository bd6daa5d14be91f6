// What the primitives should give, by plain loops, and data that shows when they do not.
#ifndef REFERENCE_H
#define REFERENCE_H

#include "job.h"

const char *operation_flag(operation op);
// Whether the job combines all its items into one.
bool is_reduction(const job *j);
void make_data(const job *j, column *c);

#endif
