// Child processes, and temporary folders for them.
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

// Runs the program at the path arguments[0] to its end, keeps the start of what it prints, and returns whether it
// succeeded.
bool run_child(char *const arguments[], char *text, size_t capacity);

void make_temporary_folder(char path[PATH_MAX]);
void remove_folder(const char *path);

#endif
