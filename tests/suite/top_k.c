// Top-k of arrays, rows and segments, against the first k of the host's stable order.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "distribution.h"
#include "harness.h"
#include "order.h"
#include "vendor.h"

// Tiles of 96 keys and a pool for k up to 16, so that short inputs take every path.
#define TINY "block=32 items=3 tuning=pool:64,whole:1,counted:500"

typedef struct top {
    prim_type keys, indices; // no indices if that is 0
    prim_type offsets;       // for segments by offsets
    bool by_rows, no_keys, smallest, unsorted;
    int key_gap, out_gap; // between rows
    const char *flags;
} top;

typedef struct top_call {
    top top;
    int64_t k, segments, live; // a counted input has only `live` keys
    column *keys, *offsets, *best, *indices;
    prim_array input;
} top_call;

typedef struct winner {
    uint64_t key, index;
} winner;

static bool is_segmented(const top *t)
{
    return t->by_rows || t->offsets;
}

static column *new_output(const top_call *c, prim_type type)
{
    int64_t row = is_segmented(&c->top) ? c->k : c->top.out_gap && c->k;
    layout rows = {(int)random_below(3), row, row ? row + c->top.out_gap : 0};
    column *out = new_column(type, c->segments * c->k, rows);
    out->exact = true;
    send_column(out);
    return out;
}

// Segments have `length` keys each, unless there are offsets: then that is the count of all keys.
static top_call stage(const top *t, int64_t length, const int64_t *offsets, int64_t segments, int64_t k)
{
    top_call c = {*t, k, segments, .live = t->by_rows ? length * segments : length};
    int64_t row = t->by_rows ? length : t->key_gap ? (length % 50 ? 1 : 50) : 0;
    c.keys = new_column(t->keys, c.live, (layout){(int)random_below(4), row, row + t->key_gap});
    c.input = c.keys->array;
    if (t->offsets) {
        c.offsets = new_column(t->offsets, segments + 1, (layout){0});
        for (int64_t i = 0; i <= segments; i++)
            put(c.offsets, i, offsets[i]);
        send_column(c.offsets);
    }
    c.best = t->no_keys ? NULL : new_output(&c, t->keys);
    c.indices = t->indices ? new_output(&c, t->indices) : NULL;
    return c;
}

static void refill(top_call *c, distribution d)
{
    fill_keys(c->keys, d);
    send_column(c->keys);
}

static prim_array array_of(const column *c)
{
    return c ? c->array : PRIM_NONE;
}

static int start(prim_queue *q, const top_call *c)
{
    const top *t = &c->top;
    const prim_options *o =
        with("%s %s %s", t->smallest ? "smallest" : "", t->unsorted ? "unsorted" : "", t->flags ? t->flags : "");
    if (is_segmented(t))
        return prim_segmented_top_k(q, c->input, array_of(c->offsets), array_of(c->best), array_of(c->indices), o);
    return prim_top_k(q, c->input, array_of(c->best), array_of(c->indices), o);
}

// The NaN has every bit but the sign.
static void put_filler(column *best, int64_t place, bool smallest)
{
    uint64_t nan = UINT64_MAX >> (65 - 8 * best->size);
    if (smallest && is_float(best->type))
        memcpy(item_at(best, place), &nan, best->size);
    else
        put(best, place, smallest ? highest(best->type) : lowest(best->type));
}

static void expect_segment(const top_call *c, int64_t segment)
{
    const top *t = &c->top;
    int64_t length = c->keys->count / c->segments;
    int64_t begin = t->offsets ? (int64_t)get(c->offsets, segment) : segment * length;
    int64_t end = t->offsets ? (int64_t)get(c->offsets, segment + 1) : begin + length;
    length = end <= c->live ? end - begin : c->live > begin ? c->live - begin : 0;
    const int64_t *order = stable_order(c->keys, begin, length, (ordering){.descending = !t->smallest});
    for (int64_t j = 0, place = segment * c->k; j < c->k; j++, place++) {
        if (c->indices)
            put(c->indices, place, j < length ? order[j] : -1);
        if (c->best && j < length)
            memcpy(item_at(c->best, place), item_at(c->keys, begin + order[j]), c->keys->size);
        else if (c->best)
            put_filler(c->best, place, t->smallest);
    }
}

static int compare_winners(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(winner));
}

