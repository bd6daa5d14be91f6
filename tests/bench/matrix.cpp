// Times the rows of targets.tsv at five sizes: the JIT, a generated launcher and CUB.
#include "floors.h"
#include "jobs.h"
#include "launchers.h"
#include "method.h"
#include "report.h"
#include "tally.h"
#include "targets.h"

namespace
{

constexpr double NEAR_FLOOR = 0.95;

struct Totals {
    Floors floors = {};
    Tally jit, targets, launchers;
    int scratch_cells = 0, scratch_misses = 0;
};

bool measure(Rig &rig, const Cell &cell, double target, const table &rows, Totals &totals)
{
    if (totals.floors.launch_us == 0)
        totals.floors = measure_floors(rig);
    const Operands &operands = rig.load(cell);
    std::vector<Side> sides = {rig.primgen(), rig.cub()};
    if (std::optional<Side> launcher = launcher_side(cell, operands))
        sides.push_back(*launcher);
    std::vector<Timing> timings = rig.race(sides);
    Timing jit = timings[0], cub = timings[1];

    double wanted_us = cub.us / target, least_us = floor_us(totals.floors, rig);
    bool on_target = meets(jit.us, wanted_us);
    bool on_floor = !on_target && wanted_us < least_us && least_us / jit.us >= NEAR_FLOOR;
    const char *outcome = on_floor ? "floor" : verdict(on_target);
    double scratch = static_cast<double>(rig.primgen_scratch()) / static_cast<double>(rig.input_bytes());

    char launcher_cells[64] = "-\t-";
    if (timings.size() > 2) {
        Timing launcher = timings[2];
        bool matches = meets(launcher.us, jit.us);
        snprintf(launcher_cells, sizeof launcher_cells, "%.2f\t%s", launcher.us,
                 launcher.right ? verdict(matches) : "WRONG");
        totals.launchers.add(cub.us / launcher.us, launcher.right && matches);
    }
    table_row(&rows, "%s\t2^%d\t%.2f\t%.2f\t%.2f\t%.2f\t%s\t%.1f\t%.3f\t%s", cell.workload->name.c_str(),
              std::ilogb(cell.n), jit.us, cub.us, cub.us / jit.us, target, jit.right && cub.right ? outcome : "WRONG",
              100 * least_us / jit.us, 100 * scratch, launcher_cells);
    totals.jit.add(cub.us / jit.us, jit.right && (on_target || on_floor));
    totals.targets.add(target, true);
    if (cell.workload->family != Family::sort && cell.n >= SCRATCH_COUNT) {
        totals.scratch_cells++;
        totals.scratch_misses += scratch >= MOST_SCRATCH;
    }
    return jit.right && cub.right && timings.back().right;
}

void print_totals(const Totals &totals, size_t cells)
{
    printf("Floors: a launch %.2f us, reading %.2f TB/s, copying %.2f TB/s\n", totals.floors.launch_us,
           totals.floors.read_bytes_per_us / 1e6, totals.floors.copy_bytes_per_us / 1e6);
    printf("JIT: %d of %zu cells meet their target; geometric mean %.2f, against the targets' %.2f\n", totals.jit.met,
           cells, totals.jit.geometric_mean(), totals.targets.geometric_mean());
    if (totals.launchers.cells)
        printf("Launchers: %d of %d cells match the JIT; geometric mean %.2f\n", totals.launchers.met,
               totals.launchers.cells, totals.launchers.geometric_mean());
    if (totals.scratch_cells)
        printf("Scratch outside the sorts under %g%% of the input from 2^%d items: %s\n", 100 * MOST_SCRATCH,
               std::ilogb(SCRATCH_COUNT), verdict(totals.scratch_misses == 0));
}

bool run_matrix(const char *filter)
{
    std::map<std::string, Targets> targets = read_targets();
    std::vector<Cell> cells;
    for (const Workload *workload : find_workloads(filter)) {
        for (size_t i = 0; targets.count(workload->name) && i < std::size(POWERS); i++)
            cells.push_back({workload, 1 << POWERS[i]});
    }
    if (cells.empty()) {
        printf("Skipping the matrix: no row of targets.tsv has \"%s\" in its name.\n", filter);
        return true;
    }

    table rows =
        table_open("matrix", NAME_WIDTH,
                   "workload\tn\tus\tcub_us\tratio\ttarget\tverdict\tfloor_%\tscratch_%\tlauncher_us\tlike_jit");
    Totals &totals = *shared_array<Totals>(1);
    bool right = run_jobs(cells, cells.size(), [&](Rig &rig, size_t i) {
        return measure(rig, cells[i], targets[cells[i].workload->name][i % std::size(POWERS)], rows, totals);
    });
    table_close(&rows);
    print_totals(totals, cells.size());
    return right;
}

} // namespace

int main(int argc, char **argv)
{
    return run_matrix(argc > 1 ? argv[1] : "") ? EXIT_SUCCESS : EXIT_FAILURE;
}
