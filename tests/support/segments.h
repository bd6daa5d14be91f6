// Seeded segments, from all empty to one huge.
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
    PATTERNS, // of the sorts, which leave out the rest
    PARETO = PATTERNS,
    WHOLE_TILES,
    EMPTY_STRETCHES, // of several tiles of segments
    TINY_AMONG_LONG,
    SHORT_BEFORE_HUGE, // so few that the mean is long
    ALL_PATTERNS
} lengths;

// The length of segment k, among `total` items. The tile and the total must be at least 4.
int64_t segment_length(lengths pattern, int64_t k, int64_t tile, int64_t total);

// Segments of about `total` keys in all, which may start late and end early. The offsets last until the next call.
sort_shape segments_of(lengths pattern, int64_t tile, int64_t total);
// Checks a sort by offsets on each pattern, in one tile, a few and many.
void check_offsets(const sorting *s);
// Checks a sort by rows at lengths round the edges of warps and tiles.
void check_rows(const sorting *s);

#endif
