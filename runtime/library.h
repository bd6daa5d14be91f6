// Finds and opens vendors' libraries at run time.
#ifndef RUNTIME_LIBRARY_H
#define RUNTIME_LIBRARY_H

#include "gen/record.h"

#include <limits.h>

struct library {
    const char *variable; // names a path in the environment
    const char *names[6]; // the best first
    const char *toolkit_variable, *toolkit_folder, *usual_toolkit;
};

struct symbol {
    const char *name; // NULL if this vendor has none
    void *place;
    bool optional;
};

// Finds the file without loading it.
int library_find(const struct library *library, char path[PATH_MAX]);
// Adds what tells one file from another to a key.
void library_identify(const char *path, struct record *key);
int library_symbols(void *handle, const char *path, const struct symbol *symbols, int count);
// Finds it, opens it for good and takes its symbols.
int library_open(const struct library *library, const struct symbol *symbols, int count);

#endif
