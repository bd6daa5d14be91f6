// primgen: parallel primitives for CUDA, HIP and OpenCL. The manual is docs/interface.md.
#ifndef PRIMGEN_H
#define PRIMGEN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define PRIM_VERSION "0.1.0"

// What functions that return int give. The numbers never change.
enum {
    PRIM_OK = 0,
    PRIM_ERROR_ARGUMENT = 1, // a wrong array, length, overlap or handle
    PRIM_ERROR_REQUEST = 2,  // a wrong primitive, flag, type, expression or template
    PRIM_ERROR_COMPILE = 3,  // the vendor's compiler refused the kernel
    PRIM_ERROR_MISSING = 4,  // no such library or device
    PRIM_ERROR_MEMORY = 5,   // out of memory, on the host or the device
    PRIM_ERROR_DEVICE = 6,   // any other failure of the vendor's library
};

// The calling thread's last message.
const char *prim_error(void);
const char *prim_version(void);

// Types

typedef uint32_t prim_type;
enum {
    PRIM_I8 = 1,
    PRIM_I16 = 2,
    PRIM_I32 = 3,
    PRIM_I64 = 4,
    PRIM_U8 = 5,
    PRIM_U16 = 6,
    PRIM_U32 = 7,
    PRIM_U64 = 8,
    PRIM_F16 = 9,
    PRIM_BF16 = 10,
    PRIM_F32 = 11,
    PRIM_F64 = 12,
};

// Declares a struct by its fields, such as "float x, y;", and its sizeof. The code is good in this process only.
int prim_struct(prim_type *type, const char *fields, size_t size);
// Bytes per item, or 0 for an unknown code.
size_t prim_type_size(prim_type type);

// Arrays

enum {
    PRIM_KIND_NONE = 0,      // an output that is not wanted
    PRIM_KIND_WRAPPED = 1,   // device memory that the application owns
    PRIM_KIND_ALLOCATED = 2, // device memory from prim_alloc
    PRIM_KIND_CONSTANT = 3,  // memory points to one item on the host
    PRIM_KIND_COUNTING = 4,  // offset is the first value
    PRIM_KIND_INVALID = 5,   // memory points to the reason, which the call that takes the array reports
};

typedef struct prim_array {
    void *memory;   // a device pointer or a cl_mem
    int64_t offset; // in bytes
    prim_type type;
    uint32_t kind;
    int64_t count;             // in items, without the gaps between rows
    int64_t row_length, pitch; // in items; 0 unless the array has rows
    void *count_memory;        // where the length is on the device, if count_type is not 0
    int64_t count_offset;
    prim_type count_type;
    uint32_t spare[5]; // zero
} prim_array;

prim_array prim_wrap(const void *memory, prim_type type, int64_t count);
prim_array prim_slice(prim_array a, int64_t first, int64_t count);
// As many rows of `length` items, `pitch` items apart, as fit in a.
prim_array prim_rows(prim_array a, int64_t length, int64_t pitch);
// The length is read from count[0] on the device, and clamped to between 0 and a's.
prim_array prim_counted(prim_array a, prim_array count);
// *value is copied by each call that takes the array.
prim_array prim_constant(const void *value, prim_type type, int64_t count);
prim_array prim_counting(int64_t first, prim_type type, int64_t count);

// Queues

typedef struct prim_queue prim_queue;

// device is NULL for the best one, or such as "cuda", "hip:1" or "opencl:0".
int prim_open(prim_queue **q, const char *device);
// Borrows a cudaStream_t or hipStream_t (NULL for the default one) or a cl_command_queue.
int prim_attach(prim_queue **q, const char *backend, void *stream);
// Waits. It gives PRIM_ERROR_ARGUMENT, once, if the device found a fault in the arrays of an earlier call.
int prim_finish(prim_queue *q);
void prim_close(prim_queue *q);

