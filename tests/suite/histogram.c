// Histograms by edges and of even bins, against a search in long doubles, which hold every sample and edge exactly.
#include <math.h>
#include <stdlib.h>

#include "distribution.h"
#include "job.h"
#include "vendor.h"

// Small tables, so that a few hundred bins take each path: 16 slots of 32 bits, 4 parts of 128, and a cache of 8.
#define SIZES "table_bytes:64,packed_bytes:256,cache_bytes:64,cells:16,most_parts:4,packed_from:1,round:2,reread:200"
#define SMALL "tuning=" SIZES ",alone:200,slice:100,packed_slice:100"
// Totals have 64 bits from 2000 samples on.
#define WIDE SMALL ",portion:1000"

enum { EVEN = 0 };

// What one compilation serves.
typedef struct kind {
    unsigned samples, edges; // operands, as in job.h
    bool accumulate;
    unsigned counts;
    const char *flags;
    int channels, active;
    number (*map)(number x, int64_t i);
} kind;

typedef struct histogram {
    const kind *kind;
    column *samples, *edges, *counts;
    prim_array in;
    int64_t length; // of the samples that count
    double low, high;
} histogram;

static int channels_of(const kind *k)
{
    return k->channels ? k->channels : 1;
}

static int active_of(const kind *k)
{
    return k->active ? k->active : channels_of(k);
}

static int64_t bins_of(const histogram *h)
{
    return h->edges ? h->edges->count - 1 : h->counts->count / active_of(h->kind);
}

static number edge_of(const histogram *h, int64_t i)
{
    const int64_t bins = bins_of(h);
    return h->edges ? get(h->edges, i) : i == bins ? h->high : h->low + (h->high - h->low) * (double)i / (double)bins;
}

static number saturated(prim_type type, number sum)
{
    return fminl(sum, type == PRIM_F16 ? 65504 : highest(type));
}

static void expect(const histogram *h)
{
    const kind *k = h->kind;
    const int64_t bins = bins_of(h), slots = bins * active_of(k);
    int64_t *counts = calloc(slots + 1, sizeof *counts);
    CHECK(counts);
    for (int64_t i = 0; i < h->length; i++) {
        const number x = k->map ? k->map(get(h->samples, i), i) : get(h->samples, i);
        if (i % channels_of(k) >= active_of(k) || !(x >= edge_of(h, 0) && x < edge_of(h, bins)))
            continue;
        int64_t bin = 0, after = bins;
        while (after - bin > 1)
            *(edge_of(h, (bin + after) / 2) <= x ? &bin : &after) = (bin + after) / 2;
        counts[i % channels_of(k) * bins + bin]++;
    }
    for (int64_t slot = 0; slot < slots; slot++)
        put(h->counts, slot, saturated(h->counts->type, counts[slot] + (k->accumulate ? get(h->counts, slot) : 0)));
    free(counts);
}

static void run(const histogram *h)
{
    const kind *k = h->kind;
    const prim_options *o = with("%s %s %s %s", k->channels ? text("channels=%d", k->channels) : "",
                                 k->active ? text("active=%d", k->active) : "", k->accumulate ? "accumulate" : "",
                                 k->flags ? k->flags : "");
    OK(h->edges ? prim_histogram(queue, h->in, h->edges->array, h->counts->array, o)
                : prim_histogram_even(queue, h->in, h->low, h->high, h->counts->array, o));
}

static void check(const histogram *h)
{
    run(h);
    expect(h);
    verify();
}

// The value of the type that is `steps` places from the one nearest to x.
static number beside(prim_type type, number x, int steps)
{
    if (!is_float(type))
        return fminl(fmaxl(floorl(x) + steps, lowest(type)), highest(type));
    uint64_t bits = 0;
    store(type, &bits, x);
    bits += steps;
    return load(type, &bits);
}

static number some_sample(const histogram *h)
{
    const number x = h->samples->count ? get(h->samples, random_below(h->samples->count)) : 0;
    return isnan(x) ? 0 : x;
}

static int ascending(const void *a, const void *b)
{
    return (*(const number *)a > *(const number *)b) - (*(const number *)a < *(const number *)b);
}

