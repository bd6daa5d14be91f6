// Segmented reduce, argmin, argmax and scan, by offsets and by rows.
#include <math.h>
#include <string.h>

#include "grouping.h"
#include "reference.h"
#include "vendor.h"

#define BY_ROWS UNWANTED
#define ORDERED .op = AFFINE, .init = "196613"

static void product_plus_index(const number *x, int64_t i, number *y)
{
    y[0] = x[0] * x[1] + i;
}

static const job sums = {"segmented_reduce", {PRIM_F32, PRIM_I32}, {PRIM_F32}, .longest = 150001};
static const job scan = {"segmented_scan", {PRIM_F32, PRIM_I64}, {PRIM_F32}, .longest = 150001};
static const job least = {"segmented_argmin", {PRIM_F32, PRIM_I32}, .out = {PRIM_F32, PRIM_I32}};
static const job row_sums = {"segmented_reduce", {PRIM_F32, BY_ROWS}, {PRIM_F32}, .longest = 150001};
static const job row_scan = {"segmented_scan", {PRIM_F32, BY_ROWS}, .out = {PRIM_F32}};
static const job row_most = {"segmented_argmax", {PRIM_I8, BY_ROWS}, .out = {PRIM_I8, PRIM_I64}};
static const job ordered = {"segmented_reduce", {PRIM_U32, PRIM_U64}, {PRIM_U32}, ORDERED};
static const job ordered_scan = {"segmented_scan", {PRIM_U32, PRIM_U32}, {PRIM_U32}, ORDERED, .exclusive = true};
static const job tagged_sums = {"segmented_reduce", {PRIM_U64 | TAGS, PRIM_I32},
                                {PRIM_U64},         TILED(96, 3, "map=x + " CHECKED(x)),
                                .op = TAGGED,       .init = "any"};
static const job tagged_scan = {
    "segmented_scan", {PRIM_U64 | TAGS, PRIM_I32}, {PRIM_U64}, TILED(96, 3, "map=x + " CHECKED(x)), .op = TAGGED};

// The NaNs lie outside the segments.
static void reduces_each_segment(void)
{
    column *in = holding(PRIM_F32, LIST(NAN, 1, 2, INFINITY, 4, 5, NAN)), *out = poisoned(PRIM_F32, 6);
    column *offsets = holding(PRIM_I32, LIST(1, 3, 3, 4, 6, 6));
    OK(prim_segmented_reduce(queue, in->array, offsets->array, out->array, DEFAULTS));
    put_list(out, LIST(3, 0, INFINITY, 9, 0));
    verify();
    check_grouping(&sums);
}

static void scans_each_segment(void)
{
    column *in = holding(PRIM_F32, LIST(NAN, 1, 2, INFINITY, 4, 5, NAN)), *out = poisoned(PRIM_F32, 7);
    column *offsets = holding(PRIM_I64, LIST(1, 3, 3, 4, 6, 6));
    number untouched = get(out, 0);
    OK(prim_segmented_scan(queue, in->array, offsets->array, out->array, DEFAULTS));
    put_list(out, LIST(untouched, 1, 3, INFINITY, 4, 9));
    verify();
    check_grouping(&scan);
}

static void finds_the_first_extreme_of_each_segment(void)
{
    if (my_turn(0)) {
        column *in = holding(PRIM_F32, LIST(-9, 3, 0.0, -0.0, INFINITY, INFINITY, -INFINITY, NAN, -NAN));
        column *offsets = holding(PRIM_I32, LIST(1, 4, 4, 6, 9));
        column *values = poisoned(PRIM_F32, 4), *indices = poisoned(PRIM_I32, 4);
        OK(prim_segmented_argmin(queue, in->array, offsets->array, values->array, indices->array, DEFAULTS));
        put_list(values, LIST(0.0, INFINITY, INFINITY, NAN));
        put_list(indices, LIST(1, -1, 0, 1));
        verify();
        check_grouping(&least);
    }
    if (my_turn(1)) {
        column *in = holding(PRIM_I8, LIST(1, 7, 7, -128, -128, -128));
        column *values = poisoned(PRIM_I8, 2), *indices = poisoned(PRIM_I64, 2);
        OK(prim_segmented_argmax(queue, prim_rows(in->array, 3, 3), PRIM_NONE, values->array, indices->array,
                                 DEFAULTS));
        put_list(values, LIST(7, -128));
        put_list(indices, LIST(1, 0));
        verify();
        check_grouping(&row_most);
    }
}

