// An application built on generated launchers alone. With no argument it lists the devices; given the number of one, it
// checks every launcher there against a loop, and prints what is wrong.
#include "device.h"

#include "above.h"
#include "argmax_float_b256.h"
#include "argmin_float_b256.h"
#include "counted_scan.h"
#include "decode.h"
#include "dot.h"
#include "even_bins.h"
#include "given_bins.h"
#include "pairs.h"
#include "reduce_float_b256.h"
#include "row_sums.h"
#include "run_sums.h"
#include "scan_float_b256.h"
#include "segment_sums.h"
#include "segments.h"
#include "transform_float_b256.h"
#include "weigh.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1000003, SPARE = 64 };

// One workspace serves them all, so sizes fall as well as rise.
static const int64_t sizes[] = {1000, 0, MOST, 1, 257, 70001, MOST, 4096};
enum { SIZES = sizeof sizes / sizeof *sizes };

static float items[MOST], expected[MOST + SPARE], got[MOST + SPARE];
static int32_t integers[MOST];
static void *in, *out, *second, *extra;
static int failures;

void must(int status, const char *call)
{
    if (status) {
        fprintf(stderr, "%s gave %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

// Makes new items, and poisons the output. Small whole numbers keep sums exact in any order.
static void start(int64_t n)
{
    static uint32_t state = 1;
    for (int64_t i = 0; i < MOST; i++) {
        state = state * 1664525 + 1013904223;
        items[i] = (float)((int)(state >> 16) % 201 - 100);
    }
    // So that the extremes are not always near the front.
    items[n / 2] = 101;
    items[n / 3] = -101;
    upload(in, items, sizeof items);
    memset(expected, POISON, sizeof expected);
    upload(out, expected, sizeof expected);
}

static void complain(const char *name, int64_t n, const char *what, double value, double right)
{
    fprintf(stderr, "%s of %lld items: %s is %g, not %g\n", name, (long long)n, what, value, right);
    failures++;
}

// Compares the whole output, so the part that should be left alone counts too.
static void compare(const char *name, int64_t n)
{
    download(got, out, sizeof got);
    for (int i = 0; i < MOST + SPARE; i++) {
        if (got[i] != expected[i]) {
            char place[32];
            snprintf(place, sizeof place, "item %d", i);
            complain(name, n, place, got[i], expected[i]);
            return;
        }
    }
}

// The status fails with a message that contains `cause`, and the next is clean.
#define MUST_REPORT(name, cause)                                                                                       \
    do {                                                                                                               \
        const char *fault = NULL;                                                                                      \
        MUST(!STATUS(name, &fault) || !fault || !strstr(fault, cause));                                                \
        MUST(STATUS(name, &fault) || fault);                                                                           \
    } while (0)

static void check_transform(void)
{
    OPEN(transform_float_b256, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        start(n);
        memcpy(expected, items, (size_t)n * sizeof *items);
        MUST(LAUNCH(transform_float_b256, in, out, n));
        compare("transform", n);
    }
    CLOSE(transform_float_b256);
}

static void check_reduce(void)
{
    OPEN(reduce_float_b256, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        start(n);
        expected[0] = 0;
        for (int64_t i = 0; i < n; i++)
            expected[0] += items[i];
        MUST(LAUNCH(reduce_float_b256, in, out, n));
        compare("reduce", n);
    }

    start(1);
    MUST(!LAUNCH(reduce_float_b256, in, out, -1));
    MUST(!LAUNCH(reduce_float_b256, out, out, 1000));
    compare("a refused reduce", 1000);
    CLOSE(reduce_float_b256);
}

// The sign is 1 for the greatest item, and -1 for the least.
static void compare_extreme(const char *name, int64_t n, float sign)
{
    int64_t right = -1, index;
    expected[0] = -sign * INFINITY;
    for (int64_t i = 0; i < n; i++) {
        if (sign * items[i] > sign * expected[0]) {
            expected[0] = items[i];
            right = i;
        }
    }
    compare(name, n);
    download(&index, extra, sizeof index);
    if (index != right)
        complain(name, n, "the index", (double)index, (double)right);
}

static void check_extremes(void)
{
    OPEN(argmin_float_b256, MOST);
    OPEN(argmax_float_b256, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        start(n);
        MUST(LAUNCH(argmin_float_b256, in, out, extra, n));
        compare_extreme("argmin", n, -1);
        MUST(LAUNCH(argmax_float_b256, in, out, extra, n));
        compare_extreme("argmax", n, 1);
    }
    CLOSE(argmin_float_b256);
    CLOSE(argmax_float_b256);
}

static void check_scan(void)
{
    OPEN(scan_float_b256, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        start(n);
        float sum = 0;
        for (int64_t i = 0; i < n; i++)
            expected[i] = sum += items[i];
        MUST(LAUNCH(scan_float_b256, in, out, n));
        compare("scan", n);

        if (n > 0)
            upload(out, items, (size_t)n * sizeof *items);
        MUST(LAUNCH(scan_float_b256, out, out, n));
        compare("scan in place", n);
    }
    CLOSE(scan_float_b256);
}

static void check_counted_length(void)
{
    OPEN(counted_scan, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        const int32_t counts[] = {(int32_t)n * 2 / 3, (int32_t)n + 9, -1};
        for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
            start(n);
            float sum = 5;
            for (int64_t i = 0; i < n && i < counts[c]; i++) {
                expected[i] = sum;
                sum += items[i];
            }
            upload(extra, &counts[c], sizeof *counts);
            MUST(LAUNCH(counted_scan, in, extra, out, n));
            compare("counted scan", n);
        }
    }

    start(1);
    MUST(!LAUNCH(counted_scan, in, out, out, 1000));
    MUST(!LAUNCH(counted_scan, NULL, extra, out, 1000));
    compare("a refused scan", 1000);
    CLOSE(counted_scan);
}

static void check_named_values(void)
{
    const float table[] = {1, -2, 3, 5};
    OPEN(weigh, MOST);
    upload(extra, table, sizeof table);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        const float limit = (float)(n % 50);
        start(n);
        for (int64_t i = 0; i < n; i++)
            expected[i] = items[i] > limit ? items[i] * table[i % 4] : limit;
        MUST(LAUNCH(weigh, in, out, n, limit, extra));
        compare("weigh", n);
    }
    CLOSE(weigh);
}

static void check_several_inputs(void)
{
    OPEN(dot, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        const int64_t first = 7;
        int64_t right = 0, sum;
        start(n);
        for (int64_t i = 0; i < n; i++)
            right += (int64_t)items[i] * (first + i);
        MUST(LAUNCH(dot, in, first, extra, n));
        download(&sum, extra, sizeof sum);
        if (sum != right)
            complain("dot", n, "the sum", (double)sum, (double)right);
    }
    CLOSE(dot);
}

// Items are whole numbers from -101 to 101, so counting them gives the stable order of a span.
static void order_span(int32_t *order, int32_t first, int32_t end, int sign)
{
    int32_t places[204] = {0};
    for (int32_t i = first; i < end; i++)
        places[sign * (int)items[i] + 102]++;
    for (int k = 1; k < 204; k++)
        places[k] += places[k - 1];
    for (int32_t i = first; i < end; i++)
        order[first + places[sign * (int)items[i] + 101]++] = i;
    for (int32_t i = first; i < end; i++)
        expected[i] = items[order[i]];
}

static void check_sort_pairs(void)
{
    static int32_t values[MOST], order[MOST];
    void *moved = allocate(sizeof values);
    OPEN(pairs, MOST);
    for (int k = 0; k < SIZES; k++) {
        // Every other count on the device leaves some pairs out.
        const int32_t n = (int32_t)sizes[k] / (1 + k % 2);
        start(n);
        upload(extra, &n, sizeof n);
        for (int32_t i = 0; i < MOST; i++)
            values[i] = i;
        upload(moved, values, sizeof values);
        order_span(order, 0, n, -1);
        MUST(LAUNCH(pairs, in, extra, moved, out, moved, sizes[k]));
        compare("sort_pairs", n);
        download(values, moved, sizeof values);
        for (int32_t i = 0; i < MOST; i++) {
            if (values[i] != (i < n ? order[i] : i)) {
                complain("sort_pairs", n, "a value", values[i], i < n ? order[i] : i);
                break;
            }
        }
    }

    start(1);
    MUST(!LAUNCH(pairs, in, extra, moved, out, out, 1000));
    MUST(!LAUNCH(pairs, in, extra, moved, out, moved, -1));
    compare("a refused sort", 1000);
    CLOSE(pairs);
}

static void check_segmented_sort(void)
{
    enum { OFFSETS = 12 };
    static int32_t order[MOST];
    OPEN(segments, MOST, OFFSETS);
    for (int k = 0; k < SIZES; k++) {
        const int32_t n = (int32_t)sizes[k], count = OFFSETS - k;
        int32_t offsets[OFFSETS];
        start(n);
        // Each segment is about four times as long as the last, and some items are left out at both ends.
        for (int32_t s = 0; s < count; s++) {
            offsets[s] = n / 50 + (n / 10 * 9 >> 2 * (count - 1 - s));
            if (s > 0)
                order_span(order, offsets[s - 1], offsets[s], 1);
        }
        upload(extra, offsets, (size_t)count * sizeof *offsets);
        MUST(LAUNCH(segments, in, extra, out, n, count));
        MUST(STATUS(segments, NULL));
        compare("segmented_sort", n);
    }

    const int32_t falling[] = {0, 5, 3};
    upload(extra, falling, sizeof falling);
    MUST(LAUNCH(segments, in, extra, out, 1000, 3));
    MUST_REPORT(segments, "offsets");
    CLOSE(segments);
}

static void compare_count(const char *name, int64_t n, int64_t right)
{
    int64_t count;
    download(&count, extra, sizeof count);
    if (count != right)
        complain(name, n, "the count", (double)count, (double)right);
}

// Every other output is too short.
static void check_select(void)
{
    OPEN(above, MOST, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k], room = k % 2 ? n : n / 4;
        const float limit = (float)(3 * k);
        int64_t count = 0;
        start(n);
        for (int64_t i = 0; i < n; i++)
            if (items[i] > limit && count++ < room)
                expected[count - 1] = items[i];
        MUST(LAUNCH(above, in, out, extra, n, room, limit));
        if (count > room)
            MUST_REPORT(above, "too short");
        MUST(STATUS(above, NULL));
        compare("select", n);
        compare_count("select", n, count);
    }
    CLOSE(above);
}