// Edges lie on and beside samples, or grow by a factor. Many are equal, and some are the type's ends.
static void draw_edges(histogram *h, int64_t bins)
{
    const prim_type type = h->kind->edges & TYPE_BITS;
    const bool geometric = !random_below(4), ends = !random_below(3);
    number *edges = malloc((bins + 1) * sizeof *edges);
    CHECK(edges);
    for (int64_t i = 0; i <= bins; i++) {
        const number near = geometric ? powl(60000, (number)i / bins) : some_sample(h);
        edges[i] = beside(type, near, (int)random_below(3) - 1);
        edges[i] = ends && i < 2 ? i ? highest(type) : lowest(type) : isnan(edges[i]) ? 0 : edges[i];
    }
    qsort(edges, bins + 1, sizeof *edges, ascending);
    h->edges = new_column(type, bins + 1, h->kind->edges & ROWS ? (layout){0, 1, 3} : (layout){0});
    put_list(h->edges, edges, bins + 1);
    send_column(h->edges);
    free(edges);
}

// Bounds are samples, or give whole widths, or whole edges now and then, or bins of about a double's last place.
static void draw_bounds(histogram *h, int64_t bins)
{
    const number a = some_sample(h), b = some_sample(h);
    const int style = (int)random_below(6);
    h->low = (double)fminl(fmaxl(fminl(a, b), -1e290), 1e290);
    h->high = (double)fminl(fmaxl(a, b), 1e290);
    if (style < 2) {
        h->low = floor(h->low);
        h->high = h->low + (double)(style ? bins * (1 + random_below(5)) : 1 + random_below(3 * bins));
    } else if (style == 2) {
        h->high = h->low + fabs(h->low) * ldexp((double)bins, (int)random_below(14) - 54);
    }
    if (!(h->low < h->high))
        h->high = h->low + fabs(h->low) + 1;
}

static histogram draw(const kind *k, int64_t pixels, int64_t bins, distribution d)
{
    histogram h = {.kind = k};
    layout place = {.shift = (int)random_below(17)};
    if (k->samples & ROWS) {
        const int64_t width = 1 + random_below(random_below(2) ? 8 : 300);
        pixels = (pixels + width - 1) / width * width;
        place.row_length = width * channels_of(k), place.pitch = place.row_length + 1 + random_below(20);
    }
    h.samples = new_column(k->samples & TYPE_BITS, h.length = pixels * channels_of(k), place);
    fill_keys(h.samples, d);
    h.in = input_of_kind(k->samples, h.samples);
    if (k->samples >> COUNTED_SHIFT) {
        const number length = random_below(h.length + h.length / 4 + 1);
        h.in = prim_counted(h.in, holding(k->samples >> COUNTED_SHIFT, &length, 1)->array);
        h.length = (int64_t)fminl(length, h.length);
    }

    const prim_type counter = k->counts & TYPE_BITS;
    h.counts =
        new_column(counter, bins * active_of(k), k->counts & ROWS ? (layout){1, bins, bins + 3} : (layout){.shift = 1});
    for (int64_t slot = 0; k->accumulate && slot < h.counts->count; slot++) {
        const number top = is_float(counter) ? 65504 : highest(counter), bottom = fmaxl(lowest(counter), -top);
        put(h.counts, slot, slot % 3 == 0 ? top - random_below(100) : slot % 3 == 1 ? bottom : random_below(100));
    }
    send_column(h.counts);
    (k->edges ? draw_edges : draw_bounds)(&h, bins);
    const bool on_edges = d != ALL_EQUAL && !(k->samples & COUNTING) && random_below(4);
    for (int64_t i = 0; on_edges && i < h.samples->count; i += 1 + random_below(8))
        put(h.samples, i, beside(h.samples->type, edge_of(&h, random_below(bins + 1)), (int)random_below(3) - 1));
    send_of_kind(k->samples, h.samples);
    note("%ld of %ld %s samples, %s, in %ld bins by %s from %La to %La, into %s: %s", h.length, h.samples->count,
         name_of(h.samples->type), distribution_name(d), bins, h.edges ? name_of(h.edges->type) : "even edges",
         edge_of(&h, 0), edge_of(&h, bins), name_of(counter), k->flags ? k->flags : "");
    return h;
}

