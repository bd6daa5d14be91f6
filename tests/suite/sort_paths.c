// Shows, by the simulator's counts, that each size class and each fallback of the sort is taken when it should be.
#include <string.h>

#include "segments.h"
#include "vendor.h"

enum {
    WINDOWS,
    SURVEY,
    PARTITION,
    FINISH,
    FEW,
    PLACES,
    RADIX,
    TALLY,
    SPLITTERS,
    RADIX_PASSES,
    OVERSIZED,
    COUNT_SPLITTERS,
    GUESS,
    UNDO,
    VOTES,
    TILE_PASSES,
    PATHS
};

static const char *const path_names[PATHS] = {"_windows",     "_survey",      "_partition",   "_finish",
                                              "_few",         "_places",      "_radix",       "_tally",
                                              "splitters",    "radix_passes", "oversized",    "count_splitters",
                                              "guess_digits", "_undo",        "count_digits", "radix_pass_store"};

// Launches of the kernels, and entries into the fallbacks.
typedef struct taken {
    unsigned long times[PATHS];
} taken;

static const sorting plain = {.keys = PRIM_U32};
static const sorting short_pairs = {PRIM_F32, PRIM_I32, SHORT_TILE};

static unsigned long total(int path)
{
    unsigned long (*count)(const char *) = vendor_function(NULL, path < SPLITTERS ? "simLaunches" : "simEntries", NULL);
    return count(path_names[path]);
}

// The results are checked too.
static taken paths_of(const sorting *s, sort_shape shape, distribution d)
{
    taken t;
    for (int path = 0; path < PATHS; path++)
        t.times[path] = total(path);
    check_sort(s, shape, d);
    for (int path = 0; path < PATHS; path++)
        t.times[path] = total(path) - t.times[path];
    return t;
}

#define TAKEN(t, path) REQUIRE((t).times[path] > 0, "%s was not taken", path_names[path])
#define TIMES(t, path, wanted)                                                                                         \
    REQUIRE((t).times[path] == (wanted), "%s was taken %lu times, not %d", path_names[path], (t).times[path], wanted)

static int levels_at(const sorting *s, int64_t count)
{
    taken t = paths_of(s, any_shape(count), UNIFORM);
    int levels = (int)t.times[PARTITION];
    TIMES(t, SURVEY, (unsigned)levels);
    TIMES(t, FINISH, 1);
    TIMES(t, WINDOWS, 0);
    return levels;
}

static void one_tile_takes_one_kernel(void)
{
    const sorting *both[] = {&plain, &short_pairs};
    for (int k = 0; k < COUNT(both); k++) {
        int64_t tile = tile_of(both[k]);
        CHECK(levels_at(both[k], 2) == 0 && levels_at(both[k], tile) == 0);
        CHECK(levels_at(both[k], tile + 1) == 1);
    }
}

// Bisects to the last count of each number of levels, and tries both sides of it.
static void levels_are_added_one_by_one(void)
{
    int64_t low = tile_of(&short_pairs) + 1;
    for (int levels = 1; levels < 3; levels++) {
        int64_t high = 2 * low;
        for (; levels_at(&short_pairs, high) <= levels; high *= 2) {
            REQUIRE(high < 300000, "there are still only %d levels", levels);
            low = high;
        }
        while (high - low > 1) {
            int64_t middle = (low + high) / 2;
            *(levels_at(&short_pairs, middle) > levels ? &high : &low) = middle;
        }
        CHECK(levels_at(&short_pairs, low) == levels && levels_at(&short_pairs, high) == levels + 1);
        check_sort(&short_pairs, any_shape(low), ZIPF);
        check_sort(&short_pairs, any_shape(high), CLUSTERS);
        low = high;
    }
}

static void even_keys_take_no_fallback(void)
{
    static const distribution even[] = {UNIFORM, SORTED, REVERSED};
    int64_t counts[] = {1000, tile_of(&plain), 100000};
    for (int d = 0; d < COUNT(even); d++) {
        for (int n = 0; n < COUNT(counts); n++) {
            taken t = paths_of(&plain, any_shape(counts[n]), even[d]);
            for (int path = SPLITTERS; path <= OVERSIZED; path++)
                TIMES(t, path, 0);
        }
    }
}

static void uneven_keys_take_splitters(void)
{
    static const distribution uneven[] = {ZIPF, LOW_ENTROPY, MAGNITUDES};
    for (int d = 0; d < COUNT(uneven); d++) {
        taken t = paths_of(&plain, any_shape(100000), uneven[d]);
        TAKEN(t, SPLITTERS);
    }
}

static void smooth_keys_take_a_table(void)
{
    static const sorting floats = {.keys = PRIM_F32};
    taken t = paths_of(&floats, any_shape(100000), NORMAL);
    TIMES(t, SPLITTERS, 0);
    TIMES(t, OVERSIZED, 0);
}