// The keys are the signs of the items.
static void check_reduce_by_key(void)
{
    OPEN(run_sums, MOST, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        int64_t runs = 0;
        start(n);
        for (int64_t i = 0; i < n; i++) {
            integers[i] = items[i] < 0;
            if (i == 0 || integers[i] != integers[i - 1])
                expected[runs++] = 0;
            expected[runs - 1] += items[i];
        }
        upload(second, integers, sizeof integers);
        MUST(LAUNCH(run_sums, second, in, out, extra, n, n));
        MUST(STATUS(run_sums, NULL));
        compare("reduce_by_key", n);
        compare_count("reduce_by_key", n, runs);
    }
    CLOSE(run_sums);
}

static void expect_sum(int64_t segment, int64_t first, int64_t end)
{
    expected[segment] = 0;
    for (int64_t i = first; i < end; i++)
        expected[segment] += items[i];
}

// The segments are empty at first, and then grow.
static void check_segment_sums(void)
{
    enum { SEGMENTS = 3000 };
    OPEN(segment_sums, MOST, SEGMENTS + 1, SEGMENTS);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k], m = SEGMENTS >> k;
        start(n);
        for (int64_t s = 0; s <= m; s++) {
            integers[s] = (int32_t)(n * s * s * s / (m * m * m));
            if (s > 0)
                expect_sum(s - 1, integers[s - 1], integers[s]);
        }
        upload(second, integers, sizeof integers);
        MUST(LAUNCH(segment_sums, in, second, out, n, m + 1, m));
        MUST(STATUS(segment_sums, NULL));
        compare("segmented_reduce", n);

        integers[m / 2] = (int32_t)n + 1;
        upload(second, integers, sizeof integers);
        MUST(LAUNCH(segment_sums, in, second, out, n, m + 1, m));
        MUST_REPORT(segment_sums, "offsets");
    }
    CLOSE(segment_sums);
}

