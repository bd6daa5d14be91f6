// Device arrays between guards, each with an image on the host of what the device should hold. A test sends its
// inputs, makes a call, puts the expected results in the images and verifies: that checks outputs, inputs, gaps and
// guards alike.
#ifndef COLUMN_H
#define COLUMN_H

#include "number.h"

typedef struct layout {
    int shift; // items past an aligned address
    int64_t row_length, pitch;
} layout;

typedef struct column {
    prim_array array; // to pass to a call
    prim_type type;
    bool exact; // set it to compare the payloads of NaNs too
    size_t size;
    int64_t count;
    layout layout;
    prim_array whole; // with the guards
    char *image, *items;
} column;

// These last until they are dropped, or the test ends. What is not given is poison.
column *new_column(prim_type type, int64_t count, layout layout);
column *poisoned(prim_type type, int64_t count);
column *holding(prim_type type, const number *values, int64_t count);

#define LIST(...) (const number[]){__VA_ARGS__}, COUNT(((const number[]){__VA_ARGS__}))

void *item_at(const column *c, int64_t i);
number get(const column *c, int64_t i);
void put(column *c, int64_t i, number value);
void put_list(column *c, const number *values, int64_t count);
void poison(column *c);
void send_column(const column *c);

// A column whose image is what the device holds for c, until the next call or check.
const column *fetch_column(const column *c);

// Compares every column with its image, bit for bit apart from the payloads of NaNs.
void verify(void);
void verify_column(const column *c);
// Takes what the device holds as right, apart from the guards and the gaps.
void accept_items(column *c);
void accept_first_items(column *c, int64_t count);

// In the simulator, even a read of a guard then stops the program. Open them again before any other check.
void close_guards(bool closed);

int column_count(void);
// As failures name it.
int column_number(const column *c);
// Frees all but the first `kept`.
void drop_columns(int kept);

#endif
