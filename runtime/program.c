#include "runtime/program.h"

#include "gen/generate.h"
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

// The key starts with the kernel's source. The version stands for the options that the compiler gets.
static int kernel_key(const struct link *link, const struct plan *plan, int kernel, struct record *key)
{
    plan_source(plan, kernel, 1, key);
    record_pair(key, PRIM_VERSION, plan->arch);
    const int status = link->backend->compiler->identify(link, key);
    return !status && key->failed ? fail_for_memory() : status;
}

static int compile_and_store(const struct link *link, const char *name, const struct record *key, struct record *binary,
                             struct record *log)
{
    log_event("compile", name);
    const int status = link->backend->compiler->compile(link, key->bytes, binary, log);
    if (!status)
        cache_store(ENTRY_KERNEL, key, binary);
    return status;
}

int kernel_compile(const struct link *link, const struct plan *plan, int kernel, struct record *binary,
                   struct record *log)
{
    struct record key = {0};
    int status = kernel_key(link, plan, kernel, &key);
    status = status ? status : compile_and_store(link, plan->kernels[kernel].name, &key, binary, log);
    record_free(&key);
    return status;
}

static int load_module(const struct link *link, const struct plan *plan, int kernel, void **module)
{
    struct record key = {0}, binary = {0}, log = {0};
    void *loaded = NULL;
    int status = kernel_key(link, plan, kernel, &key);
    if (!status && cache_load(ENTRY_KERNEL, &key, &binary) && !link->backend->load(link, &binary, &loaded)) {
        log_event("hit", plan->kernels[kernel].name);
    } else if (!status) {
        record_free(&binary);
        status = compile_and_store(link, plan->kernels[kernel].name, &key, &binary, &log);
        status = status ? status : link->backend->load(link, &binary, &loaded);
    }
    *module = status ? NULL : loaded;
    record_free(&key);
    record_free(&binary);
    record_free(&log);
    return status;
}

int program_function(const struct link *link, struct program *program, int kernel, void **function)
{
    void **module = &program->modules[kernel];
    pthread_mutex_lock(&program->lock);
    int status = *module ? PRIM_OK : load_module(link, &program->plan, kernel, module);
    status = status ? status : link->backend->function(link, *module, &program->plan.kernels[kernel], function);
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