static void check_drawn(const kind *k, int64_t pixels, int64_t bins, distribution d)
{
    const histogram h = draw(k, pixels, bins, d);
    check(&h);
    drop_columns(0);
}

// From 1 to 2^bits, with each number of digits as likely as any other.
static int64_t any_size(int bits)
{
    return 1 + random_below(INT64_C(1) << (1 + random_below(bits)));
}

static void check_kinds(const kind *kinds, int count, int sample_bits, int bin_bits)
{
    for (int row = 0; row < count; row++) {
        for (int round = 0; my_turn(row) && round < (target.small ? 8 : 24); round++) {
            const int64_t pixels = round == 0 ? 0 : round % 2 ? random_below(1 << sample_bits) : any_size(sample_bits);
            const int64_t bins = round % 4 == 1 ? 1 + random_below(1 << bin_bits) : any_size(bin_bits);
            check_drawn(&kinds[row], pixels / channels_of(&kinds[row]), bins, random_below(DISTRIBUTIONS));
        }
    }
}

static void known_answers(void)
{
    column *counts = poisoned(PRIM_I32, 22), *narrow = poisoned(PRIM_U8, 3), *samples = poisoned(PRIM_U32, 301);
    OK(prim_histogram_even(queue, holding(PRIM_F32, LIST(13))->array, 0, 22, counts->array, DEFAULTS));
    for (int bin = 0; bin < 22; bin++)
        put(counts, bin, bin == 13);
    for (int i = 0; i < 301; i++)
        put(samples, i, i == 77 ? 12 : 5);
    send_column(samples);
    OK(prim_histogram(queue, samples->array, holding(PRIM_U8, LIST(0, 10, 20, 30))->array, narrow->array, DEFAULTS));
    put_list(narrow, LIST(255, 1, 0));
    verify();
}

// A float would have stopped counting.
static void many_equal_samples(void)
{
    const float half = 0.5F;
    column *counts = poisoned(PRIM_I32, 2);
    OK(prim_histogram_even(queue, prim_constant(&half, PRIM_F32, (1 << 24) + 3), 0, 1, counts->array, DEFAULTS));
    put_list(counts, LIST(0, 16777219));
    verify();
}

static void each_mix_of_types(void)
{
    static const kind kinds[] = {
        {PRIM_F32, EVEN, .counts = PRIM_I32},      {PRIM_U8, EVEN, .counts = PRIM_U32},
        {PRIM_I32, EVEN, .counts = PRIM_U64},      {PRIM_I8, PRIM_F16, .counts = PRIM_I8},
        {PRIM_F32, PRIM_F32, .counts = PRIM_U16},  {PRIM_F64, EVEN, .counts = PRIM_F32},
        {PRIM_U64, EVEN, .counts = PRIM_I16},      {PRIM_U16, EVEN, .counts = PRIM_F16},
        {PRIM_F32, PRIM_F64, .counts = PRIM_I64},  {PRIM_I64, PRIM_F32, .counts = PRIM_F64},
        {PRIM_F64, PRIM_U64, .counts = PRIM_BF16}, {PRIM_I64, EVEN, .counts = PRIM_U8},
        {PRIM_F16, EVEN, .counts = PRIM_U32},      {PRIM_U64, PRIM_I32, .counts = PRIM_U32},
        {PRIM_I16, PRIM_U64, .counts = PRIM_U32},  {PRIM_BF16, PRIM_I64, .counts = PRIM_U32},
        {PRIM_U32, PRIM_I8, .counts = PRIM_U32},   {PRIM_U64, PRIM_F64, .counts = PRIM_U32},
    };
    check_kinds(kinds, COUNT(kinds), whole_product() ? 18 : 15, 12);
}

// Each bin gets its first and its last double, so an edge that is one place off moves a count.
static void even_edges_to_the_last_place(void)
{
    static const kind doubles = {PRIM_F64, EVEN, .counts = PRIM_F32};
    static const double bounds[][2] = {{0, 1}, {0.1, 0.7}, {-3, 1e9}, {1e6, 1e6 + 0.3}, {-1e-3, 1e-3}, {0, 1e-305}};
    for (int row = 0; row < COUNT(bounds); row++) {
        histogram h = draw(&doubles, 4000, 1000 + random_below(1000), UNIFORM);
        h.low = bounds[row][0], h.high = bounds[row][1];
        for (int64_t i = 0; i < 2 * bins_of(&h) + 2; i++)
            put(h.samples, i, nextafter((double)edge_of(&h, i / 2), i % 2 ? -INFINITY : (double)edge_of(&h, i / 2)));
        send_column(h.samples);
        note("%ld bins from %g to %g", bins_of(&h), h.low, h.high);
        check(&h);
    }
}

