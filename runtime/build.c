#include "runtime/build.h"

#include "runtime/cache.h"
#include "runtime/error.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

// Compilers recurse deeply, and a thread's default stack can be as small as 2 MB.
enum { STACK_BYTES = 16 << 20 };

struct batch {
    const struct link *link;
    const struct plan *plan;
    struct build *builds;
    int count;
    atomic_int taken;
    atomic_bool failed;
};

// The key starts with the kernel's source. The version stands for the options that the compiler gets.
int build_start(struct build *build, const struct link *link, const struct plan *plan, int kernel)
{
    *build = (struct build){.kernel = kernel};
    plan_source(plan, kernel, 1, &build->key);
    record_pair(&build->key, PRIM_VERSION, plan->arch);
    const int status = link->backend->compiler->identify(link, &build->key);
    return !status && build->key.failed ? fail_for_memory() : status;
}

bool build_from_cache(struct build *build)
{
    return cache_load(ENTRY_KERNEL, &build->key, &build->binary);
}

static void compile(const struct batch *batch, struct build *build)
{
    log_event("compile", batch->plan->kernels[build->kernel].name);
    record_free(&build->binary);
    build->status = batch->link->backend->compiler->compile(batch->link, build->key.bytes, &build->binary, &build->log);
    if (build->status)
        record_string(&build->message, prim_error());
    else
        cache_store(ENTRY_KERNEL, &build->key, &build->binary);
}

static void *work(void *shared)
{
    struct batch *batch = shared;
    for (int index; !batch->failed && (index = batch->taken++) < batch->count;) {
        compile(batch, &batch->builds[index]);
        if (batch->builds[index].status)
            batch->failed = true;
    }
    return NULL;
}

static int usable_processors(void)
{
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) ? CPU_SETSIZE : CPU_COUNT(&set);
}

// Gives how many started. They take none of the application's signals.
static int start_workers(struct batch *batch, pthread_t *workers)
{
    pthread_attr_t attributes;
    if (batch->count < 2 || !batch->link->backend->compiler->concurrent || pthread_attr_init(&attributes))
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int processors = usable_processors(), wanted = (batch->count < processors ? batch->count : processors) - 1;
    int started = 0;
    while (started < wanted && !pthread_create(&workers[started], &attributes, work, batch))
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

int builds_compile(struct build *builds, int count, const struct link *link, const struct plan *plan)
{
    struct batch batch = {.link = link, .plan = plan, .builds = builds, .count = count};
    pthread_t workers[MOST_KERNELS];
    const int started = start_workers(&batch, workers);
    work(&batch);
    for (int index = 0; index < started; index++)
        pthread_join(workers[index], NULL);
    for (const struct build *build = builds; build < builds + count; build++)
        if (build->status)
            return build->message.failed ? fail_for_memory() : fail(build->status, "%s", build->message.bytes);
    return PRIM_OK;
}

void build_free(struct build *build)
{
    record_free(&build->key);
    record_free(&build->binary);
    record_free(&build->log);
    record_free(&build->message);
}
