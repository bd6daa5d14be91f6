#include "runtime/program.h"

#include "gen/generate.h"
#include "runtime/build.h"
#include "runtime/cache.h"
#include "runtime/error.h"

#include <inttypes.h>
#include <stdlib.h>

static struct program *programs;
static pthread_mutex_t programs_lock = PTHREAD_MUTEX_INITIALIZER;

static int read_plan(struct program *program)
{
    struct reader reader = reader_of(&program->text);
    const int status = plan_read(&program->plan, &reader);
    if (status) {
        plan_free(&program->plan);
        record_free(&program->text);
    }
    return status;
}

static int make_plan(struct program *program, const char *subject)
{
    struct record key = {0};
    record_format(&key, "primgen " PRIM_VERSION " %" PRIx64, generator_identity());
    record_append(&key, program->request.bytes, program->request.size);
    int status = PRIM_OK;
    if (cache_load(ENTRY_PLAN, &key, &program->text) && !read_plan(program)) {
        log_event("hit", subject);
    } else {
        log_event("generate", subject);
        record_free(&program->text);
        status = ask_generator(&program->request, &program->text);
        status = status ? status : read_plan(program);
        if (!status)
            cache_store(ENTRY_PLAN, &key, &program->text);
    }
    record_free(&key);
    return status;
}

static struct program *find_or_add(const struct link *link, const struct record *request)
{
    for (struct program *known = programs; known; known = known->next)
        if (known->identity == link->identity && known->device_handle == link->device_handle &&
            record_equal(&known->request, request))
            return known;
    struct program *program = calloc(1, sizeof *program);
    if (program)
        record_append(&program->request, request->bytes, request->size);
    if (!program || program->request.failed) {
        free(program);
        return NULL;
    }
    pthread_mutex_init(&program->lock, NULL);
    program->identity = link->identity;
    program->device_handle = link->device_handle;
    program->next = programs;
    return programs = program;
}

int program_acquire(const struct link *link, const struct record *request, const char *subject, struct program **found)
{
    pthread_mutex_lock(&programs_lock);
    struct program *program = request->failed ? NULL : find_or_add(link, request);
    if (program)
        program->users++;
    pthread_mutex_unlock(&programs_lock);
    if (!program)
        return fail_for_memory();

    pthread_mutex_lock(&program->lock);
    const int status = program->plan.code ? PRIM_OK : make_plan(program, subject);
    pthread_mutex_unlock(&program->lock);
    if (status)
        program_release(link, program);
    else
        *found = program;
    return status;
}

void program_release(const struct link *link, struct program *program)
{
    pthread_mutex_lock(&programs_lock);
    const bool last = --program->users == 0;
    for (struct program **at = &programs; last && *at; at = &(*at)->next) {
        if (*at == program) {
            *at = program->next;
            break;
        }
    }
    pthread_mutex_unlock(&programs_lock);
    if (!last)
        return;
    for (int index = 0; index < program->plan.kernel_count; index++)
        if (program->modules[index])
            link->backend->unload(link, program->modules[index]);
    plan_free(&program->plan);
    record_free(&program->request);
    record_free(&program->text);
    record_free(&program->source);
    pthread_mutex_destroy(&program->lock);
    free(program);
}

static int load(const struct link *link, struct program *program, const struct build *build)
{
    void *module = NULL;
    const int status = link->backend->load(link, &build->binary, &module);
    program->modules[build->kernel] = status ? NULL : module;
    return status;
}

static int load_modules(const struct link *link, struct program *program, uint64_t wanted)
{
    const struct plan *plan = &program->plan;
    struct build missing[MOST_KERNELS];
    int count = 0, status = PRIM_OK;
    for (int kernel = 0; !status && kernel < plan->kernel_count; kernel++) {
        if (!(wanted >> kernel & 1) || program->modules[kernel])
            continue;
        struct build *build = &missing[count];
        status = build_start(build, link, plan, kernel);
        if (!status && build_from_cache(build) && !load(link, program, build)) {
            log_event("hit", plan->kernels[kernel].name);
            build_free(build);
        } else {
            count++;
        }
    }
    status = status ? status : builds_compile(missing, count, link, plan);
    for (int index = 0; index < count; index++) {
        status = status ? status : load(link, program, &missing[index]);
        build_free(&missing[index]);
    }
    return status;
}

int program_functions(const struct link *link, struct program *program, uint64_t wanted, void **functions,
                      uint64_t *loaded)
{
    const struct plan *plan = &program->plan;
    pthread_mutex_lock(&program->lock);
    int status = load_modules(link, program, wanted);
    for (int kernel = 0; !status && kernel < plan->kernel_count; kernel++) {
        if ((wanted & ~*loaded) >> kernel & 1) {
            status =
                link->backend->function(link, program->modules[kernel], &plan->kernels[kernel], &functions[kernel]);
            *loaded |= (uint64_t)!status << kernel;
        }
    }
    pthread_mutex_unlock(&program->lock);
    return status;
}

int program_source(struct program *program, const char **source)
{
    pthread_mutex_lock(&program->lock);
    if (!program->source.size)
        plan_source(&program->plan, 0, program->plan.kernel_count, &program->source);
    if (program->source.failed)
        record_free(&program->source);
    *source = program->source.bytes;
    pthread_mutex_unlock(&program->lock);
    return *source ? PRIM_OK : fail_for_memory();
}