// The images' rows as sets.
static winner *sets_of(const top_call *c)
{
    winner *all = calloc(c->segments * c->k + 1, sizeof *all);
    CHECK(all);
    for (int64_t place = 0; place < c->segments * c->k; place++) {
        if (c->best)
            memcpy(&all[place].key, item_at(c->best, place), c->best->size);
        if (c->indices)
            memcpy(&all[place].index, item_at(c->indices, place), c->indices->size);
    }
    for (int64_t segment = 0; segment < c->segments; segment++)
        qsort(all + segment * c->k, c->k, sizeof *all, compare_winners);
    return all;
}

static void accept_outputs(const top_call *c)
{
    if (c->best)
        accept_items(c->best);
    if (c->indices)
        accept_items(c->indices);
}

static void check_results(const top_call *c)
{
    for (int64_t segment = 0; segment < c->segments; segment++)
        expect_segment(c, segment);
    if (c->top.unsorted) {
        winner *wanted = sets_of(c);
        accept_outputs(c);
        winner *found = sets_of(c);
        bool same = memcmp(wanted, found, c->segments * c->k * sizeof *found) == 0;
        free(wanted);
        free(found);
        REQUIRE(same, "the unsorted winners are another set");
        // A second run gives them in the same order.
        OK(start(queue, c));
    }
    verify();
}

static void run(const top_call *c)
{
    OK(start(queue, c));
    check_results(c);
}

static void check(const top *t, int64_t length, const int64_t *offsets, int64_t segments, int64_t k, distribution d)
{
    note("%s, %s: %ld keys, %ld segments, k = %ld, %s", name_of(t->keys), t->flags ? t->flags : "", length, segments, k,
         distribution_name(d));
    top_call c = stage(t, length, offsets, segments, k);
    refill(&c, d);
    run(&c);
    drop_columns(0);
}

static distribution any_distribution(void)
{
    return (distribution)random_below(DISTRIBUTIONS);
}

// PoCL takes minutes to compile these kernels for blocks of several threads.
static bool is_slow_with_barriers(void)
{
    return is_backend("opencl") && !target.gpu;
}

static top with_tiny_tiles(top t)
{
    t.flags = is_slow_with_barriers() ? "items=64 tuning=pool:64,whole:1,counted:500" : TINY;
    return t;
}

static int64_t many(void)
{
    return target.gpu && !target.small ? 600011 : 70001;
}

// Mostly short segments, with some keys left out at both ends. Gives the count of all keys.
static int64_t ragged(int64_t *offsets, int64_t segments, int64_t longest)
{
    offsets[0] = random_below(5);
    for (int64_t i = 0; i < segments; i++)
        offsets[i + 1] = offsets[i] + (random_below(8) ? random_below(40) : random_below(longest) >> random_below(6));
    return offsets[segments] + random_below(5);
}

static void check_shapes(const top *t, int64_t count, int64_t k)
{
    int64_t offsets[61];
    if (t->offsets)
        check(t, ragged(offsets, 60, count), offsets, 60, k ? k : 1, any_distribution());
    else if (t->by_rows)
        check(t, count / 3 + 1, NULL, 1 + random_below(5), k ? k : 1, any_distribution());
    else
        check(t, count, NULL, 1, k, any_distribution());
}

static void orders_ties_zeros_and_nans(void)
{
    column *keys = holding(PRIM_F32, LIST(-0.0, 1, NAN, 0.0, INFINITY, -NAN, 1));
    column *best = poisoned(PRIM_F32, 9), *at = poisoned(PRIM_I32, 9);
    best->exact = true;
    OK(prim_top_k(queue, keys->array, best->array, at->array, DEFAULTS));
    put_list(best, LIST(NAN, -NAN, INFINITY, 1, 1, -0.0, 0.0, -INFINITY, -INFINITY));
    put_list(at, LIST(2, 5, 4, 1, 6, 0, 3, -1, -1));
    verify();
    OK(prim_top_k(queue, keys->array, best->array, at->array, with("smallest")));
    put_list(best, LIST(-0.0, 0.0, 1, 1, INFINITY, NAN, -NAN));
    put_filler(best, 7, true);
    put_filler(best, 8, true);
    put_list(at, LIST(0, 3, 1, 6, 4, 2, 5, -1, -1));
    verify();
}

static void every_type(void)
{
    static const prim_type indices[] = {PRIM_I32, PRIM_I64, PRIM_U32, PRIM_U64};
    for (int type = 1; type <= SCALARS; type++) {
        for (int least = 0; least < 2; least++) {
            if (!whole_product() && (least != type / 2 % 2 || !my_turn(type)))
                continue;
            top t = {type, indices[type % 4], .smallest = least, .unsorted = (type + least) % 2};
            for (int k = 0; k < 4; k++)
                check(&t, many() / 2, NULL, 1, k % 2 ? 100 : 3000, k / 2 ? EXTREMES : RANDOM_BITS);
            check(&t, 50, NULL, 1, 60, EXTREMES);
        }
    }
}