static void many_bins(void)
{
    static const kind kinds[] = {{PRIM_F32, EVEN, .counts = PRIM_I32},
                                 {PRIM_I32, EVEN, .counts = PRIM_U64},
                                 {PRIM_F32, PRIM_F32, .counts = PRIM_U16}};
    static const int64_t bins[] = {8192, 8193, 65536, 65537, 300000, 1100000};
    for (int row = 0; row < COUNT(kinds); row++)
        for (int k = 0; my_turn(row) && k < COUNT(bins) && affordable(bins[k]); k++)
            check_drawn(&kinds[row], whole_product() ? 1 << 20 : 70001, bins[k], k % 2 ? NORMAL : ZIPF);
}

static number bent(number x, int64_t i)
{
    return i % 5 == 0 ? 3 : fabsl(x);
}

static void channels_rows_and_other_arrays(void)
{
    static const kind kinds[] = {
        {PRIM_U8 | ROWS, EVEN, .counts = PRIM_U32, "block=64 tuning=alone:200,slice:100", 4, 3},
        {PRIM_U8 | COUNTED(PRIM_I32), PRIM_I16, .counts = PRIM_U8 | ROWS, "block=40 items=100 " WIDE, 3,
         .accumulate = true},
        {PRIM_F32 | ROWS | COUNTED(PRIM_U64), EVEN, .counts = PRIM_I32, "block=33 items=7 " WIDE, 2},
        {PRIM_U16 | ROWS, PRIM_F32 | ROWS, .counts = PRIM_I64, "block=64 " WIDE, 5, 2, .accumulate = true},
        {PRIM_I32 | COUNTED(PRIM_I64), EVEN, .counts = PRIM_I16, "block=7 without=progress " WIDE, .accumulate = true},
        {PRIM_F64, PRIM_F64, .counts = PRIM_F16, "block=96 map=i % 5 == 0 ? 3 : fabs(x) " SMALL, .accumulate = true,
         .map = bent},
        {PRIM_I64 | COUNTING, EVEN, .counts = PRIM_U32 | ROWS, "block=32 " SMALL ",merge_runs:0"},
        {PRIM_I8 | ROWS, EVEN, .counts = PRIM_U64, "block=1 without=progress " SMALL},
        {PRIM_U8, EVEN, .counts = PRIM_F32, "block=64 " SMALL ",vectors:0", 200, 70, .accumulate = true},
    };
    check_kinds(kinds, COUNT(kinds), 13, 10);
}

static void each_path_is_taken(void)
{
    static const kind narrow = {PRIM_F32, EVEN, .counts = PRIM_I16, "block=64 " SMALL};
    static const kind plain = {PRIM_F32, PRIM_F32, .counts = PRIM_U32, "block=64 without=progress " SMALL};
    static const char *const kernels[] = {"_table", "_packed", "_cached", "_store"};
    static const struct {
        const kind *kind;
        int samples, bins;
        unsigned long launches[COUNT(kernels)];
    } rows[] = {
        {&narrow, 200, 16, {1, 0, 0, 0}},   {&narrow, 5000, 16, {1, 0, 0, 0}},  {&narrow, 100, 100, {1, 0, 0, 0}},
        {&narrow, 5000, 17, {0, 1, 0, 1}},  {&narrow, 5000, 512, {0, 1, 0, 1}}, {&narrow, 5000, 513, {0, 0, 1, 1}},
        {&narrow, 300, 400, {0, 0, 1, 1}},  {&plain, 5000, 16, {1, 0, 0, 0}},   {&plain, 5000, 300, {0, 1, 0, 0}},
        {&plain, 20000, 900, {0, 0, 1, 0}},
    };
    for (int row = 0; row < COUNT(rows); row++) {
        unsigned long before[COUNT(kernels)];
        for (int k = 0; k < COUNT(kernels); k++)
            before[k] = simulator_count("simLaunches", kernels[k]);
        check_drawn(rows[row].kind, rows[row].samples, rows[row].bins, ZIPF);
        for (int k = 0; k < COUNT(kernels); k++)
            REQUIRE(simulator_count("simLaunches", kernels[k]) - before[k] == rows[row].launches[k], "%s", kernels[k]);
    }
    for (int thin = 0; thin < 2; thin++) {
        histogram h = draw(&narrow, 1000, 16, NORMAL);
        const unsigned long before = simulator_count("simEntries", "even_bins_float_search");
        h.low = (double)get(h.samples, 0), h.high = thin ? nextafter(h.low, INFINITY) : h.low + 100;
        check(&h);
        const unsigned long searches = simulator_count("simEntries", "even_bins_float_search") - before;
        REQUIRE(searches == (thin ? 1000 : 0), "%lu samples were searched for", searches);
    }
}

