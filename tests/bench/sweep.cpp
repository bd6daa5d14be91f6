// For tuning: times workloads under many sets of extra flags.
#include "jobs.h"
#include "report.h"
#include "targets.h"
#include "trace.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <fstream>
#include <sstream>
#include <unistd.h>
#include <utility>

namespace
{

constexpr char USAGE[] =
    "usage: sweep [-1cekl] [-s SIZE,...] [-d DATA,...] [-i OFFSET] [-o OFFSET] [-f FILE] FILTER [FLAGS...]";

struct Sweep {
    std::vector<const Workload *> workloads;
    std::vector<int> sizes;
    std::vector<Shape> shapes;
    std::vector<std::string> variants = {""};
    std::string header = "variant";
    Cell pattern = {};
    bool once = false, with_cub = true, with_default = true, traced = false, listed = false;
};

// One side at all the sizes.
struct Row {
    Cell cell;
    bool is_cub;
    std::string label;
    size_t cub_row; // the row to compare with
};

// A number, or 2^k.
int parse_count(const std::string &text, int least)
{
    bool power = text.rfind("2^", 0) == 0;
    const char *digits = text.c_str() + (power ? 2 : 0);
    char *end = nullptr;
    double value = strtod(digits, &end);
    if (power)
        value = std::exp2(value);
    if (end == digits || *end || !(value >= least && value <= INT_MAX))
        fail("\"%s\" is not a count from %d to 2^31 - 1", text.c_str(), least);
    return static_cast<int>(value);
}

std::vector<Shape> parse_shapes(const std::string &list)
{
    std::vector<Shape> shapes;
    std::istringstream names(list);
    for (std::string name; std::getline(names, name, ',');) {
        size_t before = shapes.size();
        for (size_t i = 0; i < std::size(SHAPE_NAMES); i++) {
            if (name == SHAPE_NAMES[i] || name == "all")
                shapes.push_back(static_cast<Shape>(i));
        }
        if (shapes.size() == before)
            fail("\"%s\" is not a kind of data; sweep -l lists them", name.c_str());
    }
    return shapes;
}

void read_variants(const char *path, std::vector<std::string> &variants)
{
    std::ifstream file(path);
    if (!file)
        fail("cannot read %s", path);
    for (std::string line; std::getline(file, line);) {
        if (!line.empty() && line[0] != '#')
            variants.push_back(line);
    }
}

// A whole family at every size would take long, so its name gives only its rows of the matrix.
std::vector<const Workload *> choose_workloads(const char *filter)
{
    const std::map<std::string, Targets> targets = read_targets();
    std::vector<const Workload *> chosen;
    for (const Workload *workload : find_workloads(filter)) {
        if (selected(workload->name.c_str(), filter) || targets.count(workload->name))
            chosen.push_back(workload);
    }
    return chosen;
}

Sweep parse_arguments(int argc, char **argv)
{
    Sweep sweep;
    sweep.shapes = {Shape::random};
    std::istringstream sizes("2^12,2^16,2^20,2^24,2^28");
    for (int option; (option = getopt(argc, argv, "1cekls:d:i:o:f:")) != -1;) {
        if (option == '1')
            sweep.once = true;
        else if (option == 'c')
            sweep.with_cub = false;
        else if (option == 'e')
            sweep.with_default = false;
        else if (option == 'k')
            sweep.traced = true;
        else if (option == 'l')
            sweep.listed = true;
        else if (option == 's')
            sizes.str(optarg);
        else if (option == 'd')
            sweep.shapes = parse_shapes(optarg);
        else if (option == 'i')
            sweep.pattern.in_offset = parse_count(optarg, 0);
        else if (option == 'o')
            sweep.pattern.out_offset = parse_count(optarg, 0);
        else if (option == 'f')
            read_variants(optarg, sweep.variants);
        else
            fail("%s", USAGE);
    }
    for (std::string size; std::getline(sizes, size, ',');) {
        sweep.sizes.push_back(parse_count(size, 1));
        sweep.header += "\t" + size + "_us" + (sweep.with_cub ? "\tratio" : "");
    }
    if (optind < argc)
        sweep.variants.insert(sweep.variants.end(), argv + optind + 1, argv + argc);
    if (!sweep.with_default)
        sweep.variants.erase(sweep.variants.begin());
    if ((optind == argc && !sweep.listed) || sweep.sizes.empty() || sweep.shapes.empty() ||
        (sweep.variants.empty() && !sweep.with_cub))
        fail("%s", USAGE);
    sweep.workloads = choose_workloads(optind < argc ? argv[optind] : "");
    return sweep;
}

void print_names(const Sweep &sweep)
{
    for (const Workload *workload : sweep.workloads)
        puts(workload->name.c_str());
    printf("\nData:");
    for (const char *name : SHAPE_NAMES)
        printf(" %s", name);
    putchar('\n');
}

std::vector<Row> plan_rows(const Sweep &sweep)
{
    std::vector<Row> rows;
    Cell cell = sweep.pattern;
    cell.n = *std::max_element(sweep.sizes.begin(), sweep.sizes.end());
    for (const Workload *workload : sweep.workloads) {
        for (Shape shape : sweep.shapes) {
            cell.workload = workload;
            cell.shape = shape;
            const std::string name = workload->name + ", " + name_of(shape) + ": ";
            const size_t cub_row = rows.size();
            if (sweep.with_cub)
                rows.push_back({cell, true, name + "CUB", cub_row});
            for (const std::string &variant : sweep.variants) {
                rows.push_back({cell, false, name + (variant.empty() ? "default" : variant), cub_row});
                rows.back().cell.extra_flags = variant;
            }
        }
    }
    return rows;
}

Side load_side(Rig &rig, const Row &row, int n)
{
    Cell cell = row.cell;
    cell.n = n;
    rig.load(cell);
    return row.is_cub ? rig.cub() : rig.primgen();
}

// CUB's rows leave their times in cub_us for the rows after them. Returns whether the results were right.
bool measure(Rig &rig, const Sweep &sweep, const Row &row, double *cub_us, const table &rows)
{
    std::string line = row.label;
    bool right = true;
    for (size_t i = 0; i < sweep.sizes.size(); i++) {
        char us[32] = "\trefused", ratio[32] = "\t-";
        try {
            Side side = load_side(rig, row, sweep.sizes[i]);
            Timing timing = sweep.once ? rig.check(side) : rig.race({side})[0];
            snprintf(us, sizeof us, "\t%s%.*f", timing.right ? "" : "WRONG:", timing.us < 1000 ? 2 : 0, timing.us);
            right &= timing.right;
            if (row.is_cub)
                cub_us[i] = timing.us;
            else if (cub_us[i] > 0)
                snprintf(ratio, sizeof ratio, "\t%.2f", cub_us[i] / timing.us);
        } catch (const Refusal &refusal) {
            if (std::exchange(right, false))
                report_refusal(refusal);
        }
        line += us + std::string(sweep.with_cub ? ratio : "");
    }
    table_row(&rows, "%s", line.c_str());
    return right;
}

void trace(Rig &rig, const Sweep &sweep, const Row &row)
{
    for (int n : sweep.sizes) {
        printf("%s, %d items\n%s", row.label.c_str(), n, trace_kernels(rig, load_side(rig, row, n)).c_str());
        fflush(stdout);
    }
}

bool run_sweep(const Sweep &sweep)
{
    const std::vector<Row> rows = plan_rows(sweep);
    std::vector<Cell> cells;
    size_t width = 0;
    for (const Row &row : rows) {
        width = std::max(width, row.label.size());
        if (!row.is_cub)
            cells.push_back(row.cell);
    }

    table times = table_open("sweep", static_cast<int>(width), sweep.header.c_str());
    double *cub_us = shared_array<double>(rows.size() * sweep.sizes.size());
    // Tracing slows launches, so it follows all the timing.
    auto job = [&](Rig &rig, size_t i) {
        if (i < rows.size())
            return measure(rig, sweep, rows[i], cub_us + rows[i].cub_row * sweep.sizes.size(), times);
        trace(rig, sweep, rows[i - rows.size()]);
        return true;
    };
    bool right = (sweep.once ? run_jobs_here : run_jobs)(cells, rows.size() * (sweep.traced ? 2 : 1), job);
    table_close(&times);
    return right;
}

} // namespace

int main(int argc, char **argv)
{
    Sweep sweep = parse_arguments(argc, argv);
    if (sweep.listed)
        print_names(sweep);
    return sweep.listed || run_sweep(sweep) ? EXIT_SUCCESS : EXIT_FAILURE;
}