int prim_alloc(prim_queue *q, prim_array *a, prim_type type, int64_t count);
void prim_free(prim_queue *q, prim_array a);
// Both wait for the copy, and then report a fault as prim_finish does.
int prim_upload(prim_queue *q, prim_array to, const void *host);
int prim_download(prim_queue *q, void *host, prim_array from);

// Algorithms

// A name that expressions can use: a prim_constant, or a device array to index.
typedef struct prim_value {
    const char *name;
    prim_array array;
} prim_value;

typedef struct prim_options {
    const char *flags; // such as "exclusive op=max init=0"
    const prim_value *values;
    int value_count;
} prim_options;

int prim_run(prim_queue *q, const char *name, const prim_array *in, int inputs, const prim_array *out, int outputs,
             const prim_options *o);

int prim_transform(prim_queue *q, const prim_array *in, int inputs, prim_array out, const prim_options *o);
int prim_reduce(prim_queue *q, prim_array in, prim_array result, const prim_options *o);
int prim_argmin(prim_queue *q, prim_array in, prim_array value, prim_array index, const prim_options *o);
int prim_argmax(prim_queue *q, prim_array in, prim_array value, prim_array index, const prim_options *o);
int prim_scan(prim_queue *q, prim_array in, prim_array out, const prim_options *o);

int prim_sort(prim_queue *q, prim_array keys, prim_array sorted, const prim_options *o);
int prim_sort_pairs(prim_queue *q, prim_array keys, prim_array values, prim_array sorted_keys, prim_array sorted_values,
                    const prim_options *o);
int prim_argsort(prim_queue *q, prim_array keys, prim_array indices, const prim_options *o);
int prim_merge(prim_queue *q, prim_array first, prim_array second, prim_array merged, const prim_options *o);
int prim_merge_pairs(prim_queue *q, prim_array first_keys, prim_array first_values, prim_array second_keys,
                     prim_array second_values, prim_array merged_keys, prim_array merged_values, const prim_options *o);
// k is the length of the outputs, or of their rows.
int prim_top_k(prim_queue *q, prim_array keys, prim_array top, prim_array indices, const prim_options *o);

// The counts that these write stay on the device. Outputs may be shorter than the inputs, and PRIM_NONE if unwanted.
int prim_select(prim_queue *q, prim_array in, prim_array out, prim_array count, const prim_options *o);
int prim_select_flagged(prim_queue *q, prim_array in, prim_array flags, prim_array out, prim_array count,
                        const prim_options *o);
int prim_select_indices(prim_queue *q, prim_array in, prim_array indices, prim_array count, const prim_options *o);
int prim_partition(prim_queue *q, prim_array in, prim_array first, prim_array second, prim_array counts,
                   const prim_options *o);
int prim_partition_flagged(prim_queue *q, prim_array in, prim_array flags, prim_array first, prim_array second,
                           prim_array counts, const prim_options *o);
int prim_partition_three(prim_queue *q, prim_array in, prim_array first, prim_array second, prim_array third,
                         prim_array counts, const prim_options *o);
int prim_unique(prim_queue *q, prim_array keys, prim_array unique, prim_array count, const prim_options *o);
int prim_unique_by_key(prim_queue *q, prim_array keys, prim_array values, prim_array unique, prim_array unique_values,
                       prim_array count, const prim_options *o);
int prim_run_length_encode(prim_queue *q, prim_array keys, prim_array unique, prim_array lengths, prim_array count,
                           const prim_options *o);
int prim_run_length_decode(prim_queue *q, prim_array values, prim_array lengths, prim_array out, prim_array count,
                           const prim_options *o);
int prim_reduce_by_key(prim_queue *q, prim_array keys, prim_array values, prim_array unique, prim_array totals,
                       prim_array count, const prim_options *o);

int prim_scan_by_key(prim_queue *q, prim_array keys, prim_array values, prim_array out, const prim_options *o);
int prim_histogram(prim_queue *q, prim_array samples, prim_array edges, prim_array counts, const prim_options *o);
int prim_histogram_even(prim_queue *q, prim_array samples, double low, double high, prim_array counts,
                        const prim_options *o);

