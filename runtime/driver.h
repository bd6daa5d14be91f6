// What CUDA and HIP have in common, which is all but finding a device and making it current.
#ifndef RUNTIME_DRIVER_H
#define RUNTIME_DRIVER_H

#include "runtime/backend.h"
#include "runtime/vendor/driver.h"

struct driver {
#define DRIVER_MEMBER(name, cuda, hip, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    DRIVER_FUNCTIONS(DRIVER_MEMBER)
    const char *(*error_name)(int result);
    // Launches a kernel that may start before the one ahead of it ends. NULL if the driver cannot.
    int (*launch_early)(void *function, unsigned blocks, unsigned threads, unsigned shared, void *stream,
                        void **arguments);
    // Lets a kernel ask for this much dynamic shared memory. NULL where none does.
    int (*allow_shared)(void *function, int bytes);
    int processors, integrated, pools; // the attributes' numbers
};

extern struct driver cuda_driver, hip_driver;

// Turns a vendor's result into ours; `action` says what was tried.
int driver_check(const struct driver *driver, int result, const char *action);
int driver_start(const struct driver *driver, int *devices);
int driver_describe(struct link *link, int ordinal);
int driver_open_stream(struct link *link);
void driver_close_stream(struct link *link);

int driver_capturing(const struct link *link, bool *capturing);
int driver_finish(const struct link *link);
int driver_allocate(const struct link *link, size_t bytes, size_t zeroed, bool ordered, void **memory);
void driver_release(const struct link *link, void *memory, bool ordered);
int driver_locate(struct word buffer, struct place *place);
int driver_clear(const struct link *link, struct word buffer, size_t bytes);
int driver_copy(const struct link *link, struct word buffer, void *host, size_t bytes, bool upward);
int driver_load(const struct link *link, const struct record *binary, void **module);
void driver_unload(const struct link *link, void *module);
int driver_function(const struct link *link, void *module, const struct kernel *kernel, void **function);
void driver_drop_function(void *function);
int driver_launch(const struct link *link, const struct kernel *kernel, void *function, int64_t blocks,
                  const struct word *arguments);

#define DRIVER_OPERATIONS                                                                                              \
    .capturing = driver_capturing, .finish = driver_finish, .allocate = driver_allocate, .release = driver_release,    \
    .locate = driver_locate, .clear = driver_clear, .copy = driver_copy, .load = driver_load, .unload = driver_unload, \
    .function = driver_function, .drop_function = driver_drop_function, .launch = driver_launch

// The major version of the CUDA driver, or 0 if it is not loaded.
int cuda_major_version(void);

#endif
