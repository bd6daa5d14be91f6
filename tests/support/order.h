// The order contract on the host. Shares no code with the library: it compares values, never ordinals.
// distribution.h has keys to try it on.
#ifndef ORDER_H
#define ORDER_H

#include "column.h"

typedef struct ordering {
    bool descending;
    bool has_bits; // only bits first_bit to end_bit - 1 count
    int first_bit, end_bit;
    bool (*less)(const void *a, const void *b); // a comparator, in place of the type's order
} ordering;

#define BITS(first, end) .has_bits = true, .first_bit = (first), .end_bit = (end)

// What less=a < b does with 32-bit integers.
bool ints_ascend(const void *a, const void *b);

// The flags that ask for it, apart from a comparator's.
const char *ordering_flags(ordering o);

// Negative if a goes before b, positive if after, and 0 for equal keys.
int compare_keys(prim_type type, ordering o, const void *a, const void *b);

// The stable argsort of `count` keys from `first` on. The indices count from `first`, and last until the next call.
const int64_t *stable_order(const column *keys, int64_t first, int64_t count, ordering o);

// Sets item first + i of one image to item first + order[i] of the other, which may be the same.
void permute(column *to, const column *from, int64_t first, int64_t count, const int64_t *order);
// Sorts these keys in the column's image.
void sort_image(column *keys, int64_t first, int64_t count, ordering o);

#endif