static void every_distribution(void)
{
    top t = {PRIM_F32, PRIM_I32, .unsorted = true}, wide = with_tiny_tiles((top){PRIM_I64, PRIM_I64, .unsorted = true});
    for (distribution d = 0; d < DISTRIBUTIONS; d++) {
        check(&t, many(), NULL, 1, 1 + random_below(192), d);
        check(&t, many(), NULL, 1, 193 + random_below(many() / 8), d);
        check(&wide, 3001, NULL, 1, 1 + random_below(16), d);
        check(&wide, 3001, NULL, 1, 17 + random_below(2000), d);
    }
}

// Whole tiles win, or whole runs with gaps between them, and the last winners are tied with keys that lose.
static void winners_that_lie_together(void)
{
    const top tops[] = {{PRIM_F32, PRIM_I32, .unsorted = true}, with_tiny_tiles((top){PRIM_U16, .indices = PRIM_I32})};
    for (int row = 0; row < COUNT(tops); row++) {
        const int64_t count = row ? 20011 : many();
        for (int64_t k = count / 4; k < count; k += count / 4) {
            top_call c = stage(&tops[row], count, NULL, 1, k);
            for (int64_t i = 0; i < count; i++)
                put(c.keys, i, i < count / 3 ? 7 : i < count / 2 ? i / 48 % 2 * 9 : i < count * 5 / 6 ? 8 + i % 5 : 7);
            send_column(c.keys);
            run(&c);
            drop_columns(0);
        }
    }
}

// So many keys and winners take more slices than there are blocks that fit the device.
static void ascending_keys_in_many_slices(void)
{
    const int64_t count = (INT64_C(1) << 20) * target.native.device.processors + 5, k = (1 << 18) + 3;
    column *best = poisoned(PRIM_I32, k), *at = poisoned(PRIM_I32, k);
    OK(prim_top_k(queue, prim_counting(-9, PRIM_I32, count), best->array, at->array, DEFAULTS));
    for (int64_t j = 0; j < k; j++) {
        put(best, j, count - 10 - j);
        put(at, j, count - 1 - j);
    }
    verify();
}

static void any_count_and_any_k(void)
{
    static const int64_t counts[] = {0, 1, 2, 17, 95, 96, 97, 193, 1000, 20011},
                         ks[] = {0, 1, 2, 16, 17, 96, 999, 1500};
    top t = with_tiny_tiles((top){PRIM_U16, .indices = PRIM_I32}), usual = {PRIM_F32, PRIM_I32, .unsorted = true};
    for (int i = 0; i < COUNT(counts); i++)
        for (int j = 0; j < COUNT(ks); j++)
            check_shapes(&t, counts[i], ks[j]);
    for (int64_t count = 4095; count < 70000; count = 2 * count + 3)
        for (int64_t k = 192; k < 100000; k = k == 192 ? 193 : 18 * k)
            check_shapes(&usual, count, k);
}

static void outputs_kinds_and_segments(void)
{
    static const top tops[] = {
        {PRIM_F64, PRIM_I64, .no_keys = true},
        {PRIM_I8, .smallest = true, .unsorted = true},
        {PRIM_F32, PRIM_U32, .key_gap = 2, .out_gap = 1},
        {PRIM_BF16, PRIM_I32, .by_rows = true},
        {PRIM_U32, PRIM_I64, .by_rows = true, .key_gap = 3, .out_gap = 2, .unsorted = true},
        {PRIM_F16, .by_rows = true, .smallest = true},
        {PRIM_F32, PRIM_I32, .offsets = PRIM_I32},
        {PRIM_U64, PRIM_I32, .offsets = PRIM_U64, .no_keys = true, .unsorted = true},
        {PRIM_I16, PRIM_I64, .offsets = PRIM_U32, .key_gap = 1, .out_gap = 1, .smallest = true},
    };
    static const int64_t ks[] = {1, 5, 16, 17, 300};
    for (int row = 0; row < COUNT(tops); row++) {
        if (!my_turn(row))
            continue;
        top t = with_tiny_tiles(tops[row]);
        for (int j = 0; j < COUNT(ks); j++) {
            check_shapes(&t, 50, ks[j]);
            check_shapes(&t, 5000, ks[j]);
        }
    }
}

