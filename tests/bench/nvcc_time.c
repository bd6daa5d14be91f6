// nvcc_time [FILTER [ARCH]]: times nvcc on a generated file that sorts, and on a file that sorts with the toolkit's
// CUB.
#include "method.h"
#include "process.h"
#include "report.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { RUNS = 3 };
static const double TARGET_RATIO = 2.5;

typedef struct workload {
    const char *name;
    char *primitive, *type;
    const char *cub_call;
} workload;

static const workload workloads[] = {
    {"sort u32", "--only=sort", "--type=u32", "SortKeys(scratch, bytes, (unsigned *)keys, (unsigned *)sorted, n)"},
    {"sort f32+i32", "--only=sort_pairs", "--type=f32",
     "SortPairs(scratch, bytes, (float *)keys, (float *)sorted, values, sorted_values, n)"},
};

// The target is against the header for all of CUB. The sort's own header is quicker, so it is timed too.
static char *const files[] = {"cuda/ours.cu", "all.cu", "alone.cu"};
enum { OURS, ALL_OF_CUB, SORT_ALONE, FILES };

static void write_cub_file(const char *path, const char *header, const workload *w)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail("cannot write %s: %s", path, strerror(errno));
    fprintf(file,
            "#include <%s>\n"
            "int sort(void *scratch, size_t &bytes, void *keys, void *sorted, int *values, int *sorted_values, int n)\n"
            "{\n"
            "    return cub::DeviceRadixSort::%s;\n"
            "}\n",
            header, w->cub_call);
    fclose(file);
}

// Works in the current folder, and returns whether everything compiled.
static bool measure(const workload *w, char *arch_flag, const table *t)
{
    char text[256], primgen[PATH_MAX], nvcc[PATH_MAX];
    snprintf(primgen, sizeof primgen, "%s/../primgen", program_folder());
    snprintf(nvcc, sizeof nvcc, "%s/bin/nvcc", toolkit_folder());
    char *generate[] = {primgen, w->primitive, w->type, "--backend=cuda", arch_flag, "--name=ours", ".", NULL};
    if (!run_child(generate, text, sizeof text))
        return false;
    write_cub_file(files[ALL_OF_CUB], "cub/cub.cuh", w);
    write_cub_file(files[SORT_ALONE], "cub/device/device_radix_sort.cuh", w);

    double seconds[FILES][RUNS];
    for (int run = 0; run < RUNS; run++) {
        for (int file = 0; file < FILES; file++) {
            double start = now_us();
            // nvcc spells the flag with one dash.
            if (!run_child((char *[]){nvcc, "-O2", arch_flag + 1, "-c", files[file], NULL}, text, sizeof text))
                return false;
            seconds[file][run] = (now_us() - start) / 1e6;
        }
    }
    double ours = median(seconds[OURS], RUNS), all = median(seconds[ALL_OF_CUB], RUNS);
    double alone = median(seconds[SORT_ALONE], RUNS);
    table_row(t, "%s\t%.2f\t%.2f\t%.2f\t%.1f\t%s\t%.2f\t%.2f", w->name, ours, all, all / ours, TARGET_RATIO,
              verdict(all / ours >= TARGET_RATIO), alone, alone / ours);
    return true;
}

int main(int argc, char **argv)
{
    char arch_flag[64], folder[PATH_MAX];
    snprintf(arch_flag, sizeof arch_flag, "--arch=%s", argc > 2 ? argv[2] : "sm_90");
    printf("Seconds that nvcc takes with %s\n", arch_flag);
    table t =
        table_open("nvcc_time", 16, "workload\tseconds\tcub.cuh\tratio\ttarget\tverdict\tsort_header_alone\tratio");
    make_temporary_folder(folder);
    if (chdir(folder))
        fail("cannot enter %s: %s", folder, strerror(errno));
    bool compiled = true;
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (selected(workloads[i].name, argc > 1 ? argv[1] : ""))
            compiled &= measure(&workloads[i], arch_flag, &t);
    }
    remove_folder(folder);
    table_close(&t);
    return compiled ? EXIT_SUCCESS : EXIT_FAILURE;
}
