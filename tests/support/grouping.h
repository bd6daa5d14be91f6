// Jobs whose work depends on how their items fall into groups: selections and partitions, runs, and segments.
//
// Offsets are the last input, and UNWANTED ones stand for rows. An input with TAGS has u64 items whose low word is the
// call's tag, unless they lie outside its segments or its length; the flags can then use CHECKED. With the
// operators TAGGED and FIELDWISE, any init stands for a random one.
#ifndef GROUPING_H
#define GROUPING_H

#include "segments.h"

// A job's flags and tile.
#define TILED(block, items, rest) .flags = "block=" #block " items=" #items " " rest, .tile = (int64_t)(block) * (items)

typedef enum family { SELECTS, FINDS_RUNS, DECODES, TAKES_SEGMENTS } family;

// For the outputs whose length depends on the data. With the last two, one of them is too short, if it has any items.
typedef enum room { AMPLE, EXACT, ONE_SHORT, FAR_SHORT, ROOMS } room;

typedef struct group_shape {
    int64_t count;      // of items; a decode's are those of its output
    lengths pattern;    // of runs or segments. A selection sends each run to one output
    int percent;        // of a selection's runs that go to the first output
    int64_t row_length; // where the rows are the segments
    room room;
    bool misaligned;
} group_shape;

typedef struct group_call {
    call call; // for ARGUMENTS
    family family;
    group_shape shape;
    column *bounds;   // the offsets or a decode's lengths, if there are any
    int64_t segments; // that count
    uint32_t tag;
    uint64_t init[MOST_ITEM_WORDS];
    char init_text[32];
    prim_value values[OPERANDS];
} group_call;

// The rest by chance.
group_shape any_groups(const job *j, int64_t count, lengths pattern);

// Makes the arrays and fills them.
void stage_groups(group_call *g, const job *j, group_shape shape);
// Puts the reference's results in the outputs' images.
void expect_groups(group_call *g);
// Runs, waits and verifies. An output that is too short must be reported.
void run_groups(group_call *g);
// For a call whose results are unspecified: the wait must report `cause`, and the guards and inputs be intact.
void run_faulty_groups(group_call *g, const char *cause);
// The next wait reports it, and the one after does not.
void require_fault(const char *primitive, const char *cause);

// Stages, runs and verifies.
void check_groups(const job *j, group_shape shape);
// Does so at sizes round the edges of tiles, and for each pattern.
void check_grouping(const job *j);
#define CHECK_GROUPINGS(jobs) check_jobs(jobs, COUNT(jobs), check_grouping)
// Does so for some of these jobs, each with a random tile, tuning and kinds of input.
void check_random_groupings(const job *const *jobs, int count);

// A float job gives the same bits on every run, from data whose sums depend on their order.
void check_repeats(const job *j);
// Arrays that overlap, differ in length or have no room for a result that is always there are refused.
void check_refusals(const job *j);
// At 2^31 - 1 items, and as many segments, state and scratch are a small part of the input.
void check_scratch_size(const job *j);

// For the files that make up this module.

// The number of outputs that a selection shares its items among.
int parts_of(const job *j);
// The one that takes item i, or any greater number.
int part_of_item(const group_call *g, int64_t i);
// Fills the images of the inputs, apart from offsets and lengths. Group k is items bounds[k] to bounds[k + 1] - 1.
void fill_groups(group_call *g, const int64_t *bounds, int64_t groups);

#endif