static void check_row_sums(void)
{
    static const int64_t lengths[SIZES] = {10, 5, MOST, 1, 1, 33, 1, 256};
    OPEN(row_sums, MOST, MOST, 1);
    for (int k = 0; k < SIZES; k++) {
        const int64_t length = lengths[k], rows = sizes[k] / length, n = rows * length;
        start(n);
        for (int64_t row = 0; row < rows; row++)
            expect_sum(row, row * length, (row + 1) * length);
        MUST(LAUNCH(row_sums, in, length, out, n, rows));
        compare("segmented_reduce of rows", n);
    }
    CLOSE(row_sums);
}

static void check_decode(void)
{
    OPEN(decode, MOST, MOST);
    for (int k = 0; k < SIZES; k++) {
        const int64_t n = sizes[k];
        int64_t total = 0;
        start(n);
        for (int64_t i = 0; i < n; i++) {
            integers[i] = items[i] > 100 ? 50000 : items[i] > 50 ? (int32_t)i % 5 : 0;
            for (int32_t copy = 0; copy < integers[i]; copy++)
                expected[total++] = items[i];
        }
        upload(second, integers, sizeof integers);
        MUST(LAUNCH(decode, in, second, out, extra, n, MOST));
        MUST(STATUS(decode, NULL));
        compare("run_length_decode", n);
        compare_count("run_length_decode", n, total);
    }
    CLOSE(decode);
}

