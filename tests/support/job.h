// A job describes a call of a primitive on scalar types, at any size: enough to make its data, run it and check it.
#ifndef JOB_H
#define JOB_H

#include "column.h"
#include "harness.h"

enum { OPERANDS = 16, MOST_ITEM_WORDS = 128 };

// An operand is a type, with any of these.
enum {
    TYPE_BITS = 0xFF,
    // In place of a type, for the jobs of grouping.h: a struct of so many bytes, as type_of_size makes it.
    BYTES_3 = 0x80,
    BYTES_12,
    BYTES_16,
    BYTES_200,
    BYTES_1024,
    CONSTANT = 0x100,
    COUNTING = 0x200,
    ROWS = 0x400,     // with gaps between them
    IN_PLACE = 0x800, // an output on top of the input at the same position
    UNWANTED = 0x1000,
    TAGS = 0x2000, // see grouping.h
    COUNTED_SHIFT = 16,
};
#define COUNTED(type) ((type) << COUNTED_SHIFT)

// AFFINE is a user's operator on u32 that does not commute: it composes maps v -> v * low half + high half.
// TAGGED does so with the high words of u64 items, and checks their tags.
// FIELDWISE keeps the first part of the earlier struct, and adds the others.
typedef enum operation { SUM, PRODUCT, MIN, MAX, AND, OR, XOR, AFFINE, TAGGED, FIELDWISE } operation;

// An expression that is 0 if v has the call's tag, and otherwise reads far outside an array. Expressions have no side
// effects and a wrong result may be thrown away, so nothing else would show that one was given padding.
#define CHECKED(v) "zero[(u32)" #v " == tag ? 0 : 1L << 44]"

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
    // What the flags' where does: the number of the output that takes the item. NULL stands for no where.
    int (*where)(const number *x, int64_t i);
    number step; // if the flags have equal=b - a == step
} job;

// A job's arrays at one size.
typedef struct call {
    job job;
    int inputs, outputs;
    int source, sources;      // the first of the inputs that the map sees, and their number
    int64_t needed[OPERANDS]; // the items that the reference has for each output, whether or not they fit
    int64_t count, length;    // the arrays' count, and the least of the lengths on the device
    column *in[OPERANDS], *out[OPERANDS], *lengths[2 * OPERANDS];
    prim_array in_arrays[OPERANDS], out_arrays[OPERANDS];
    char flags[2048];
    prim_options options;
} call;

// The arguments that prim_run and its like take after the queue.
#define ARGUMENTS(c) (c)->job.name, (c)->in_arrays, (c)->inputs, (c)->out_arrays, (c)->outputs, &(c)->options

prim_type type_of(unsigned operand);
bool any_operand(const job *j, unsigned kind);
// Starts a call that has no arrays yet.
void start_call(call *c, const job *j, int64_t count);
// A row length for `count` items, which loses those that fill no row.
int64_t cut_to_rows(int64_t *count);
// The same for every array, or negative for each its own.
int any_shift(bool misaligned);
column *stage_operand(unsigned operand, int64_t count, int shift, int64_t row_length);
// Makes input k, but does not fill it.
void stage_input(call *c, int k, int64_t count, int shift, int64_t row_length);
// Sends a new length of at least `least`, if the column is there, and gives what that leaves of `count` items.
int64_t refill_length(column *length, int64_t least, int64_t count);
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
// The job's tile, or a guess at it.
int64_t guess_tile(const job *j);
// Does so at sizes round the edges of tiles, aligned and not.
void check_job(const job *j);
// Does so for the rows that are this target's turn.
void check_jobs(const job *jobs, int count, void (*check)(const job *));
#define CHECK_JOBS(jobs) check_jobs(jobs, COUNT(jobs), check_job)
// Does so for each type and built-in operator.
void check_types_and_operators(job j);

#endif
