#include "segments.h"

enum { MOST_SEGMENTS = 4000 };

static int64_t offsets[MOST_SEGMENTS + 1];

int64_t segment_length(lengths pattern, int64_t k, int64_t tile, int64_t total)
{
    switch (pattern) {
    case EMPTY:
        return 0;
    case SINGLE:
        return 1;
    case TINY:
        return random_below(5);
    case SHORT:
        return random_below(tile / 2);
    case TILE_EDGES:
        return tile / 2 * (1 + random_below(4)) - 1 + random_below(3);
    case LONG_ONES:
        return tile + random_below(total / 4);
    case ONE_HUGE:
        return total;
    case HUGE_AMONG_TINY:
        return k == 300 ? total / 2 : random_below(3);
    case PARETO:
        return total / (1 + random_below(total));
    case WHOLE_TILES:
        return tile * (1 + random_below(3));
    case EMPTY_STRETCHES:
        return k % (2 * tile + 9) < 7 ? random_below(total / 16 + 2) : 0;
    case TINY_AMONG_LONG:
        return random_below(2) ? random_below(3) : tile / 2 + random_below(2 * tile);
    case SHORT_BEFORE_HUGE:
        return k < total / tile ? random_below(70) : total;
    default:
        return random_below(3) ? random_below(total) >> random_below(20) >> 2 : 0;
    }
}

sort_shape segments_of(lengths pattern, int64_t tile, int64_t total)
{
    int64_t m = 0, most = MOST_SEGMENTS - random_below(MOST_SEGMENTS / 2);
    offsets[0] = random_below(2) ? random_below(2 * tile) : 0;
    for (; m < most && offsets[m] < offsets[0] + total; m++)
        offsets[m + 1] = offsets[m] + segment_length(pattern, m, tile, total);
    sort_shape shape = any_shape(offsets[m] + (random_below(2) ? random_below(2 * tile) : 0));
    shape.offsets = offsets;
    shape.segments = m;
    return shape;
}

void check_offsets(const sorting *s)
{
    int64_t tile = tile_of(s), totals[] = {tile / 2, 3 * tile, many_keys(s) / 3};
    for (int n = 0; n < COUNT(totals); n++)
        for (int pattern = 0; pattern < PATTERNS; pattern++)
            check_sort(s, segments_of(pattern, tile, totals[n]), random_below(DISTRIBUTIONS));
}

void check_rows(const sorting *s)
{
    int64_t tile = tile_of(s), many = many_keys(s) / 3;
    int64_t row_lengths[] = {1, 2, 31, 32, 33, tile / 2, tile / 2 + 1, tile - 1, tile, tile + 1, 3 * tile + 5, many};
    for (int n = 0; n < COUNT(row_lengths); n++) {
        int64_t length = row_lengths[n], rows[] = {n % 2, 2 + random_below(1 + many / length / 2)};
        for (int r = 0; r < COUNT(rows); r++) {
            sort_shape shape = any_shape(rows[r] * length);
            shape.row_length = length;
            check_sort(s, shape, random_below(DISTRIBUTIONS));
        }
    }
}
