// Times the OpenCL CPU device against plain C loops and qsort.
#include "method.h"
#include "report.h"

#include <primgen.h>
#include <string.h>

enum { COUNT = 1 << 24, MAX_DEVICES = 64 };
// Their time over primgen's.
#define LOOP_TARGET 0.5
#define QSORT_TARGET 3
static const double LONG_US = 1e6; // a C side that takes longer is timed once

// Items from -3 to 3 keep float sums exact in any order, so results can be compared bit for bit.
#define LOOPS(name, T)                                                                                                 \
    typedef T name##_item;                                                                                             \
    static void fill_##name(void *items)                                                                               \
    {                                                                                                                  \
        for (int i = 0; i < COUNT; i++)                                                                                \
            ((name##_item *)items)[i] = (name##_item)(random() % 7 - 3);                                               \
    }                                                                                                                  \
    static void reduce_##name(const void *in, void *out)                                                               \
    {                                                                                                                  \
        name##_item sum = 0;                                                                                           \
        for (int i = 0; i < COUNT; i++)                                                                                \
            sum += ((const name##_item *)in)[i];                                                                       \
        *(name##_item *)out = sum;                                                                                     \
    }                                                                                                                  \
    static void scan_##name(const void *in, void *out)                                                                 \
    {                                                                                                                  \
        name##_item sum = 0;                                                                                           \
        for (int i = 0; i < COUNT; i++)                                                                                \
            ((name##_item *)out)[i] = sum += ((const name##_item *)in)[i];                                             \
    }

LOOPS(f32, float)
LOOPS(u32, uint32_t)
LOOPS(u64, uint64_t)

// Keys are any bits, or floats of either sign other than -0, so there is one right result.
#define SORTS(name)                                                                                                    \
    static void fill_keys_##name(void *items)                                                                          \
    {                                                                                                                  \
        for (int i = 0; i < COUNT; i++)                                                                                \
            ((name##_item *)items)[i] = (name##_item)(int64_t)((uint64_t)random() << 33 ^ random() << 2 ^ random());   \
    }                                                                                                                  \
    static int compare_##name(const void *left, const void *right)                                                     \
    {                                                                                                                  \
        name##_item a = *(const name##_item *)left, b = *(const name##_item *)right;                                   \
        return (a > b) - (a < b);                                                                                      \
    }                                                                                                                  \
    static void sort_##name(const void *in, void *out)                                                                 \
    {                                                                                                                  \
        qsort(memcpy(out, in, COUNT * sizeof(name##_item)), COUNT, sizeof(name##_item), compare_##name);               \
    }

SORTS(f32)
SORTS(u32)
SORTS(u64)

typedef struct workload {
    const char *name, *primitive;
    prim_type type;
    int outputs;
    void (*fill)(void *items);
    void (*loop)(const void *in, void *out);
    double target;
} workload;

static const workload workloads[] = {
    {"reduce sum f32", "reduce", PRIM_F32, 1, fill_f32, reduce_f32, LOOP_TARGET},
    {"reduce sum u32", "reduce", PRIM_U32, 1, fill_u32, reduce_u32, LOOP_TARGET},
    {"reduce sum u64", "reduce", PRIM_U64, 1, fill_u64, reduce_u64, LOOP_TARGET},
    {"scan sum f32", "scan", PRIM_F32, COUNT, fill_f32, scan_f32, LOOP_TARGET},
    {"scan sum u32", "scan", PRIM_U32, COUNT, fill_u32, scan_u32, LOOP_TARGET},
    {"scan sum u64", "scan", PRIM_U64, COUNT, fill_u64, scan_u64, LOOP_TARGET},
    {"sort f32", "sort", PRIM_F32, COUNT, fill_keys_f32, sort_f32, QSORT_TARGET},
    {"sort u32", "sort", PRIM_U32, COUNT, fill_keys_u32, sort_u32, QSORT_TARGET},
    {"sort u64", "sort", PRIM_U64, COUNT, fill_keys_u64, sort_u64, QSORT_TARGET},
};

static prim_queue *open_cpu(void)
{
    prim_device devices[MAX_DEVICES];
    int count = prim_devices(devices, MAX_DEVICES);
    for (int i = 0; i < count && i < MAX_DEVICES; i++) {
        if (devices[i].rank == 0) {
            prim_queue *q;
            check_prim(prim_open(&q, devices[i].id));
            printf("2^24 items on %s (%s), against a plain C loop or qsort\n", devices[i].id, devices[i].name);
            return q;
        }
    }
    return NULL;
}

// Returns whether primgen's calls succeeded.
static bool time_sides(prim_queue *q, const workload *w, prim_array in, prim_array out, const void *items,
                       void *expected, double *us, double *loop_us)
{
    // The first round compiles and touches the pages, and is left out.
    double ours[1 + BATCHES], loops[1 + BATCHES];
    for (int round = 0; round <= BATCHES; round++) {
        double start = now_us();
        if (prim_run(q, w->primitive, &in, 1, &out, 1, NULL) || prim_finish(q))
            return false;
        double middle = now_us();
        ours[round] = middle - start;
        if (round > 1 && loops[1] > LONG_US) {
            loops[round] = loops[1];
        } else {
            w->loop(items, expected);
            loops[round] = now_us() - middle;
        }
    }
    *us = median(ours + 1, BATCHES);
    *loop_us = median(loops + 1, BATCHES);
    return true;
}

// Adds the workload's row, and returns whether the result was right.
static bool measure(prim_queue *q, const workload *w, const table *t)
{
    size_t size = prim_type_size(w->type);
    void *items = calloc(COUNT, size), *expected = calloc(COUNT, size), *got = calloc(COUNT, size);
    if (!items || !expected || !got)
        fail("out of memory");
    w->fill(items);
    prim_array in, out;
    check_prim(prim_alloc(q, &in, w->type, COUNT));
    check_prim(prim_alloc(q, &out, w->type, w->outputs));
    check_prim(prim_upload(q, in, items));
    check_prim(prim_upload(q, out, got));

    double us, loop_us;
    bool right = time_sides(q, w, in, out, items, expected, &us, &loop_us);
    if (right) {
        check_prim(prim_download(q, got, out));
        right = memcmp(got, expected, size * (size_t)w->outputs) == 0;
        table_row(t, "%s\t%.2f\t%.2f\t%.2f\t%.2f\t%s", w->name, us / 1e3, loop_us / 1e3, loop_us / us, w->target,
                  right ? verdict(meets(us, loop_us / w->target)) : "WRONG");
    } else {
        fprintf(stderr, "Refused: %s: %s\n", w->name, prim_error());
    }

    prim_free(q, in);
    prim_free(q, out);
    free(items);
    free(expected);
    free(got);
    return right;
}

int main(int argc, char **argv)
{
    prim_queue *q = open_cpu();
    if (!q) {
        puts("Skipping the CPU section: there is no OpenCL CPU device.");
        return EXIT_SUCCESS;
    }
    table t = table_open("cpu", 16, "workload\tms\tloop_ms\tratio\ttarget\tverdict");
    bool right = true;
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (selected(workloads[i].name, argc > 1 ? argv[1] : ""))
            right &= measure(q, &workloads[i], &t);
    }
    table_close(&t);
    prim_close(q);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