// One block counts them all, so both halves of a word wrap, often the low one while the high one is full.
static void counters_of_16_bits_wrap(void)
{
    static const kind kinds[] = {
        {PRIM_U16, EVEN, .counts = PRIM_U32, "block=2 tuning=" SIZES ",packed_slice:1000000"},
        {PRIM_U16, EVEN, .counts = PRIM_I64, "block=1 tuning=" SIZES ",packed_slice:1000000"},
        {PRIM_U16, EVEN, .counts = PRIM_I64, "block=64 without=progress tuning=" SIZES ",packed_slice:1000000"},
    };
    for (int row = 0; row < COUNT(kinds); row++) {
        histogram h = {&kinds[row], poisoned(PRIM_U16, 450000), NULL, poisoned(kinds[row].counts, 21), .high = 21};
        h.in = h.samples->array, h.length = h.in.count;
        for (int64_t i = 0; i < h.length; i++)
            put(h.samples, i, i < 65535 ? 5 : i < 140000 ? 4 : i < 220000 ? 20 : 4 + random_below(2));
        send_column(h.samples);
        check(&h);
    }
}

// Packs of bytes that repeat one word are counted at once. Here and there one byte differs.
static void flat_images(void)
{
    static const kind kinds[] = {
        {PRIM_U8, EVEN, .counts = PRIM_U32},
        {PRIM_U8 | ROWS, EVEN, .counts = PRIM_U32, "block=64 tuning=alone:200,slice:100", 4, 3},
    };
    for (int row = 0; row < COUNT(kinds); row++) {
        histogram h = draw(&kinds[row], 20000, 256, UNIFORM);
        h.low = 0, h.high = 256;
        for (int64_t i = 0; i < h.length; i++)
            put(h.samples, i, random_below(40) ? i / 1000 + i % 4 * 50 : random_below(256));
        send_column(h.samples);
        check(&h);
    }
}

static void structs_through_a_map(void)
{
    prim_type point;
    OK(prim_struct(&point, "float x, y, z;", 12));
    const column *items = holding(PRIM_F32, LIST(9, 1, 9, 9, 1, 9, 9, 3, 9, 9, 3, 9));
    const prim_value gain = {"gain", holding(PRIM_F32, LIST(1, 2))->array};
    prim_array points = items->array;
    points.type = point, points.count = 4;
    column *counts = poisoned(PRIM_U32, 4);
    prim_options *o = with("channels=2 map=x.y * gain[i %% 2]");
    o->values = &gain, o->value_count = 1;
    OK(prim_histogram(queue, points, holding(PRIM_I8, LIST(0, 2, 4))->array, counts->array, o));
    put_list(counts, LIST(1, 1, 0, 1));
    verify();
}

// Such structs have the size of a wide load, but not its alignment.
static void structs_between_wide_loads(void)
{
    const column *items = holding(PRIM_F32, LIST(9, 1, 9, 3, 9, 3, 9, 3, 9));
    column *counts = poisoned(PRIM_U32, 2);
    for (int fields = 2; fields <= 4; fields *= 2) {
        prim_array structs = prim_slice(items->array, 1, 8);
        OK(prim_struct(&structs.type, text("float a, rest[%d];", fields - 1), fields * sizeof(float)));
        structs.count /= fields;
        OK(prim_histogram_even(queue, structs, 0, 4, counts->array, with("map=x.a")));
        put_list(counts, LIST(1, 8.0L / fields - 1));
        verify();
    }
}

