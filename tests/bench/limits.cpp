// The limits on scratch, on the growth of time with size, and on what hostile input costs a sort.
#include "aim.h"
#include "jobs.h"
#include "method.h"
#include "report.h"
#include "targets.h"

#include <algorithm>

namespace
{

constexpr double SCRATCH_MARGIN = 1.1, MIB = 1 << 20, SCRATCH_PER_BIN = 16;
constexpr int SCRATCH_SIZES[] = {1 << 12, 1 << 16, 1 << 20, 3000000, 1 << 24, 1 << 28};

constexpr int GROWTH_SIZES[] = {25000, 250000, 2500000, 25000000, 250000000};

constexpr double LEAST_HOSTILE_RATIO = 0.8;
constexpr double HOPELESS_RATIO = 0.02; // larger sizes would only meet the watchdog
constexpr int HOSTILE_SIZES[] = {1 << 16, 1 << 20, 1 << 24, 1 << 28};
constexpr char HOSTILE_WORKLOADS[] = "=sort u32,=sort u64,=sort f32+i32 normal,=sort u64+i32,=comparison sort u32";

std::string number_cell(double value)
{
    char text[32];
    snprintf(text, sizeof text, value < 0.1 ? "\t%.4f" : "\t%.2f", value);
    return text;
}

std::string label(const Cell &cell)
{
    return cell.workload->name + "\t" + name_of(cell.shape) + "\t" +
           (cell.extra_flags.empty() ? "-" : cell.extra_flags);
}

double scratch_limit(const Rig &rig, const Workload &workload, double cubs)
{
    if (workload.family == Family::sort)
        return SCRATCH_MARGIN * cubs + MIB;
    const double bins = workload.setting.bins * workload.setting.active;
    return MOST_SCRATCH * static_cast<double>(rig.input_bytes()) + SCRATCH_PER_BIN * bins + MIB;
}

bool measure_scratch(Rig &rig, Cell cell, const table &rows)
{
    std::string row = cell.workload->name;
    double ours = 0, cubs = 0;
    bool met = true;
    for (int n : SCRATCH_SIZES) {
        cell.n = n;
        rig.load(cell);
        ours = static_cast<double>(rig.primgen_scratch());
        cubs = static_cast<double>(rig.cub_scratch_size());
        double limit = scratch_limit(rig, *cell.workload, cubs);
        row += number_cell(ours / limit);
        met &= ours <= limit;
    }
    table_row(&rows, "%s\t%.1f\t%.1f\t%s", row.c_str(), ours / MIB, cubs / MIB, verdict(met));
    return true;
}

// A sort's work is n log n, or n where segments do not grow.
double work(const Workload &workload, double n)
{
    bool linear = workload.family != Family::sort || workload.result == Result::top ||
                  workload.parts == Parts::halves ||
                  (workload.part_length && workload.part_length(0, INT_MAX) == workload.part_length(0, INT_MAX / 2));
    return linear ? n : n * std::log2(n);
}

bool measure_growth(Rig &rig, Cell cell, const table &rows)
{
    std::string row = label(cell);
    double last_us = 0;
    bool met = true, right = true;
    for (int n : GROWTH_SIZES) {
        cell.n = n;
        rig.load(cell);
        Timing timing = rig.race({rig.primgen()})[0];
        row += number_cell(last_us > 0 ? timing.us / last_us : timing.us);
        met &= last_us == 0 || meets(timing.us, last_us * work(*cell.workload, n) / work(*cell.workload, n / 10.0));
        right &= timing.right;
        last_us = timing.us;
    }
    table_row(&rows, "%s\t%s", row.c_str(), right ? verdict(met) : "WRONG");
    return right;
}

const std::string KNOWN_SEED_FLAG = "tuning=seed:" + std::to_string(KNOWN_SEED);

// The set that slows the sort most when it has the known seed.
std::vector<Guess> best_guesses(Rig &rig, Cell cell)
{
    const std::vector<std::vector<Guess>> sets = guess_sets(cell.n);
    if (sets.size() == 1)
        return sets[0];
    cell.extra_flags = KNOWN_SEED_FLAG;
    rig.load(cell);
    rig.time_batch(rig.primgen(), 1); // loads the kernels
    std::vector<double> us;
    for (const std::vector<Guess> &set : sets) {
        aim_at(set, rig.load(cell), cell.workload->in.size);
        us.push_back(rig.time_batch(rig.primgen(), 1));
    }
    return sets[std::max_element(us.begin(), us.end()) - us.begin()];
}

template <bool AIMED> bool measure_hostile(Rig &rig, Cell cell, const table &rows)
{
    std::string row = label(cell);
    double ratio = 1;
    bool met = true, right = true;
    for (int n : HOSTILE_SIZES) {
        if (ratio < HOPELESS_RATIO) {
            row += "\t-";
            continue;
        }
        cell.n = n;
        const std::vector<Guess> guesses = AIMED ? best_guesses(rig, cell) : std::vector<Guess>();
        aim_at(guesses, rig.load(cell), cell.workload->in.size);
        std::vector<Timing> timings = rig.race({rig.primgen(), rig.cub()});
        ratio = timings[1].us / timings[0].us;
        row += number_cell(ratio);
        met &= meets(timings[0].us, timings[1].us / LEAST_HOSTILE_RATIO);
        right &= timings[0].right && timings[1].right;
    }
    table_row(&rows, "%s\t%s", row.c_str(), right ? verdict(met) : "WRONG");
    return right;
}

struct Section {
    const char *name, *title, *header;
    bool (*measure)(Rig &, Cell, const table &);
    std::vector<Cell> rows;
};

bool run_section(const Section &section)
{
    printf("\n%s\n", section.title);
    table rows = table_open(section.name, NAME_WIDTH, section.header);
    bool right = run_jobs(section.rows, section.rows.size(),
                          [&](Rig &rig, size_t i) { return section.measure(rig, section.rows[i], rows); });
    table_close(&rows);
    return right;
}

bool run_limits(const char *filter, const char *section_filter)
{
    Section scratch = {"scratch",
                       "Scratch, as a share of its limit: 1 MiB, plus CUB's and 10% for a sort, else 1% of the input "
                       "and 16 bytes a bin",
                       "workload\t2^12\t2^16\t2^20\t3e6\t2^24\t2^28\tMiB_2^28\tcub_MiB\tverdict",
                       measure_scratch,
                       {}};
    Section growth = {"growth",
                      "Time at ten times the size, over the time before. It may grow as the work does",
                      "workload\tkind_of_data\textra_flags_given\t25000_us\t2.5e5\t2.5e6\t2.5e7\t2.5e8\tverdict",
                      measure_growth,
                      {}};
    const char *ratios = "workload\tkind_of_data\textra_flags_given\t2^16\t2^20\t2^24\t2^28\tverdict";
    Section hostile = {"hostile",
                       "CUB's time over primgen's on periodic and clustered input. The target is 0.8",
                       ratios,
                       measure_hostile<false>,
                       {}};
    Section aimed = {"aimed",
                     "CUB's time over primgen's on input that is aimed at one seed's samples. The target is 0.8",
                     ratios,
                     measure_hostile<true>,
                     {}};
    constexpr int LARGEST = 1 << 28;
    for (const Workload *workload : find_workloads(filter)) {
        if (workload->family == Family::core)
            continue;
        if (workload->capacity_over_count <= 1) // CUB's scratch would be for the count alone
            scratch.rows.push_back({workload, LARGEST});
        growth.rows.push_back({workload, LARGEST});
        if (!selected(workload->name.c_str(), HOSTILE_WORKLOADS))
            continue;
        for (Shape shape : {Shape::zipf, Shape::and3, Shape::nested})
            growth.rows.push_back({workload, LARGEST, shape});
        for (Shape shape : {Shape::periodic, Shape::strided, Shape::nested})
            hostile.rows.push_back({workload, LARGEST, shape});
        for (const std::string &flags : {std::string(), KNOWN_SEED_FLAG}) {
            aimed.rows.push_back({workload, LARGEST});
            aimed.rows.back().extra_flags = flags;
        }
    }

    bool right = true;
    for (const Section &section : {scratch, growth, hostile, aimed}) {
        if (!section.rows.empty() && selected(section.name, section_filter))
            right &= run_section(section);
    }
    return right;
}

} // namespace

int main(int argc, char **argv)
{
    return run_limits(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "") ? EXIT_SUCCESS : EXIT_FAILURE;
}