static void check_row_lengths(const job *j)
{
    int64_t t = guess_tile(j),
            lengths[] = {1, 2, 3, 4, 8, 16, 31, 32, 33, 64, 100, 256, 1000, t - 1, t, t + 1, 3 * t + 5};
    check_grouping(j);
    for (int k = 0; k < COUNT(lengths); k++) {
        group_shape shape = any_groups(j, 3 * lengths[k] + random_below(3 * t), SINGLE);
        shape.row_length = lengths[k];
        check_groups(j, shape);
    }
}

static void rows(void)
{
    const job jobs[] = {
        row_sums,
        row_scan,
        {"segmented_reduce", {PRIM_U32 | ROWS, BY_ROWS}, {PRIM_U32}, TILED(40, 5, ""), ORDERED},
        {"segmented_scan",
         {PRIM_U32 | ROWS | COUNTED(PRIM_I32), BY_ROWS},
         {PRIM_U32 | IN_PLACE},
         TILED(96, 3, "without=progress"),
         ORDERED},
        {"segmented_argmin", {PRIM_F16 | ROWS, BY_ROWS}, {UNWANTED | PRIM_F16, PRIM_U32}, TILED(64, 3, "")},
        {"segmented_reduce", {PRIM_I64 | COUNTING, BY_ROWS}, {PRIM_I64 | ROWS}, TILED(1, 5, "tuning=max_blocks:3")},
    };
    check_jobs(jobs, COUNT(jobs), check_row_lengths);
}

static void keeps_the_order_and_puts_init_first(void)
{
    const job jobs[] = {ordered, ordered_scan};
    CHECK_GROUPINGS(jobs);
}

static void blocks_and_fallbacks(void)
{
    static const job jobs[] = {
        {"segmented_reduce", {PRIM_U32, PRIM_I32}, {PRIM_U32}, TILED(1, 1, ""), ORDERED},
        {"segmented_reduce", {PRIM_U8, PRIM_I64}, {PRIM_U32}, TILED(40, 70, "tuning=max_blocks:3")},
        {"segmented_reduce", {PRIM_U32, PRIM_U32}, {PRIM_U32}, TILED(96, 5, "without=progress,shuffles"), ORDERED},
        // More blocks than one has threads.
        {"segmented_reduce", {PRIM_U32, PRIM_I32}, {PRIM_U32}, TILED(3, 2, "tuning=blocks_per_processor:16"), ORDERED},
        {"segmented_reduce",
         {PRIM_U32, BY_ROWS},
         {PRIM_U32},
         TILED(5, 2, "tuning=blocks_per_processor:9 without=progress"),
         ORDERED},
        {"segmented_argmax", {PRIM_F64, PRIM_I64}, {PRIM_F64, PRIM_I64}, TILED(96, 1, "tuning=blocks_per_processor:1")},
        {"segmented_scan", {PRIM_U32, PRIM_I32}, {PRIM_U32}, TILED(1, 1, ""), .op = AFFINE},
        {"segmented_scan", {PRIM_U8, PRIM_I32}, {PRIM_U8}, TILED(40, 70, "tuning=max_blocks:3"), .exclusive = true},
        {"segmented_scan",
         {PRIM_U32, PRIM_U64},
         {PRIM_U32},
         TILED(96, 1, "without=shuffles tuning=state_words:2,window:2"),
         ORDERED},
        {"segmented_scan",
         {PRIM_U32, PRIM_I64},
         {PRIM_U32},
         TILED(40, 5, "without=progress tuning=window:2"),
         .op = AFFINE},
    };
    CHECK_GROUPINGS(jobs);
}