static void bounds_on_the_device(void)
{
    column *samples = holding(PRIM_F32, LIST(1, 2, 2.5, 4, 5)), *counts = poisoned(PRIM_U32, 2);
    const prim_array in[] = {samples->array, prim_slice(samples->array, 0, 1), prim_slice(samples->array, 4, 1)};
    OK(prim_run(queue, "histogram_even", in, 3, &counts->array, 1, DEFAULTS));
    put_list(counts, LIST(3, 1));
    verify();

    static const number bad[][2] = {{3, 3}, {4, 1}, {NAN, 1}, {0, NAN}, {-INFINITY, 1}, {0, INFINITY}};
    for (int k = 0; k < COUNT(bad); k++) {
        put(samples, 0, bad[k][0]), put(samples, 4, bad[k][1]);
        send_column(samples);
        OK(prim_run(queue, "histogram_even", in, 3, &counts->array, 1, DEFAULTS));
        REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "low must be less than high");
        accept_items(counts);
        verify();
    }
}

static void bad_edges_are_reported(void)
{
    static const kind kinds[] = {
        {PRIM_F32, PRIM_F32, .counts = PRIM_U32, "block=64 without=progress " SMALL},
        {PRIM_I8, PRIM_F16, .counts = PRIM_I8},
        {PRIM_F32, PRIM_F64, .counts = PRIM_I64},
    };
    for (int row = 0; row < COUNT(kinds); row++) {
        for (int round = 0; my_turn(row) && round < 16; round++) {
            const int64_t bins = 2 + any_size(12), at = round < 2 ? round * bins : 1 + random_below(bins);
            const histogram h = draw(&kinds[row], round == 2 ? 0 : 5000, bins, UNIFORM);
            if (round % 4 == 3)
                fill_keys(h.edges, round % 8 == 3 ? RANDOM_BITS : REVERSED);
            if (round % 3 == 0)
                put(h.edges, at, NAN);
            else
                put(h.edges, at - 1, 2), put(h.edges, at, 1);
            send_column(h.edges);
            run(&h);
            REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "the edges decrease");
            accept_items(h.counts);
            verify();
            drop_columns(0);
            check_drawn(&kinds[row], 5000, bins, UNIFORM);
        }
    }
}

static void wrong_calls_are_refused(void)
{
    const prim_array samples = holding(PRIM_F32, LIST(1, 2, 3, 4, 5, 6))->array, counts = poisoned(PRIM_U32, 4)->array;
    const prim_array five = prim_slice(samples, 0, 5);
    prim_type pair;
    OK(prim_struct(&pair, "float x, y;", 8));
    const prim_array pairs = prim_constant((float[]){1, 2}, pair, 3);
    REFUSED(prim_histogram(queue, samples, samples, counts, DEFAULTS), PRIM_ERROR_ARGUMENT, "too short");
    REFUSED(prim_histogram(queue, samples, five, counts, with("channels=2")), PRIM_ERROR_ARGUMENT, "too short");
    REFUSED(prim_histogram(queue, samples, prim_slice(five, 0, 0), counts, DEFAULTS), PRIM_ERROR_ARGUMENT, "empty");
    REFUSED(prim_histogram(queue, counts, five, counts, DEFAULTS), PRIM_ERROR_ARGUMENT, "overlaps");
    REFUSED(prim_histogram_even(queue, five, 0, 1, counts, with("channels=2")), PRIM_ERROR_ARGUMENT, "multiple");
    REFUSED(prim_histogram_even(queue, samples, 0, 1, counts, with("channels=3")), PRIM_ERROR_ARGUMENT, "multiple");
    REFUSED(prim_histogram_even(queue, samples, 0, 1, counts, with("active=2")), PRIM_ERROR_REQUEST, "channels=2");
    REFUSED(prim_histogram_even(queue, pairs, 0, 1, counts, DEFAULTS), PRIM_ERROR_REQUEST, "give a map");
    REFUSED(prim_histogram_even(queue, samples, 1, 1, counts, DEFAULTS), PRIM_ERROR_ARGUMENT, "less than high");
    REFUSED(prim_histogram_even(queue, samples, 0, NAN, counts, DEFAULTS), PRIM_ERROR_ARGUMENT, "less than high");
    verify();
}

