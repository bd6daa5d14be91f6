// What the primitives should give, by plain loops, and data that shows when they do not.
#ifndef REFERENCE_H
#define REFERENCE_H

#include "job.h"

const char *operation_flag(const job *j);
// Whether the job combines all its items into one.
bool is_reduction(const job *j);
// Fills items first to end - 1, which the job combines.
void make_data(const job *j, column *c, int64_t first, int64_t end);

// Item i of the inputs that the map sees. A struct gives its first byte.
void read_item(const call *c, int64_t i, number *x);
void map_item(const call *c, int64_t i, number *y);
// These drop an item that the output has no room for.
void put_output(call *c, int k, int64_t i, number value);
void copy_output(call *c, int k, int64_t i, const void *item);
// These combine items first to end - 1. A reduction's results go to item `at` of the outputs, from number k on.
void expect_fold(call *c, int64_t first, int64_t end, int k, int64_t at);
void expect_index(call *c, int64_t first, int64_t end, int64_t at);

#endif