static void operators_and_types(void)
{
    static const job jobs[] = {
        {"segmented_reduce", {PRIM_BF16, PRIM_I32}, {PRIM_BF16}, TILED(64, 3, ""), .op = MAX},
        {"segmented_scan", {PRIM_F16, PRIM_I32}, {PRIM_F16}, TILED(64, 3, ""), .op = MIN, .exclusive = true},
        {"segmented_reduce", {BYTES_200, PRIM_I32}, {BYTES_200}, .op = FIELDWISE, .init = "any", .tile = 32},
        {"segmented_scan", {BYTES_3, PRIM_I32}, {BYTES_3}, .op = FIELDWISE},
        {"segmented_reduce",
         {PRIM_I8, PRIM_I16, PRIM_I32},
         {PRIM_I64},
         TILED(64, 3, "map=x0 * x1 + i"),
         .map = product_plus_index},
        {"segmented_argmax",
         {PRIM_I8, PRIM_I16, PRIM_I32},
         {PRIM_I64, UNWANTED},
         TILED(64, 3, "map=x0 * x1 + i"),
         .map = product_plus_index},
    };
    CHECK_GROUPINGS(jobs);
}

static void kinds_of_array(void)
{
    static const job jobs[] = {
        {"segmented_reduce",
         {PRIM_I16 | ROWS | COUNTED(PRIM_I64), PRIM_I32 | COUNTED(PRIM_I32)},
         {PRIM_I32},
         TILED(64, 3, "")},
        {"segmented_scan",
         {PRIM_I32 | COUNTED(PRIM_U32), PRIM_I64 | COUNTED(PRIM_I64)},
         {PRIM_I32 | IN_PLACE},
         TILED(64, 3, ""),
         .exclusive = true},
        {"segmented_scan",
         {PRIM_I8 | CONSTANT, PRIM_I16 | COUNTING, PRIM_I32 | ROWS},
         {PRIM_I64 | ROWS},
         TILED(64, 3, "map=x0 * x1 + i"),
         .map = product_plus_index},
    };
    CHECK_GROUPINGS(jobs);
}

// In the simulator, the call must also launch this kernel.
static void check_path(const job *j, group_shape shape, const char *kernel)
{
    bool counts = target.has & SIMULATOR && affordable(shape.count);
    unsigned long before = counts ? simulator_count("simLaunches", kernel) : 0;
    check_groups(j, shape);
    REQUIRE(!counts || simulator_count("simLaunches", kernel) > before, "%s was not launched", kernel);
}

static void check_streams(const job *j)
{
    static const lengths patterns[] = {ONE_HUGE, TILE_EDGES, WHOLE_TILES, TINY_AMONG_LONG, SHORT_BEFORE_HUGE};
    // The mean length stays well above an eighth of the tile, and above 384.
    job sized = *j;
    sized.tile = j->tile ? j->tile : 2048;
    for (int k = 0; k < 3 * COUNT(patterns); k++) {
        int64_t tiles = (int64_t[]){5, 12, 60}[k % 3];
        group_shape shape = any_groups(&sized, tiles * sized.tile + random_below(sized.tile), patterns[k / 3]);
        if (shape.row_length < sized.tile / 4)
            shape.row_length += sized.tile / 4;
        check_path(&sized, shape, "_streams");
    }
    group_shape brief = any_groups(j, 3 * sized.tile, TINY);
    brief.row_length = 13;
    check_path(j, brief, "_tiles");
}