static void scratch_is_no_larger_than_the_counts(void)
{
    const int64_t bins = 29000000;
    const double low = 0, high = 1;
    prim_array counts;
    OK(prim_alloc(queue, &counts, PRIM_U8, bins));
    size_t before = 0, bytes;
    for (int64_t n = 1; n < INT64_C(1) << 40; n *= 7, before = bytes) {
        const prim_array in[] = {prim_counting(0, PRIM_F32, n), prim_constant(&low, PRIM_F64, 1),
                                 prim_constant(&high, PRIM_F64, 1)};
        OK(prim_scratch_size(queue, &bytes, "histogram_even", in, 3, &counts, 1, DEFAULTS));
        // The rest is state, which does not depend on the sizes.
        REQUIRE(bytes >= before && bytes <= (size_t)bins * (n >> 32 ? 8 : 4) + 70000, "%zu bytes at %ld", bytes, n);
    }
    prim_free(queue, counts);
}

static void tens_of_millions_of_bins(void)
{
    const int64_t bins = 29000000;
    prim_array counts;
    column *right = poisoned(PRIM_I64, 1);
    OK(prim_alloc(queue, &counts, PRIM_U8, bins));
    OK(prim_histogram_even(queue, prim_counting(-5, PRIM_I32, 2 * bins), 0, 3.0 * bins, counts, DEFAULTS));
    OK(prim_reduce(queue, counts, right->array, with("map=x == max(0, min(3, %ld - 3 * i))", 2 * bins - 5)));
    prim_free(queue, counts);
    put(right, 0, bins);
    verify();
}

// One bin has more than 2^32 samples, in each kind of table.
static void more_than_2_to_the_32(void)
{
    const int64_t rare = (1 << 22) + 1, n = rare * 1026;
    static const struct {
        prim_type samples, counts;
        int bins;
    } rows[] = {{PRIM_U8, PRIM_U64, 256},
                {PRIM_U8, PRIM_I32, 5000},
                {PRIM_U16, PRIM_I64, 256},
                {PRIM_U16, PRIM_U32, 65536},
                {PRIM_U16, PRIM_F64, 1 << 20}};
    for (int row = 0; row < COUNT(rows); row++) {
        prim_array samples;
        column *counts = poisoned(rows[row].counts, rows[row].bins);
        OK(prim_alloc(queue, &samples, rows[row].samples, n));
        OK(prim_transform(queue, NULL, 0, samples, with("map=i %% 1026 == 5 ? 255 : 100")));
        OK(prim_histogram_even(queue, samples, 0, rows[row].bins, counts->array, DEFAULTS));
        prim_free(queue, samples);
        for (int bin = 0; bin < rows[row].bins; bin++)
            put(counts, bin, saturated(counts->type, bin == 255 ? rare : bin == 100 ? n - rare : 0));
        verify();
    }
}

int main(void)
{
    static const test tests[] = {
        TEST(known_answers, ANYWHERE),
        TEST(many_equal_samples, LONG | ONCE),
        TEST(each_mix_of_types, ANYWHERE),
        TEST(even_edges_to_the_last_place, ONCE),
        TEST(many_bins, ANYWHERE),
        TEST(channels_rows_and_other_arrays, ANYWHERE),
        TEST(each_path_is_taken, SIMULATOR | ONCE),
        TEST(counters_of_16_bits_wrap, LONG | ONCE),
        TEST(flat_images, ONCE),
        TEST(structs_through_a_map, ONCE),
        TEST(structs_between_wide_loads, ONCE),
        TEST(bounds_on_the_device, ONCE),
        TEST(bad_edges_are_reported, ANYWHERE),
        TEST(wrong_calls_are_refused, ONCE),
        TEST(scratch_is_no_larger_than_the_counts, ONCE),
        TEST(tens_of_millions_of_bins, LARGE),
        TEST(more_than_2_to_the_32, LARGE),
    };
    return run_suite(tests, COUNT(tests));
}
