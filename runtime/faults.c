// Faults that only the device sees. Kernels put a code in one word of the queue's, and calls that wait read it.
#include "runtime/error.h"
#include "runtime/queue.h"

int faults_provide(prim_queue *q, struct walk *walk)
{
    const size_t bytes = sizeof(uint32_t);
    void *word = q->faults.word;
    const int status = word ? PRIM_OK : q->link.backend->allocate(&q->link, bytes, bytes, false, &word);
    if (!status)
        walk->fault_word = q->faults.word = word;
    return status;
}

static const char *message_of(const prim_queue *q, uint32_t code)
{
    for (int bucket = 0; bucket < QUEUE_BUCKETS; bucket++)
        for (const struct instance *instance = q->instances[bucket]; instance; instance = instance->next)
            for (int index = 0; index < instance->program->plan.fault_count; index++)
                if (instance->program->plan.faults[index].code == code)
                    return instance->program->plan.faults[index].message;
    return "a kernel reported an unknown fault";
}

int faults_collect(prim_queue *q)
{
    if (!q->faults.pending && !q->faults.elsewhere)
        return PRIM_OK;
    const struct word word = {q->faults.word, 0};
    uint32_t code = 0, none = 0;
    int status = q->link.backend->copy(&q->link, word, &code, sizeof code, false);
    if (!status && code)
        status = q->link.backend->copy(&q->link, word, &none, sizeof none, true);
    if (status)
        return status;
    q->faults.pending = false;
    return code ? fail(PRIM_ERROR_ARGUMENT, "%s", message_of(q, code)) : PRIM_OK;
}

void faults_close(prim_queue *q)
{
    if (q->faults.word)
        q->link.backend->release(&q->link, q->faults.word, false);
}