// Under a named operator, warps fold long segments straight from memory.
static void long_segments(void)
{
    const job jobs[] = {
        {"segmented_reduce", {PRIM_U8, PRIM_I64}, {PRIM_U32}, TILED(192, 4, "")},
        least,
        {"segmented_argmax",
         {PRIM_I8, PRIM_I16, PRIM_I32},
         {PRIM_I64, PRIM_I32},
         TILED(128, 2, "map=x0 * x1 + i"),
         .map = product_plus_index},
        {"segmented_reduce",
         {PRIM_U64 | TAGS | COUNTED(PRIM_I32), PRIM_U32 | COUNTED(PRIM_I64)},
         {PRIM_U64},
         TILED(128, 2, "map=x + " CHECKED(x) " without=progress"),
         .init = "7"},
        {"segmented_reduce",
         {PRIM_F16 | ROWS | COUNTED(PRIM_I64), BY_ROWS},
         {PRIM_F16},
         TILED(128, 2, "tuning=max_blocks:3"),
         .op = MIN},
        row_most,
        row_sums,
    };
    check_jobs(jobs, COUNT(jobs), check_streams);
    check_streams(&sums);
}

static void check_short_rows(const job *j)
{
    for (int length = 1; length <= (j->tile ? 12 : 8); length++) {
        int64_t rows[] = {1 + random_below(300), 1024 + length % 3 - 1, 1 + random_below(15000 / length)};
        for (int k = 0; k < COUNT(rows); k++) {
            group_shape shape = any_groups(j, rows[k] * length, SINGLE);
            shape.row_length = length;
            check_path(j, shape, "_rows");
        }
    }
}

// And a thread takes whole rows of a few items.
static void short_rows(void)
{
    const job jobs[] = {
        {"segmented_reduce",
         {PRIM_U64 | TAGS | COUNTED(PRIM_I32), BY_ROWS},
         {PRIM_U64},
         TILED(40, 24, "map=x + " CHECKED(x) " tuning=max_blocks:3"),
         .init = "7"},
        {"segmented_argmin",
         {PRIM_I8 | ROWS, PRIM_I16 | COUNTING, BY_ROWS},
         {PRIM_I64, PRIM_I32},
         TILED(64, 24, "map=x0 * x1 + i"),
         .map = product_plus_index},
        {"segmented_argmin", {PRIM_F32, BY_ROWS}, .out = {PRIM_F32, PRIM_I32}},
        row_most,
        row_sums,
    };
    check_jobs(jobs, COUNT(jobs), check_short_rows);
}

// A block scans whole rows if they fit its tile, and longer ones take a prefix.
static void check_scanned_rows(const job *j)
{
    const int64_t t = j->tile, lengths[] = {1, 3, 16, t / 3, t / 2 + 1, t - 1, t, t + 1, 2 * t, 5 * t + 3};
    for (int k = 0; k < 2 * COUNT(lengths); k++) {
        int64_t length = lengths[k / 2];
        group_shape shape = any_groups(j, length + random_below((k % 2 ? 40 : 2) * t), SINGLE);
        shape.row_length = length;
        if (length <= t)
            check_path(j, shape, "_rows");
        else
            check_groups(j, shape);
    }
}

static void scans_of_rows(void)
{
    static const job jobs[] = {
        {"segmented_scan",
         {PRIM_U64 | TAGS | COUNTED(PRIM_I32), BY_ROWS},
         {PRIM_U64},
         TILED(40, 6, "tuning=max_blocks:3"),
         .op = TAGGED,
         .init = "any",
         .exclusive = true},
        {"segmented_scan", {PRIM_U8, BY_ROWS}, {PRIM_U8 | IN_PLACE}, TILED(32, 48, "tuning=max_blocks:3")},
    };
    check_jobs(jobs, COUNT(jobs), check_scanned_rows);
}