static void segments_of_any_length(void)
{
    enum { SEGMENTS = 3000 };
    static int64_t offsets[SEGMENTS + 1];
    top t = {PRIM_F32, PRIM_I32, .offsets = PRIM_I64}, rows = {PRIM_BF16, PRIM_I32, .by_rows = true};
    int64_t segments = target.gpu && !target.small ? SEGMENTS : 300;
    check(&t, ragged(offsets, segments, 900), offsets, segments, 8, NORMAL);
    check(&t, 9, (int64_t[]){4}, 0, 3, NORMAL);
    check(&t, 0, (int64_t[]){0, 0, 0}, 2, 3, NORMAL);
    for (int64_t k = 50; k < 5000; k *= 30) {
        check(&t, many(), (int64_t[]){0, 0, 3, many() - 20, many() - 20, many()}, 5, k, any_distribution());
        check(&t, ragged(offsets, 40, many() / 2), offsets, 40, k, any_distribution());
        check(&rows, many() / 2, NULL, 2, k, NORMAL);
    }
    check(&rows, 20, NULL, 10 * segments, 4, NORMAL);
    check(&rows, 300, NULL, segments, 8, NORMAL);
}

static void bad_offsets_stay_in_bounds(void)
{
    top t = with_tiny_tiles((top){PRIM_F32, PRIM_I32, .offsets = PRIM_I32});
    for (int round = 0; round < 24; round++) {
        int64_t offsets[13];
        for (int i = 0; i < COUNT(offsets); i++)
            offsets[i] = random_below(6) ? random_below(4000) - 500 : random_below(2) ? INT32_MAX : INT32_MIN;
        top_call c = stage(&t, 3000, offsets, COUNT(offsets) - 1, round % 2 ? 7 : 200);
        refill(&c, any_distribution());
        OK(start(queue, &c));
        REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "segmented_top_k: the offsets");
        accept_outputs(&c);
        verify();
        drop_columns(0);
    }
}

static void reports_a_single_bad_offset(void)
{
    top t = with_tiny_tiles((top){PRIM_F32, PRIM_I32, .offsets = PRIM_I32});
    for (int round = 0; round < 12; round++) {
        int64_t offsets[] = {0, 10, 2000, 2000, 2990, 3000}, wrong[] = {-1, 2001, 9, 1999, 3001, 3001};
        offsets[round / 2] = wrong[round / 2];
        top_call c = stage(&t, 3000, offsets, COUNT(offsets) - 1, round % 2 ? 7 : 200);
        refill(&c, any_distribution());
        OK(start(queue, &c));
        REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "offsets decrease or point outside");
        drop_columns(0);
    }
}

// The offsets past their count are wild, the keys end with the last segment, and the other rows are left alone.
static void counted_offsets(void)
{
    static const int64_t counts[] = {0, 1, 2, 4, 6, 7};
    for (int kind = 0; kind < 2; kind++) {
        top t = with_tiny_tiles((top){PRIM_F32, PRIM_I32, .offsets = PRIM_I32, .out_gap = 3 * kind});
        for (int round = 0; round < 2 * COUNT(counts) && my_turn(kind); round++) {
            int64_t offsets[] = {5, 900, 900, 903, 9000, 9100}, borders = counts[round / 2];
            for (int64_t i = borders; i < COUNT(offsets); i++)
                offsets[i] = random_below(20000) - 5000;
            top_call c = stage(&t, 9100, offsets, COUNT(offsets) - 1, round % 2 ? 7 : 200);
            c.segments = borders < 1 ? 0 : borders - 1 < c.segments ? borders - 1 : c.segments;
            c.input = prim_counted(c.input, holding(PRIM_I64, LIST(offsets[c.segments]))->array);
            c.offsets->array = prim_counted(c.offsets->array, holding(PRIM_U32, LIST(borders))->array);
            refill(&c, any_distribution());
            run(&c);
            drop_columns(0);
        }
    }
}

