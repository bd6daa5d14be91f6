// The second pass: draws sizes, data and alignments that nobody tuned for. No cell may be slower than CUB.
#include "jobs.h"
#include "method.h"
#include "report.h"
#include "tally.h"

#include <random>

namespace
{

constexpr int LEAST_CELLS = 8;
constexpr double LEAST_POWER = 7;
constexpr size_t WORST_SHOWN = 24;

struct Outcome {
    const Cell *cell; // null until it is measured
    double us, cub_us;
    bool right;

    double ratio() const
    {
        return cub_us / us;
    }
    bool met() const
    {
        return right && meets(us, cub_us);
    }
};

Shape last_shape(const Workload &workload)
{
    if (workload.only_reordered)
        return Shape::reversed;
    return workload.family == Family::sort ? Shape::and5 : Shape::zipf;
}

// One size from each band of powers, in rising order. The draws do not depend on which other workloads run.
std::vector<Cell> draw_cells(const Workload &workload, uint32_t seed)
{
    std::vector<uint32_t> words(workload.name.begin(), workload.name.end());
    words.push_back(seed);
    std::seed_seq sequence(words.begin(), words.end());
    std::mt19937 random(sequence);

    std::vector<Cell> cells;
    const int shapes = 1 + static_cast<int>(last_shape(workload));
    const int bands = std::max(LEAST_CELLS, shapes);
    size_t first_shape = random();
    for (int band = 0; band < bands; band++) {
        double position = (band + static_cast<double>(random()) * 0x1p-32) / bands;
        double power = LEAST_POWER + position * (workload.largest_power - LEAST_POWER);
        Cell cell = {&workload, static_cast<int>(std::exp2(power))};
        cell.shape = static_cast<Shape>((first_shape + band) % shapes);
        cell.seed = random();
        if (random() % 2) {
            cell.in_offset = static_cast<int>(random() % 16);
            cell.out_offset = static_cast<int>(random() % 16);
        }
        cells.push_back(cell);
    }
    return cells;
}

void print_cells(std::vector<Outcome> outcomes)
{
    std::sort(outcomes.begin(), outcomes.end(), [](const Outcome &a, const Outcome &b) {
        return std::make_tuple(a.right, a.met(), a.ratio()) < std::make_tuple(b.right, b.met(), b.ratio());
    });
    table rows = table_open("second", NAME_WIDTH, "worst_first\titem_count\tdata\toffsets\tus\tcub_us\tratio\tverdict");
    for (size_t i = 0; i < outcomes.size(); i++) {
        const Outcome &o = outcomes[i];
        rows.shown = i < WORST_SHOWN;
        table_row(&rows, "%s\t%d\t%s\t%d,%d\t%.2f\t%.2f\t%.2f\t%s", o.cell->workload->name.c_str(), o.cell->n,
                  name_of(o.cell->shape), o.cell->in_offset, o.cell->out_offset, o.us, o.cub_us, o.ratio(),
                  o.right ? verdict(o.met()) : "WRONG");
    }
    table_close(&rows);
}

void print_summary(const std::vector<const Workload *> &workloads, const std::vector<Outcome> &outcomes)
{
    table rows = table_open("second-summary", NAME_WIDTH, "workload\tcells\tmissed\tworst_ratio\tgeometric_mean");
    auto print = [&](const char *name, const Workload *only) {
        Tally tally;
        for (const Outcome &o : outcomes) {
            if (!only || o.cell->workload == only)
                tally.add(o.ratio(), o.met());
        }
        table_row(&rows, "%s\t%d\t%d\t%.2f\t%.2f", name, tally.cells, tally.cells - tally.met, tally.least,
                  tally.geometric_mean());
    };
    for (const Workload *workload : workloads)
        print(workload->name.c_str(), workload);
    print("all", nullptr);
    table_close(&rows);
}

bool run_second_pass(const char *filter, uint32_t seed)
{
    std::vector<const Workload *> workloads = find_workloads(filter);
    std::vector<Cell> cells;
    for (const Workload *workload : workloads) {
        std::vector<Cell> drawn = draw_cells(*workload, seed);
        cells.insert(cells.end(), drawn.begin(), drawn.end());
    }

    printf("Second pass, seed %u\n", seed);
    Outcome *all = shared_array<Outcome>(cells.size());
    bool right = run_jobs(cells, cells.size(), [&](Rig &rig, size_t i) {
        rig.load(cells[i]);
        std::vector<Timing> timings = rig.race({rig.primgen(), rig.cub()});
        all[i] = {&cells[i], timings[0].us, timings[1].us, timings[0].right && timings[1].right};
        return all[i].right;
    });
    std::vector<Outcome> outcomes;
    std::copy_if(all, all + cells.size(), std::back_inserter(outcomes), [](const Outcome &o) { return o.cell; });
    if (outcomes.size() < cells.size())
        printf("%zu of %zu cells could not be measured\n", cells.size() - outcomes.size(), cells.size());
    print_cells(outcomes);
    print_summary(workloads, outcomes);
    return right;
}

} // namespace

int main(int argc, char **argv)
{
    uint32_t seed = argc > 2 ? strtoul(argv[2], nullptr, 10) : 1;
    return run_second_pass(argc > 1 ? argv[1] : "", seed) ? EXIT_SUCCESS : EXIT_FAILURE;
}
