// The path of a call: find its plan, check it, get what it needs, launch.
#include "runtime/call.h"
#include "runtime/error.h"
#include "runtime/queue.h"

#include <stdlib.h>
#include <xxhash.h>

struct errand {
    enum { RUN, PREPARE, MEASURE, SHOW } purpose;
    size_t *bytes;
    const char **source;
};

static int add_instance(prim_queue *q, const struct call *call, struct instance **bucket)
{
    struct record request = {0};
    struct program *program = NULL;
    call_request(call, &q->link, &request);
    record_append(&request, q->templates.bytes, q->templates.size);
    const int status = program_acquire(&q->link, &request, call->name, &program);
    record_free(&request);
    if (status)
        return status;
    struct instance *instance = calloc(1, sizeof *instance + (size_t)program->plan.kernel_count * sizeof(void *));
    if (!instance) {
        program_release(&q->link, program);
        return fail_for_memory();
    }
    instance->program = program;
    instance->key = q->key;
    q->key = (struct record){0};
    instance->next = *bucket;
    *bucket = instance;
    return PRIM_OK;
}

static int find_instance(prim_queue *q, const struct call *call, struct instance **found)
{
    // Templates are only added, so their size tells which there are.
    q->key.size = 0;
    record_append(&q->key, &q->templates.size, sizeof q->templates.size);
    call_key(call, &q->key);
    if (q->key.failed) {
        record_free(&q->key);
        return fail_for_memory();
    }
    struct instance **bucket = &q->instances[XXH3_64bits(q->key.bytes, q->key.size) % QUEUE_BUCKETS];
    for (*found = *bucket; *found; *found = (*found)->next)
        if (record_equal(&(*found)->key, &q->key))
            return PRIM_OK;
    const int status = add_instance(q, call, bucket);
    *found = *bucket;
    return status;
}

static int carry_out(prim_queue *q, const struct call *call, struct errand errand)
{
    struct instance *instance = NULL;
    int status = find_instance(q, call, &instance);
    if (status || errand.purpose == SHOW)
        return status ? status : program_source(instance->program, errand.source);

    const struct plan *plan = &instance->program->plan;
    struct word slots[WALK_SLOTS];
    struct walk walk = {.plan = plan, .link = &q->link};
    status = call_bind(call, plan, slots);
    if (!status && errand.purpose == RUN)
        status = call_check_memory(call, plan, &q->link);
    status = status ? status : walk_run(&walk, slots);
    if (!status && errand.purpose == MEASURE)
        *errand.bytes = (size_t)(walk.scratch_used + (walk.state_used ? plan->state_bytes : 0));
    if (status || errand.purpose == MEASURE)
        return status;

    bool capturing = false;
    const uint64_t wanted = errand.purpose == PREPARE ? UINT64_MAX : walk.kernels_used;
    if (wanted & ~instance->kernels_loaded)
        status = program_functions(&q->link, instance->program, wanted, instance->functions, &instance->kernels_loaded);
    if (!status && (walk.state_used || walk.scratch_used || walk.can_fault))
        status = q->link.backend->capturing(&q->link, &capturing);
    if (!status && (errand.purpose == RUN || !capturing))
        status = workspace_provide(q, instance, &walk, capturing);
    if (!status && walk.can_fault)
        status = faults_provide(q, &walk);
    if (status || errand.purpose == PREPARE)
        return status;

    q->faults.pending |= walk.can_fault;
    q->faults.elsewhere |= walk.can_fault && capturing;
    // The host logic may have assigned to its arguments.
    call_bind(call, plan, slots);
    walk.functions = instance->functions;
    return walk_run(&walk, slots);
}

static int serve(prim_queue *q, struct errand errand, const char *name, const prim_array *in, int inputs,
                 const prim_array *out, int outputs, const prim_options *o)
{
    if ((errand.purpose == MEASURE && !errand.bytes) || (errand.purpose == SHOW && !errand.source))
        return fail(PRIM_ERROR_ARGUMENT, "the place for the answer is NULL");
    struct call call;
    intptr_t before = 0;
    int status = call_gather(&call, name, in, inputs, out, outputs, o);
    status = status ? status : queue_enter(q, &before);
    if (status)
        return status;
    status = carry_out(q, &call, errand);
    q->link.backend->leave(&q->link, before);
    return status;
}

int prim_run(prim_queue *q, const char *name, const prim_array *in, int inputs, const prim_array *out, int outputs,
             const prim_options *o)
{
    return serve(q, (struct errand){.purpose = RUN}, name, in, inputs, out, outputs, o);
}

int prim_prepare(prim_queue *q, const char *name, const prim_array *in, int inputs, const prim_array *out, int outputs,
                 const prim_options *o)
{
    return serve(q, (struct errand){.purpose = PREPARE}, name, in, inputs, out, outputs, o);
}

int prim_scratch_size(prim_queue *q, size_t *bytes, const char *name, const prim_array *in, int inputs,
                      const prim_array *out, int outputs, const prim_options *o)
{
    return serve(q, (struct errand){.purpose = MEASURE, .bytes = bytes}, name, in, inputs, out, outputs, o);
}

int prim_source(prim_queue *q, const char **source, const char *name, const prim_array *in, int inputs,
                const prim_array *out, int outputs, const prim_options *o)
{
    return serve(q, (struct errand){.purpose = SHOW, .source = source}, name, in, inputs, out, outputs, o);
}