static void generated_and_counted_keys(void)
{
    static const int32_t seven = 7;
    for (int kind = 0; kind < 4; kind++) {
        top t = with_tiny_tiles((top){PRIM_I32, PRIM_I32, .by_rows = kind == 3, .unsorted = true});
        for (int64_t k = 9; k < 1000 && my_turn(kind); k *= 20) {
            top_call c = stage(&t, 2000, NULL, t.by_rows ? 3 : 1, k);
            fill_keys(c.keys, UNIFORM);
            for (int64_t i = 0; kind < 2 && i < c.live; i++)
                put(c.keys, i, kind ? i - 500 : seven);
            send_column(c.keys);
            if (kind < 2) {
                c.input = kind ? prim_counting(-500, PRIM_I32, c.live) : prim_constant(&seven, PRIM_I32, c.live);
                run(&c);
            }
            for (int64_t live = c.live - 700; kind >= 2 && live > 0; live = live / 3 - 10) {
                c.live = live;
                c.input = prim_counted(c.keys->array, holding(PRIM_I64, LIST(live))->array);
                run(&c);
            }
            drop_columns(0);
        }
    }
}

static void tunings(void)
{
    static const top tops[] = {
        {PRIM_F32, PRIM_I32, .unsorted = true, .flags = "block=1 items=1 tuning=pool:4,whole:0"},
        {PRIM_U8, PRIM_I32, .offsets = PRIM_I32, .flags = "block=40 items=32 tuning=max_blocks:3,pool:100,whole:0"},
        {PRIM_F64, PRIM_I64, .by_rows = true, .flags = "block=96 items=4 without=shuffles,progress"},
        {PRIM_I64, PRIM_I32, .offsets = PRIM_I64, .flags = "block=64 items=2 tuning=few_keys:100"},
        {PRIM_I32, PRIM_I32, .unsorted = true, .flags = "block=1024 items=2 tuning=vectors:0"},
    };
    // The last row needs more shared memory than OpenCL promises.
    const int rows = is_slow_with_barriers() ? 1 : COUNT(tops) - is_backend("opencl");
    for (int row = 0; row < rows; row++)
        for (int64_t k = 1; k < 2000 && (my_turn(row) || is_slow_with_barriers()); k *= 12)
            check_shapes(&tops[row], 12000, k);
}

static void replays_in_a_graph(void)
{
    void *stream = new_stream(false);
    top t = {PRIM_F32, PRIM_I32, .offsets = PRIM_I64};
    for (int64_t k = 50; k < 5000; k *= 30) {
        prim_queue *q;
        top_call c = stage(&t, many(), (int64_t[]){0, 10, many()}, 2, k);
        OK(prim_attach(&q, target.native.backend, stream));
        begin_capture(stream);
        OK(start(q, &c));
        void *graph = end_capture(stream);
        for (int round = 0; round < 3; round++) {
            const int64_t border = round * many() / 2;
            put(c.offsets, 1, border);
            send_column(c.offsets);
            refill(&c, any_distribution());
            replay(graph, stream);
            CHECK(wait_for_stream(stream) == 0);
            check_results(&c);
        }
        free_graph(graph);
        prim_close(q);
        drop_columns(0);
    }
    free_stream(stream);
}

static void check_launches(int64_t count, int64_t k, const char *kernel, unsigned long wanted)
{
    unsigned long (*launches)(const char *) = vendor_function(NULL, "simLaunches", NULL);
    unsigned long before = launches(kernel);
    check(&(top){PRIM_F32, PRIM_I32, .unsorted = true}, count, NULL, 1, k, NORMAL);
    // An unsorted call is checked by running it twice.
    CHECK(launches(kernel) - before == 2 * wanted);
}

static void takes_the_path_for_its_size(void)
{
    check_launches(4096, 100, "top_k_float_", 1);
    check_launches(65536, 100, "top_k_float_", 2);
    check_launches(4096, 2000, "top_k_float_", 1);
    check_launches(65536, 2000, "top_k_float_tally", 3);
}

// More than 2^32 keys are tied for the last places, and the best ones lie beyond them.
static void more_keys_than_32_bits_count(void)
{
    const int64_t edge = INT64_C(1) << 32, count = edge + 1000003;
    prim_array keys, counting = prim_counting(0, PRIM_I64, count);
    OK(prim_alloc(queue, &keys, PRIM_U8, count));
    OK(prim_transform(queue, &counting, 1, keys, with("map=x > %ld && x %% 100000 == 0 ? 9 : x > 2", edge)));
    for (int64_t k = 100; k < 10000; k *= 50) {
        column *best = poisoned(PRIM_U8, k), *at = poisoned(PRIM_I64, k);
        OK(prim_top_k(queue, keys, best->array, at->array, DEFAULTS));
        for (int64_t j = 0; j < k; j++) {
            put(best, j, j < 10 ? 9 : 1);
            put(at, j, j < 10 ? (edge / 100000 + 1 + j) * 100000 : j - 7);
        }
        verify();
    }
    prim_free(queue, keys);
}

