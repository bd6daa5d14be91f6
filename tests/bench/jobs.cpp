#include "jobs.h"

#include "cub_sorts.h"
#include "report.h"

#include <cerrno>
#include <cstring>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace
{

constexpr int MOST_DEATHS = 4;

struct Progress {
    char device[256] = ""; // empty until the GPU is ready
    size_t next = 0;
    bool right = true;
};

void work(const std::vector<Cell> &cells, size_t count, const Job &job, unsigned patience, Progress &progress)
{
    Rig rig(patience);
    rig.precompile(cells);
    snprintf(progress.device, sizeof progress.device, "%s", rig.device_name.c_str());
    for (; progress.next < count; progress.next++) {
        try {
            progress.right &= job(rig, progress.next);
        } catch (const Refusal &refusal) {
            report_refusal(refusal);
            progress.right = false;
        }
    }
}

bool conclude(const Progress &progress)
{
    int version = cub_version();
    printf("%s: primgen %s against CUB %d.%d.%d%s\n", progress.device, prim_version(), version / 100000,
           version / 100 % 1000, version % 100, version < FIRST_CUB_WITH_TOP_K ? ", which has no top-k" : "");
    return progress.right;
}

} // namespace

void *shared_memory(size_t bytes)
{
    void *memory = mmap(nullptr, bytes + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        fail("cannot map memory: %s", strerror(errno));
    return memory;
}

bool run_jobs(const std::vector<Cell> &cells, size_t count, const Job &job)
{
    constexpr unsigned PATIENCE_SECONDS = 6;
    Progress &progress = *shared_array<Progress>(1);
    for (int deaths = 0; progress.next < count;) {
        fflush(nullptr);
        pid_t child = fork();
        if (child == 0) {
            work(deaths ? std::vector<Cell>() : cells, count, job, PATIENCE_SECONDS, progress);
            fflush(nullptr);
            _exit(EXIT_SUCCESS);
        }
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0)
            fail("cannot run a process: %s", strerror(errno));
        if (WIFSIGNALED(status))
            fprintf(stderr, "A measurement ended with: %s\n", strsignal(WTERMSIG(status)));
        if (!progress.device[0])
            fail("cannot start measuring");
        if (status) {
            progress.right = false;
            progress.next++;
            if (++deaths == MOST_DEATHS) {
                fprintf(stderr, "Giving up after %d faults\n", deaths);
                break;
            }
        }
    }
    return conclude(progress);
}

bool run_jobs_here(const std::vector<Cell> &cells, size_t count, const Job &job)
{
    Progress progress;
    work(cells, count, job, 0, progress);
    return conclude(progress);
}