// The bins lie evenly from -64 to 64, and their edges are exact.
static void check_histograms(void)
{
    enum { MOST_BINS = 1 << 17 };
    static const int64_t bin_counts[SIZES] = {16, 4, MOST_BINS, 1, 256, 4096, 64, 2};
    static float edges[MOST_BINS + 1];
    OPEN(even_bins, MOST, MOST_BINS);
    OPEN(given_bins, MOST, MOST_BINS + 1, MOST_BINS);
    for (int k = 0; k < 2 * SIZES; k++) {
        const int64_t n = sizes[k / 2], bins = bin_counts[k / 2];
        start(n);
        memset(expected, 0, (size_t)bins * sizeof *expected);
        for (int64_t i = 0; i < n; i++)
            if (items[i] >= -64 && items[i] < 64)
                expected[(int64_t)(items[i] + 64) * bins / 128]++;
        for (int64_t bin = 0; bin <= bins; bin++)
            edges[bin] = (float)(128.0 * (double)bin / (double)bins - 64);
        upload(second, edges, sizeof edges);
        MUST(k % 2 ? LAUNCH(given_bins, in, second, out, n, bins + 1, bins)
                   : LAUNCH(even_bins, in, -64, 64, out, n, bins));
        compare(k % 2 ? "histogram" : "histogram_even", n);
    }
    MUST(STATUS(given_bins, NULL));

    edges[1] = -65;
    upload(second, edges, sizeof edges);
    MUST(LAUNCH(given_bins, in, second, out, 1000, 3, 2));
    MUST_REPORT(given_bins, "edges");
    CLOSE(even_bins);
    CLOSE(given_bins);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        list_devices();
        return EXIT_SUCCESS;
    }
    open_device((int)strtol(argv[1], NULL, 10));
    in = allocate(sizeof items);
    out = allocate(sizeof expected);
    second = allocate(sizeof integers);
    extra = allocate(SPARE);
    check_transform();
    check_reduce();
    check_extremes();
    check_scan();
    check_counted_length();
    check_named_values();
    check_several_inputs();
    check_sort_pairs();
    check_segmented_sort();
    check_select();
    check_reduce_by_key();
    check_segment_sums();
    check_row_sums();
    check_decode();
    check_histograms();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
