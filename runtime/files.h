#ifndef RUNTIME_FILES_H
#define RUNTIME_FILES_H

#include <stdbool.h>
#include <stddef.h>

// Writes a file whole or not at all, and makes its folders. On failure, errno says why.
bool file_replace(const char *path, const void *bytes, size_t size, bool secret);
// Whether this is what file_replace adds to a name while it writes.
bool file_is_unfinished(const char *suffix);

#endif
