// For tuning: times workloads under many sets of extra flags.
#include "report.h"
#include "rig.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>
#include <unistd.h>

namespace
{

constexpr char USAGE[] = "usage: sweep [-s SIZE,...] [-d DATA] [-i OFFSET] [-o OFFSET] [-f FILE] FILTER [FLAGS...]";

struct Sweep {
    std::vector<const Workload *> workloads;
    std::vector<int> sizes;
    std::vector<std::string> variants = {""};
    std::string header = "variant";
    Cell pattern = {};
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

Shape parse_shape(const char *name)
{
    for (size_t i = 0; i < std::size(SHAPE_NAMES); i++) {
        if (strcmp(name, SHAPE_NAMES[i]) == 0)
            return static_cast<Shape>(i);
    }
    fail("\"%s\" is not a kind of data; bench.mk lists them", name);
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

Sweep parse_arguments(int argc, char **argv)
{
    Sweep sweep;
    std::istringstream sizes("2^12,2^16,2^20,2^24,2^28");
    for (int option; (option = getopt(argc, argv, "s:d:i:o:f:")) != -1;) {
        if (option == 's')
            sizes.str(optarg);
        else if (option == 'd')
            sweep.pattern.shape = parse_shape(optarg);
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
        sweep.header += "\t" + size;
    }
    if (optind == argc || sweep.sizes.empty())
        fail("%s", USAGE);
    sweep.workloads = find_workloads(argv[optind]);
    sweep.variants.insert(sweep.variants.end(), argv + optind + 1, argv + argc);
    return sweep;
}

Cell make_cell(const Sweep &sweep, const Workload *workload, int n, const std::string &variant)
{
    Cell cell = sweep.pattern;
    cell.workload = workload;
    cell.n = n;
    cell.extra_flags = variant;
    return cell;
}

// Adds one variant's row, or CUB's if there is none, and returns whether its results were right.
bool measure(Rig &rig, const Sweep &sweep, const Workload *workload, const std::string *variant, const table &rows)
{
    std::string row = !variant ? workload->name + ": CUB" : variant->empty() ? "default" : *variant;
    bool right = true;
    try {
        for (int n : sweep.sizes) {
            rig.load(make_cell(sweep, workload, n, variant ? *variant : ""));
            Timing timing = rig.race({variant ? rig.primgen() : rig.cub()})[0];
            char us[32];
            snprintf(us, sizeof us, "\t%.2f", timing.us);
            row += timing.right ? us : "\tWRONG";
            right &= timing.right;
        }
    } catch (const Refusal &refusal) {
        row += "\trefused: " + refusal.reason.substr(0, refusal.reason.find('\n'));
    }
    table_row(&rows, "%s", row.c_str());
    return right;
}

bool run_sweep(const Sweep &sweep)
{
    std::vector<Cell> largest;
    size_t width = 24;
    for (const std::string &variant : sweep.variants) {
        width = std::max(width, variant.size());
        for (const Workload *workload : sweep.workloads)
            largest.push_back(
                make_cell(sweep, workload, *std::max_element(sweep.sizes.begin(), sweep.sizes.end()), variant));
    }

    Rig rig;
    rig.precompile(largest);
    table rows = table_open("sweep", static_cast<int>(width), sweep.header.c_str());
    bool right = true;
    for (const Workload *workload : sweep.workloads) {
        right &= measure(rig, sweep, workload, nullptr, rows);
        for (const std::string &variant : sweep.variants)
            right &= measure(rig, sweep, workload, &variant, rows);
    }
    table_close(&rows);
    return right;
}

} // namespace

int main(int argc, char **argv)
{
    return run_program([=] { return run_sweep(parse_arguments(argc, argv)); });
}