// No kernel starts a sum from +0.0, which an empty segment alone gives.
static void negative_zeros_keep_their_sign(void)
{
    enum { N = 6000 };
    static const int lengths[] = {3, 20, N / 2};
    column *in = poisoned(PRIM_F32, N), *out = poisoned(PRIM_F32, N / 3), *offsets = poisoned(PRIM_I32, N / 3 + 1);
    for (int i = 0; i < N; i++)
        put(in, i, -0.0);
    send_column(in);
    for (int k = 0; k < 2 * COUNT(lengths); k++) {
        int length = lengths[k / 2], rows = N / length;
        if (k % 2 && !my_turn(1))
            continue;
        note("segments of %d%s", length, k % 2 ? ", as rows" : "");
        poison(out);
        send_column(out);
        for (int row = 0; row < rows; row++) {
            put(offsets, row + 1, (number)(row + 1) * length);
            put(out, row, -0.0);
        }
        put(offsets, 0, 0);
        send_column(offsets);
        OK(prim_segmented_reduce(queue, k % 2 ? prim_rows(in->array, length, length) : in->array,
                                 k % 2 ? PRIM_NONE : prim_slice(offsets->array, 0, rows + 1), out->array, DEFAULTS));
        verify();
    }
}

static void expressions_never_see_padding(void)
{
    const job jobs[] = {
        tagged_sums,
        tagged_scan,
        {"segmented_reduce",
         {PRIM_U64 | TAGS | COUNTED(PRIM_I64), BY_ROWS},
         {PRIM_U64},
         TILED(40, 2, "without=progress"),
         .op = TAGGED,
         .init = "any"},
    };
    CHECK_GROUPINGS(jobs);
}

static void floats_repeat(void)
{
    static const job *const jobs[] = {&sums, &scan, &row_sums};
    for (int k = 0; k < COUNT(jobs); k++)
        if (my_turn(k + 1))
            check_repeats(jobs[k]);
}

enum { FIRST_BELOW, LAST_ABOVE, ONE_DECREASE, ONE_FAR_ABOVE, ONE_TOP_BIT, FALLING, SHUFFLED, WILD, DAMAGES };

static void damage(column *offsets, int how, int64_t n)
{
    int64_t last = offsets->count - 1, k = 1 + random_below(last);
    // The low word of a 64-bit offset stays right.
    number far = offsets->size == 8 && random_below(2) ? get(offsets, k) + 0x1p32L : highest(offsets->type);
    if (how == FIRST_BELOW)
        put(offsets, 0, -1);
    else if (how == LAST_ABOVE)
        put(offsets, last, n + 1);
    else if (how == ONE_DECREASE)
        put(offsets, k, get(offsets, k - 1) - 1);
    else if (how == ONE_FAR_ABOVE || how == ONE_TOP_BIT)
        put(offsets, k, how == ONE_FAR_ABOVE ? far : get(offsets, k) + ldexpl(1, 8 * (int)offsets->size - 1));
    for (int64_t at = 0; how >= FALLING && at <= last; at++)
        put(offsets, at,
            how == WILD       ? (number)random_bits()
            : how == SHUFFLED ? random_below(n + 1)
                              : n - at * n / last);
    // Chance must not leave them in order, and sound ends hide the rest.
    if (how == SHUFFLED && last > 2) {
        put_list(offsets, LIST(0, n, 0));
        put(offsets, last, n);
    } else if (how >= SHUFFLED) {
        put_list(offsets, LIST(n, 0));
    }
    send_column(offsets);
}

// Wrong offsets may reach any item, but nothing may stand in for one.
static void tag_all(group_call *g)
{
    column *in = g->call.in[0];
    for (int64_t i = 0; g->call.job.in[0] & TAGS && i < in->count; i++)
        memcpy(item_at(in, i), &g->tag, sizeof g->tag);
    send_column(in);
}

static void check_bad_offsets(const job *j)
{
    int64_t t = guess_tile(j), counts[] = {1 + random_below(t), (j->tile ? 30 : 8) * t, (j->tile ? 30 : 8) * t};
    for (int how = 0; how < DAMAGES; how++) {
        for (int k = 0; k < COUNT(counts) && affordable(counts[k]); k++) {
            group_shape shape = any_groups(j, counts[k], k < 2 ? random_below(ALL_PATTERNS) : TINY_AMONG_LONG);
            group_call g;
            stage_groups(&g, j, shape);
            if (g.segments) {
                note("%s of %ld items in %ld segments, with damage %d", j->name, g.call.count, g.segments, how);
                damage(g.bounds, how, g.call.count);
                tag_all(&g);
                run_faulty_groups(&g, "offset");
            }
            drop_columns(0);
            check_groups(j, shape);
        }
    }
}