static size_t scratch_size(int64_t count, int64_t k)
{
    size_t bytes;
    prim_array keys = prim_wrap(NULL, PRIM_F32, count);
    prim_array out[] = {prim_wrap(NULL, PRIM_F32, k), prim_wrap(NULL, PRIM_I32, k)};
    OK(prim_scratch_size(queue, &bytes, "top_k", &keys, 1, out, 2, with("unsorted")));
    return bytes;
}

static void scratch_is_small_and_never_shrinks(void)
{
    for (int64_t count = 1000; count < INT32_MAX; count += count / 7) {
        for (int64_t k = 3; k < 1000000; k = k == 192 ? 193 : 2 * k) {
            note("%ld keys, k = %ld", count, k);
            size_t bytes = scratch_size(count, k);
            CHECK(bytes >= scratch_size(count - count / 8, k) && bytes >= scratch_size(count, k - 1));
            // From 2^18 winners on, a call may take twice the slices.
            CHECK(bytes <= (size_t)(count / (k < 1 << 18 ? 8 : 7) + (1 << 19) +
                                    9000 * (int64_t)target.native.device.processors));
        }
    }
}

static void refuses_wrong_calls(void)
{
    prim_array keys = poisoned(PRIM_F32, 12)->array, best = poisoned(PRIM_F32, 6)->array;
    prim_array at = poisoned(PRIM_I32, 6)->array, rows = prim_rows(keys, 4, 4), none = PRIM_NONE;
    prim_array two = prim_rows(best, 2, 2), count = holding(PRIM_I32, LIST(2))->array;
    REFUSED(prim_top_k(queue, keys, none, none, DEFAULTS), PRIM_ERROR_REQUEST, "needs top or indices");
    REFUSED(prim_top_k(queue, keys, at, none, DEFAULTS), PRIM_ERROR_REQUEST, "the type of 'keys'");
    REFUSED(prim_top_k(queue, keys, prim_counted(best, count), at, DEFAULTS), PRIM_ERROR_REQUEST, "counted");
    REFUSED(prim_top_k(queue, keys, best, prim_slice(at, 0, 5), DEFAULTS), PRIM_ERROR_ARGUMENT, "too short");
    REFUSED(prim_top_k(queue, keys, prim_slice(keys, 0, 6), at, DEFAULTS), PRIM_ERROR_ARGUMENT, "overlaps");
    REFUSED(prim_top_k(queue, prim_counting(0, PRIM_F32, INT64_C(1) << 32), best, at, DEFAULTS), PRIM_ERROR_ARGUMENT,
            "32-bit index");
    REFUSED(prim_segmented_top_k(queue, keys, none, two, none, DEFAULTS), PRIM_ERROR_ARGUMENT, "must have rows");
    REFUSED(prim_segmented_top_k(queue, rows, none, best, none, DEFAULTS), PRIM_ERROR_ARGUMENT, "outputs need rows");
    REFUSED(prim_segmented_top_k(queue, rows, none, prim_rows(best, 3, 3), none, DEFAULTS), PRIM_ERROR_ARGUMENT,
            "a row for each segment");
    REFUSED(prim_segmented_top_k(queue, rows, none, two, prim_rows(at, 3, 3), DEFAULTS), PRIM_ERROR_ARGUMENT,
            "the same length");
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(orders_ties_zeros_and_nans, ANYWHERE),
        TEST(every_type, ANYWHERE),
        TEST(every_distribution, ANYWHERE),
        TEST(winners_that_lie_together, ANYWHERE),
        TEST(ascending_keys_in_many_slices, ANYWHERE),
        TEST(any_count_and_any_k, ANYWHERE),
        TEST(outputs_kinds_and_segments, ANYWHERE),
        TEST(segments_of_any_length, ANYWHERE),
        TEST(bad_offsets_stay_in_bounds, ANYWHERE),
        TEST(reports_a_single_bad_offset, ONCE),
        TEST(counted_offsets, ANYWHERE),
        TEST(generated_and_counted_keys, ANYWHERE),
        TEST(tunings, ANYWHERE),
        TEST(replays_in_a_graph, GRAPHS),
        TEST(takes_the_path_for_its_size, SIMULATOR | ONCE),
        TEST(more_keys_than_32_bits_count, LARGE | LONG),
        TEST(scratch_is_small_and_never_shrinks, ONCE),
        TEST(refuses_wrong_calls, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