// However many keys are equal, they need no sorting among themselves.
static void ties_make_no_oversized_bucket(void)
{
    static const distribution tied[] = {ALL_EQUAL, TWO_VALUES};
    for (int d = 0; d < COUNT(tied); d++) {
        taken t = paths_of(&plain, any_shape(100000), tied[d]);
        TIMES(t, OVERSIZED, 0);
    }
}

static void crowded_tiles_take_radix_passes(void)
{
    static const distribution crowded[] = {FAR_OUTLIER, MAGNITUDES, CLUSTERS};
    for (int d = 0; d < COUNT(crowded); d++) {
        taken t = paths_of(&plain, any_shape(tile_of(&plain)), crowded[d]);
        TAKEN(t, RADIX_PASSES);
    }
}

static void check_overflow(const sorting *given)
{
    sorting s = *given;
    s.tuning = "fill:100,samples:1";
    static const distribution spread[] = {UNIFORM, NORMAL, MAGNITUDES, RANDOM_BITS};
    for (int d = 0; d < COUNT(spread); d++) {
        taken t = paths_of(&s, any_shape(d % 2 ? 15000 : 3000), spread[d]);
        TAKEN(t, OVERSIZED);
    }
    check_distributions(&s, 2000);
}

static void poor_samples_make_oversized_buckets(void)
{
    static const sorting others[] = {
        {PRIM_U64, .order.descending = true, .block = 40, .items = 2},
        {PRIM_I32, .indices = PRIM_I32, .order.less = ints_ascend, SHORT_TILE, .flags = "less=a < b"},
    };
    check_overflow(&short_pairs);
    // One for each wave width.
    for (int k = 0; k < COUNT(others); k++)
        if (my_turn(k + 1))
            check_overflow(&others[k]);
}

// The simulator serves lanes in any order, so the guess that atomics are stable fails there, and must be noticed.
static void wrong_guesses_are_redone(void)
{
    static const sorting guessing = {PRIM_U32, PRIM_I32, .block = 128, .items = 17, .tuning = "lanes_in_order:1"};
    taken t = paths_of(&guessing, any_shape(tile_of(&guessing)), FAR_OUTLIER);
    TAKEN(t, UNDO);
    TAKEN(t, VOTES);
    t = paths_of(&guessing, any_shape(50000), UNIFORM);
    TIMES(t, RADIX_PASSES, 0);
    // Only warps of 32 lanes guess in a partition.
    REQUIRE(t.times[VOTES] > 50000 / 17 / 2 && (t.times[GUESS] > 0) == !strncmp(target.native.device.arch, "gfx1", 4),
            "%lu guesses and %lu votes", t.times[GUESS], t.times[VOTES]);
    check_distributions(&guessing, tile_of(&guessing) - 1);
    check_sort(&guessing, any_shape(50000), THOUSAND_VALUES);
}

static void few_keys_count_those_before_them(void)
{
    const sorting rows[] = {
        {PRIM_F32, PRIM_I16, .order.descending = true, SHORT_TILE, .tuning = "compare_all:5120"},
        {PRIM_U32, .indices = PRIM_I32, SHORT_TILE, .tuning = "compare_all:5120"},
    };
    for (int k = 0; k < COUNT(rows); k++) {
        for (int d = 0; d < DISTRIBUTIONS; d++) {
            taken t = paths_of(&rows[k], (sort_shape){.count = 1 + random_below(d % 2 ? 70 : 700)}, d);
            TIMES(t, FEW, 1);
            TIMES(t, FINISH, 0);
        }
        // Other blocks would still be reading.
        taken t = paths_of(&rows[k], (sort_shape){257, .keys_in_place = k == 1, .values_in_place = k == 0}, UNIFORM);
        TIMES(t, PLACES, 1);
    }
    // So do the samples of an input that is too long for that.
    const sorting sampled = {PRIM_F32, PRIM_I16, .block = 64, .items = 3, .tuning = "compare_all:5120,short_keys:0"};
    static const distribution uneven[] = {CLUSTERS, LOW_ENTROPY, MAGNITUDES, TWO_VALUES};
    for (int d = 0; d < COUNT(uneven); d++) {
        taken t = paths_of(&sampled, any_shape(2000 + random_below(2000)), uneven[d]);
        TAKEN(t, COUNT_SPLITTERS);
    }
    const sorting segmented = {PRIM_F64, .indices = PRIM_I32, .offsets = PRIM_I64, SHORT_TILE,
                               .tuning = "compare_all:5120"};
    for (lengths pattern = 0; pattern < PATTERNS; pattern++) {
        sort_shape shape = segments_of(pattern, tile_of(&segmented), 300);
        taken t = paths_of(&segmented, shape, (int)pattern % 2 ? TWO_VALUES : NORMAL);
        TIMES(t, FEW, shape.count > 0 && shape.count < 900);
    }
    const sorting by_rows = {PRIM_I8, .by_rows = true, SHORT_TILE, .tuning = "compare_all:5120"};
    taken t = paths_of(&by_rows, (sort_shape){495, .row_length = 45}, UNIFORM);
    TIMES(t, FEW, 1);
}