static void reports_bad_offsets(void)
{
    const job jobs[] = {
        {"segmented_reduce", {PRIM_U32, PRIM_I64}, {PRIM_U32}, TILED(32, 2, "tuning=max_blocks:7"), ORDERED},
        {"segmented_scan", {PRIM_U32, PRIM_U32}, {PRIM_U32 | IN_PLACE}, TILED(32, 2, ""), ORDERED},
        {"segmented_argmin", {PRIM_I16, PRIM_U64}, {PRIM_I16, PRIM_I32}, TILED(40, 3, "without=progress")},
        {"segmented_argmax", {PRIM_U8, PRIM_I64}, {PRIM_U8, PRIM_I64}, TILED(128, 2, "")},
    };
    check_jobs(jobs, COUNT(jobs), check_bad_offsets);
    check_bad_offsets(&sums);
    check_bad_offsets(&scan);
}

static void check_stand_ins(const job *j)
{
    static const number pairs[][2] = {{9, 10}, {8, 9}, {-3, -1}, {-1, 0}, {5, 2}, {0, 9}};
    for (int k = 0; k < COUNT(pairs); k++) {
        group_call g;
        stage_groups(&g, j, (group_shape){.count = 8, .pattern = ONE_HUGE});
        note("%s of 8 items from %Lg to %Lg", j->name, pairs[k][0], pairs[k][1]);
        tag_all(&g);
        g.call.in_arrays[1] = holding(PRIM_I32, pairs[k], 2)->array;
        run_faulty_groups(&g, "offset");
        drop_columns(0);
    }
    check_bad_offsets(j);
}

static void bad_offsets_give_operators_only_items(void)
{
    const job jobs[] = {tagged_sums, tagged_scan};
    check_jobs(jobs, COUNT(jobs), check_stand_ins);
}

static void reports_offsets_past_a_counted_length(void)
{
    column *in = holding(PRIM_F32, LIST(1, 2, 3, 4)), *length = holding(PRIM_I32, LIST(3)),
           *out = poisoned(PRIM_F32, 4);
    column *offsets = holding(PRIM_I32, LIST(0, 2, 4));
    prim_array counted = prim_counted(in->array, length->array);
    if (my_turn(0)) {
        OK(prim_segmented_reduce(queue, counted, offsets->array, out->array, DEFAULTS));
        require_fault("segmented_reduce", "offset");
    }
    if (my_turn(1)) {
        OK(prim_segmented_scan(queue, counted, offsets->array, out->array, DEFAULTS));
        require_fault("segmented_scan", "offset");
    }
    accept_items(out);
    verify();
}

// The offsets that are left out may hold anything.
static void a_counted_output_limits_the_segments(void)
{
    column *in = holding(PRIM_F32, LIST(1, 2, 3, 4)), *offsets = holding(PRIM_I32, LIST(0, 1, 3, -7));
    column *out = poisoned(PRIM_F32, 3), *length = holding(PRIM_I32, LIST(2));
    OK(prim_segmented_reduce(queue, in->array, offsets->array, prim_counted(out->array, length->array), DEFAULTS));
    put_list(out, LIST(1, 5));
    verify();
}

