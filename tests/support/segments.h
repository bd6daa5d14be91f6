// Seeded segments for the sorts, from all empty to one huge.
#ifndef SEGMENTS_H
#define SEGMENTS_H

#include "sorting.h"

typedef enum lengths {
    EMPTY,
    SINGLE,
    TINY,
    SHORT,
    TILE_EDGES,
    LONG_ONES,
    ONE_HUGE,
    HUGE_AMONG_TINY,
    MIXED,
    PATTERNS
} lengths;

// Segments of about `total` keys in all, which may start late and end early. The offsets last until the next call.
sort_shape segments_of(lengths pattern, int64_t tile, int64_t total);
// Checks a sort by offsets on each pattern, in one tile, a few and many.
void check_offsets(const sorting *s);
// Checks a sort by rows at lengths round the edges of warps and tiles.
void check_rows(const sorting *s);

#endif
