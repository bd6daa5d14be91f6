// Describes a sort of any kind, segmented or not: enough to make its data at any size, run it and check it.
#ifndef SORTING_H
#define SORTING_H

#include "distribution.h"
#include "job.h"
#include "order.h"

// A tile so short that a few thousand keys take several levels.
#define SHORT_TILE .block = 32, .items = 3

typedef struct sorting {
    prim_type keys;
    prim_type values, indices; // one for pairs, the other for an argsort, or neither
    prim_type offsets;         // for segments by offsets
    ordering order;
    unsigned key_kind, value_kind, out_kind; // ROWS, CONSTANT or COUNTING
    int block, items;
    bool by_rows;       // for segments that are the rows of the keys
    int seed;           // of the samples: 0 follows PRIMGEN_TEST_SEED, and a negative one leaves it to the library
    const char *flags;  // less= and the like
    const char *tuning; // all but the seed
    const prim_value *named;
    int named_count;
    prim_type field;          // a struct key starts with a field of this type, which gets the distribution
    void (*amend)(void *key); // sets the rest, which is otherwise random
} sorting;

// The arrays of one call.
typedef struct sort_shape {
    int64_t count;
    int64_t row_length; // 0 for any
    const int64_t *offsets;
    int64_t segments;
    bool keys_in_place, values_in_place; // where the kinds and sizes allow
    bool misaligned;
} sort_shape;

typedef struct sort_call {
    call call; // for ARGUMENTS
    sorting sorting;
    sort_shape shape;
    column *keys, *values, *offsets, *sorted_keys, *sorted_values, *indices; // NULL where the sort has none
} sort_call;

// A type of this many bytes, for values.
prim_type type_of_size(size_t size);
// In place or not and aligned or not, by chance.
sort_shape any_shape(int64_t count);

// Makes the arrays and fills them.
void stage_sort(sort_call *c, const sorting *s, sort_shape shape, distribution d);
// Sends new keys and values, and poisons the outputs.
void refill_sort(sort_call *c, distribution d);
// Takes up a change to c->sorting's flags.
void join_sort_flags(sort_call *c);
// After the call has run, puts the reference's results in the outputs' images.
void expect_sort(sort_call *c);
// Runs and verifies.
void run_sort(sort_call *c);
// For a call whose results are unspecified: runs it, and verifies the guards and the inputs.
void run_sort_within_bounds(sort_call *c);

// Stages, runs and verifies.
void check_sort(const sorting *s, sort_shape shape, distribution d);
// The most keys that one block sorts.
int64_t tile_of(const sorting *s);
// Enough keys for many tiles, and few enough for this target.
int64_t many_keys(const sorting *s);
// Checks each distribution at this size.
void check_distributions(const sorting *s, int64_t count);
// Checks sizes round the edges of tiles and levels, going round the distributions.
void check_sorting(const sorting *s);
// Does so for the rows that are this target's turn.
void check_sortings(const sorting *rows, int count, void (*check)(const sorting *));
#define CHECK_SORTINGS(rows, check) check_sortings(rows, COUNT(rows), check)

// What prim_scratch_size says at this count.
size_t sort_scratch_size(const sorting *s, int64_t count, int64_t segments);
// Calls prim_prepare for it.
void prepare_sort(const sorting *s, int64_t count, int64_t segments);

#endif