// m + 1 offsets give m segments. With PRIM_NONE for them, the segments are the rows of the first input.
int prim_segmented_reduce(prim_queue *q, prim_array in, prim_array offsets, prim_array out, const prim_options *o);
int prim_segmented_argmin(prim_queue *q, prim_array in, prim_array offsets, prim_array values, prim_array indices,
                          const prim_options *o);
int prim_segmented_argmax(prim_queue *q, prim_array in, prim_array offsets, prim_array values, prim_array indices,
                          const prim_options *o);
int prim_segmented_scan(prim_queue *q, prim_array in, prim_array offsets, prim_array out, const prim_options *o);
int prim_segmented_sort(prim_queue *q, prim_array keys, prim_array offsets, prim_array sorted, const prim_options *o);
int prim_segmented_sort_pairs(prim_queue *q, prim_array keys, prim_array values, prim_array offsets,
                              prim_array sorted_keys, prim_array sorted_values, const prim_options *o);
int prim_segmented_argsort(prim_queue *q, prim_array keys, prim_array offsets, prim_array indices,
                           const prim_options *o);
int prim_segmented_top_k(prim_queue *q, prim_array keys, prim_array offsets, prim_array top, prim_array indices,
                         const prim_options *o);

// Keeping control

typedef struct prim_device {
    char id[16]; // what prim_open takes
    char name[128];
    char arch[64];
    int processors;
    int rank; // 2 for a discrete GPU, 1 for an integrated one, 0 for a CPU
} prim_device;

// Describes up to `capacity` devices, and returns how many there are.
int prim_devices(prim_device *devices, int capacity);

typedef struct prim_native {
    const char *backend; // "cuda", "hip" or "opencl"
    void *context;       // a CUcontext or cl_context; NULL on HIP
    void *stream;        // a stream or cl_command_queue
    prim_device device;
} prim_native;

int prim_get_native(const prim_queue *q, prim_native *native);
// Moves to another stream of the same context. The one before must still exist.
int prim_set_stream(prim_queue *q, void *stream);

// Supplies a queue's state and scratch, in the order of `stream`. allocate returns NULL when it has no memory.
typedef struct prim_allocator {
    void *(*allocate)(void *user, size_t bytes, void *stream);
    void (*release)(void *user, void *memory, void *stream);
    void *user;
} prim_allocator;

// NULL goes back to the default.
int prim_set_allocator(prim_queue *q, const prim_allocator *allocator);
// Gives state and scratch back, in stream order.
int prim_trim(prim_queue *q);

// These take the arguments of prim_run but launch nothing, so the arrays' memory may be NULL.
// After prim_prepare, the call neither compiles nor allocates, at these counts or smaller ones.
int prim_prepare(prim_queue *q, const char *name, const prim_array *in, int inputs, const prim_array *out, int outputs,
                 const prim_options *o);
// The device memory that the call needs: state and scratch together.
int prim_scratch_size(prim_queue *q, size_t *bytes, const char *name, const prim_array *in, int inputs,
                      const prim_array *out, int outputs, const prim_options *o);
// The text lasts until the queue closes.
int prim_source(prim_queue *q, const char **source, const char *name, const prim_array *in, int inputs,
                const prim_array *out, int outputs, const prim_options *o);

// Adds a template to this queue, or replaces one. "device/NAME" makes NAME a primitive for prim_run.
int prim_add_template(prim_queue *q, const char *path, const char *text);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#define PRIM_NONE (prim_array())
// In C++ this points to a temporary: pass it straight to a call.
#define PRIM_OPTS(flags) (&static_cast<const prim_options &>(prim_options{(flags), NULL, 0}))
#else
#define PRIM_NONE ((prim_array){0})
#define PRIM_OPTS(flags) (&(const prim_options){(flags), NULL, 0})
#endif

#endif