static void short_inputs_merge_their_chunks(void)
{
    static const char tuning[] = "compare_all:600,short_keys:1024";
    const sorting rows[] = {
        {PRIM_F32, PRIM_I16, .order.descending = true, .block = 64, .items = 3, .tuning = tuning},
        {PRIM_I32, .indices = PRIM_I32, .order.less = ints_ascend, .block = 64, .items = 3, .tuning = tuning,
         .flags = "less=a < b"},
        {PRIM_U64, .indices = PRIM_I32, .offsets = PRIM_I32, .block = 64, .items = 3, .tuning = tuning},
    };
    for (int k = 0; k < COUNT(rows); k++) {
        for (int d = 0; d < DISTRIBUTIONS; d++) {
            int64_t count = 700 + random_below(d % 4 ? 500 : 2500);
            sort_shape shape = rows[k].offsets ? segments_of(d % PATTERNS, 64, count) : any_shape(count);
            taken t = paths_of(&rows[k], shape, d);
            if (shape.count > 600 && shape.count <= 4096 && shape.segments <= 4096) {
                TIMES(t, PLACES, 1);
                TIMES(t, SURVEY, 0);
            }
        }
    }
}

// How many radix passes, copies included, went over the whole input.
static unsigned long passes_of(const sorting *s, int64_t count, distribution d, bool in_place)
{
    taken t = paths_of(s, (sort_shape){count, .keys_in_place = in_place}, d);
    TIMES(t, RADIX, 1);
    return t.times[TILE_PASSES] / (unsigned long)((count + tile_of(s) - 1) / tile_of(s) * s->block);
}

static void near_zero(void *key)
{
    *(int32_t *)key %= 50;
}

static void few_digits_take_radix_passes(void)
{
    const sorting narrow = {PRIM_U32,     PRIM_I32,   .order = {BITS(7, 19)},
                            .block = 128, .items = 5, .tuning = "radix_passes:3"};
    CHECK(passes_of(&narrow, 5000, UNIFORM, false) == 3 && passes_of(&narrow, 5000, UNIFORM, true) == 4);
    CHECK(passes_of(&narrow, 3000, ALL_EQUAL, false) == 1);

    const sorting wide = {PRIM_I32, .indices = PRIM_I32, .block = 128, .items = 5, .tuning = "radix_passes:5"};
    CHECK(passes_of(&wide, 20000, UNIFORM, false) == 0);
    CHECK(passes_of(&wide, 20000, SHARED_TOP_BITS, false) == 3);
    // The samples miss the outlier, and the count finds it.
    CHECK(passes_of(&wide, 20000, FAR_OUTLIER, false) == 0);
    const sorting both_signs = {PRIM_I32,     .field = PRIM_I32, .amend = near_zero,
                                .block = 128, .items = 5,        .tuning = "radix_passes:2"};
    CHECK(passes_of(&both_signs, 20000, UNIFORM, false) == 2);
}

static void narrow_keys_are_counted(void)
{
    static const sorting bytes = {PRIM_I8, .order.descending = true};
    taken t = paths_of(&bytes, any_shape(100000), UNIFORM);
    TIMES(t, TALLY, 1);
    TIMES(t, PARTITION, 0);
    t = paths_of(&bytes, any_shape(100), UNIFORM);
    TIMES(t, TALLY, 0);
}

static void segments_start_with_windows(void)
{
    static const int64_t bounds[] = {0, 5, 5, 60, 100, 3000};
    sorting s = short_pairs;
    s.offsets = PRIM_I32;
    taken t = paths_of(&s, (sort_shape){3000, .offsets = bounds, .segments = COUNT(bounds) - 1}, UNIFORM);
    TIMES(t, WINDOWS, 1);
    TAKEN(t, PARTITION);
    TIMES(t, OVERSIZED, 0);
}

int main(void)
{
    static const test tests[] = {
        TEST(one_tile_takes_one_kernel, SIMULATOR),
        TEST(levels_are_added_one_by_one, SIMULATOR | LONG),
        TEST(even_keys_take_no_fallback, SIMULATOR | LONG),
        TEST(uneven_keys_take_splitters, SIMULATOR | LONG),
        TEST(smooth_keys_take_a_table, SIMULATOR | LONG),
        TEST(ties_make_no_oversized_bucket, SIMULATOR | LONG),
        TEST(crowded_tiles_take_radix_passes, SIMULATOR),
        TEST(poor_samples_make_oversized_buckets, SIMULATOR),
        TEST(wrong_guesses_are_redone, SIMULATOR),
        TEST(few_keys_count_those_before_them, SIMULATOR),
        TEST(short_inputs_merge_their_chunks, SIMULATOR),
        TEST(few_digits_take_radix_passes, SIMULATOR),
        TEST(narrow_keys_are_counted, SIMULATOR | LONG | ONCE),
        TEST(segments_start_with_windows, SIMULATOR),
    };
    return run_suite(tests, COUNT(tests));
}