static void refusals(void)
{
    check_refusals(&sums);
    check_refusals(&scan);
    if (my_turn(0))
        check_refusals(&least);

    prim_array in = holding(PRIM_F32, LIST(1, 2, 3))->array, offsets = holding(PRIM_I32, LIST(0, 3))->array;
    prim_array out = poisoned(PRIM_F32, 3)->array, narrow = poisoned(PRIM_I32, 1)->array, none = PRIM_NONE;
    prim_array row = prim_rows(in, 1, 1), vast = prim_counting(0, PRIM_F32, INT64_C(1) << 32);
    note("wrong requests");
    REFUSED(prim_segmented_reduce(queue, in, in, out, NULL), PRIM_ERROR_REQUEST, "offsets");
    REFUSED(prim_segmented_reduce(queue, in, offsets, out, PRIM_OPTS("op=a + b")), PRIM_ERROR_REQUEST, "init");
    REFUSED(prim_segmented_scan(queue, in, offsets, out, PRIM_OPTS("exclusive op=a + b")), PRIM_ERROR_REQUEST, "init");
    REFUSED(prim_segmented_argmax(queue, in, offsets, none, out, NULL), PRIM_ERROR_REQUEST, "indices");
    REFUSED(prim_segmented_reduce(queue, in, none, out, DEFAULTS), PRIM_ERROR_ARGUMENT, "rows");
    REFUSED(prim_segmented_scan(queue, in, none, out, DEFAULTS), PRIM_ERROR_ARGUMENT, "rows");
    REFUSED(prim_segmented_reduce(queue, row, none, prim_slice(out, 0, 2), DEFAULTS), PRIM_ERROR_ARGUMENT, "output");
    REFUSED(prim_segmented_argmin(queue, prim_rows(vast, vast.count, vast.count), none, none, narrow, NULL),
            PRIM_ERROR_ARGUMENT, "too long");
    verify();
}

// A launcher's workspace, or a prepared call, that was sized for rows of one item must do for the longest.
static void memory_ignores_the_row_length(void)
{
    const prim_array items = prim_wrap(NULL, PRIM_F32, INT64_C(1) << 27);
    for (int scans = 0; scans < 2; scans++) {
        size_t bytes[2];
        for (int k = 0; k < 2; k++) {
            const prim_array in[] = {prim_rows(items, k ? items.count : 1, k ? items.count : 1), PRIM_NONE};
            OK(prim_scratch_size(queue, &bytes[k], scans ? "segmented_scan" : "segmented_reduce", in, 2, &items, 1,
                                 DEFAULTS));
        }
        REQUIRE(bytes[0] == bytes[1], "short rows take %zu bytes, and long ones %zu", bytes[0], bytes[1]);
    }
}

static void scratch_grows_with_tiles(void)
{
    check_scratch_size(&sums);
    check_scratch_size(&scan);
    check_scratch_size(&least);
}

static void random_cases(void)
{
    static const job *const jobs[] = {&least, &row_scan, &row_most, &ordered, &ordered_scan};
    check_random_groupings(jobs, COUNT(jobs));
}

int main(void)
{
    static const test tests[] = {
        TEST(reduces_each_segment, ANYWHERE),
        TEST(scans_each_segment, ANYWHERE),
        TEST(finds_the_first_extreme_of_each_segment, ANYWHERE),
        TEST(rows, ANYWHERE),
        TEST(keeps_the_order_and_puts_init_first, ANYWHERE),
        TEST(blocks_and_fallbacks, ANYWHERE),
        TEST(operators_and_types, ANYWHERE),
        TEST(kinds_of_array, ANYWHERE),
        TEST(long_segments, ANYWHERE),
        TEST(short_rows, ANYWHERE),
        TEST(negative_zeros_keep_their_sign, ANYWHERE),
        TEST(scans_of_rows, ANYWHERE),
        TEST(expressions_never_see_padding, ANYWHERE),
        TEST(floats_repeat, LONG),
        TEST(reports_bad_offsets, ANYWHERE),
        TEST(bad_offsets_give_operators_only_items, ANYWHERE),
        TEST(reports_offsets_past_a_counted_length, ANYWHERE),
        TEST(a_counted_output_limits_the_segments, ONCE),
        TEST(refusals, ONCE),
        TEST(memory_ignores_the_row_length, ANYWHERE),
        TEST(scratch_grows_with_tiles, ANYWHERE),
        TEST(random_cases, ANYWHERE),
    };
    favour_simulators();
    return run_suite(tests, COUNT(tests));
}
