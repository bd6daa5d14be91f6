// Times the rows of targets.tsv at five sizes: the JIT, a generated launcher and CUB.
#include "floors.h"
#include "launchers.h"
#include "method.h"
#include "report.h"
#include "tally.h"

#include <array>
#include <fstream>
#include <map>
#include <sstream>

namespace
{

constexpr int POWERS[] = {12, 16, 20, 24, 28};
constexpr double NEAR_FLOOR = 0.95;
// Scratch stays under this share of the input, from this count up.
constexpr double MOST_SCRATCH = 0.01;
constexpr int SCRATCH_COUNT = 1 << 24;

// The speed-up over CUB to reach at each size.
using Targets = std::array<double, std::size(POWERS)>;

std::map<std::string, Targets> read_targets()
{
    std::string path = std::string(program_folder()) + "/targets.tsv", line;
    std::ifstream file(path);
    if (!std::getline(file, line))
        fail("cannot read %s", path.c_str());
    std::map<std::string, Targets> rows;
    while (std::getline(file, line)) {
        std::istringstream fields(line);
        std::string name;
        std::getline(fields, name, '\t');
        for (double &target : rows[name])
            fields >> target;
        if (!fields)
            fail("%s: \"%s\" needs %zu targets", path.c_str(), name.c_str(), std::size(POWERS));
    }
    return rows;
}

struct Totals {
    Tally jit, targets, launchers;
    int scratch_misses = 0;
    bool right = true;
};

void measure(Rig &rig, const Floors &floors, const Cell &cell, double target, const table &rows, Totals &totals)
{
    const Operands &operands = rig.load(cell);
    std::vector<Timing> timings = rig.race({rig.primgen(), rig.cub(), launcher_side(*cell.workload, operands)});
    Timing jit = timings[0], cub = timings[1], launcher = timings[2];

    double wanted_us = cub.us / target, least_us = floor_us(floors, cell);
    bool on_target = meets(jit.us, wanted_us);
    bool on_floor = !on_target && wanted_us < least_us && least_us / jit.us >= NEAR_FLOOR;
    const char *outcome = on_floor ? "floor" : verdict(on_target);
    bool matches = meets(launcher.us, jit.us);
    double scratch = static_cast<double>(rig.primgen_scratch()) / static_cast<double>(input_bytes(cell));

    table_row(&rows, "%s\t2^%d\t%.2f\t%.2f\t%.2f\t%.2f\t%s\t%.1f\t%.3f\t%.2f\t%s", cell.workload->name.c_str(),
              std::ilogb(cell.n), jit.us, cub.us, cub.us / jit.us, target, jit.right && cub.right ? outcome : "WRONG",
              100 * least_us / jit.us, 100 * scratch, launcher.us, launcher.right ? verdict(matches) : "WRONG");
    totals.jit.add(cub.us / jit.us, jit.right && (on_target || on_floor));
    totals.targets.add(target, true);
    totals.launchers.add(cub.us / launcher.us, launcher.right && matches);
    totals.scratch_misses += cell.n >= SCRATCH_COUNT && scratch >= MOST_SCRATCH;
    totals.right &= jit.right && cub.right && launcher.right;
}

bool run_matrix(const char *filter)
{
    std::map<std::string, Targets> targets = read_targets();
    std::vector<Cell> largest;
    for (const Workload *workload : find_workloads(filter)) {
        if (targets.count(workload->name))
            largest.push_back({workload, 1 << POWERS[std::size(POWERS) - 1]});
    }
    if (largest.empty()) {
        printf("Skipping the matrix: no row of targets.tsv has \"%s\" in its name.\n", filter);
        return true;
    }

    Rig rig;
    rig.precompile(largest);
    Floors floors = measure_floors(rig);
    printf("Floors: a launch %.2f us, reading %.2f TB/s, copying %.2f TB/s\n", floors.launch_us,
           floors.read_bytes_per_us / 1e6, floors.copy_bytes_per_us / 1e6);
    table rows = table_open(
        "matrix", 16, "workload\tn\tus\tcub_us\tratio\ttarget\tverdict\tfloor_%\tscratch_%\tlauncher_us\tlike_jit");
    Totals totals;
    for (const Cell &row : largest) {
        for (size_t i = 0; i < std::size(POWERS); i++)
            measure(rig, floors, {row.workload, 1 << POWERS[i]}, targets[row.workload->name][i], rows, totals);
    }
    table_close(&rows);

    printf("JIT: %d of %d cells meet their target; geometric mean %.2f, against the targets' %.2f\n", totals.jit.met,
           totals.jit.cells, totals.jit.geometric_mean(), totals.targets.geometric_mean());
    printf("Launchers: %d of %d cells match the JIT; geometric mean %.2f\n", totals.launchers.met,
           totals.launchers.cells, totals.launchers.geometric_mean());
    printf("Scratch under %g%% of the input from 2^%d items: %s\n", 100 * MOST_SCRATCH, std::ilogb(SCRATCH_COUNT),
           verdict(totals.scratch_misses == 0));
    return totals.right;
}

} // namespace

int main(int argc, char **argv)
{
    return run_program([=] { return run_matrix(argc > 1 ? argv[1] : ""); });
}
