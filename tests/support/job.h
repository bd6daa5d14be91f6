// A job describes a call of a primitive on scalar types, at any size: enough to make its data, run it and check it.
#ifndef JOB_H
#define JOB_H

#include "column.h"
#include "harness.h"

enum { OPERANDS = 16 };

// An operand is a type, with any of these.
enum {
    TYPE_BITS = 0xFF,
    CONSTANT = 0x100,
    COUNTING = 0x200,
    ROWS = 0x400,     // with gaps between them
    IN_PLACE = 0x800, // an output on top of the input at the same position
    UNWANTED = 0x1000,
    COUNTED_SHIFT = 16,
};
#define COUNTED(type) ((type) << COUNTED_SHIFT)

// AFFINE is a user's operator on u32 that does not commute: it composes maps v -> v * low half + high half.
typedef enum operation { SUM, PRODUCT, MIN, MAX, AND, OR, XOR, AFFINE } operation;

typedef struct job {
    const char *name;
    unsigned in[OPERANDS], out[OPERANDS];
    const char *flags; // all but op, init and exclusive
    // What the flags' map does, from the inputs' items to the outputs'. NULL passes them on.
    void (*map)(const number *x, int64_t i, number *y);
    operation op;
    bool exclusive;
    const char *init; // a number, also passed as a flag unless a value has that name
    const prim_value *values;
    int value_count;
    number (*data)(prim_type type, int64_t i); // NULL for data whose result is exact in any order
    int64_t tile;                              // block * items, if the flags set them
    int64_t longest;                           // a size to add to the usual ones
} job;

// A job's arrays at one size.
typedef struct call {
    job job;
    int inputs, outputs;
    int64_t count, length; // the arrays' count, and the least of the lengths on the device
    column *in[OPERANDS], *out[OPERANDS], *lengths[2 * OPERANDS];
    prim_array in_arrays[OPERANDS], out_arrays[OPERANDS];
    char flags[2048];
    prim_options options;
} call;

// The arguments that prim_run and its like take after the queue.
#define ARGUMENTS(c) (c)->job.name, (c)->in_arrays, (c)->inputs, (c)->out_arrays, (c)->outputs, &(c)->options

// The array to pass for a column that stands for an operand of any kind. A counting one gets its items here.
prim_array input_of_kind(unsigned operand, column *in);
// Sends such a column. A constant one first repeats its first item.
void send_of_kind(unsigned operand, column *in);
// Makes the arrays and fills them.
void stage_call(call *c, const job *j, int64_t count, bool misaligned);
// Sends new data and lengths, and poisons the outputs.
void refill_call(call *c);
// Puts the reference's results in the outputs' images.
void expect_call(call *c);

// Stages, runs and verifies.
void check_size(const job *j, int64_t count, bool misaligned);
// Does so at sizes round the edges of tiles, aligned and not.
void check_job(const job *j);
// Does so for the rows that are this target's turn.
void check_jobs(const job *jobs, int count);
#define CHECK_JOBS(jobs) check_jobs(jobs, COUNT(jobs))
// Does so for each type and built-in operator.
void check_types_and_operators(job j);

#endif
