// Turns a plan's kernels into binaries, from the cache or by compiling them side by side.
#ifndef RUNTIME_BUILD_H
#define RUNTIME_BUILD_H

#include "runtime/backend.h"

// One kernel on its way to a binary.
struct build {
    int kernel, status;
    struct record key, binary, log;
    struct record message; // a failure's, as another thread's is out of the caller's sight
};

// Only the link's back end and architecture need be real, except on OpenCL. Free the build even after a failure.
int build_start(struct build *build, const struct link *link, const struct plan *plan, int kernel);
bool build_from_cache(struct build *build);
// Compiles each, and stores it in the cache. Gives the first failure.
int builds_compile(struct build *builds, int count, const struct link *link, const struct plan *plan);
void build_free(struct build *build);

#endif
