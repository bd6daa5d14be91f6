// A queue's state and scratch.
#include "runtime/error.h"
#include "runtime/queue.h"

#include <string.h>

static int take(prim_queue *q, size_t bytes, struct block *block)
{
    struct block taken = {NULL, bytes, q->allocator, true};
    // A pool takes milliseconds to set up, which only pays once memory comes and goes.
    const bool pooled = q->recycles || !q->link.frees_any;
    int status = PRIM_OK;
    if (!taken.allocator.allocate)
        status = q->link.backend->allocate(&q->link, bytes, 0, pooled, &taken.memory);
    else if (!(taken.memory = taken.allocator.allocate(taken.allocator.user, bytes, q->link.stream)))
        status = fail(PRIM_ERROR_MEMORY, "the queue's allocator is out of memory for %zu bytes", bytes);
    if (!status)
        *block = taken;
    return status;
}

static void give_back(prim_queue *q, struct block *block)
{
    if (block->memory && block->allocator.release)
        block->allocator.release(block->allocator.user, block->memory, q->link.stream);
    else if (block->memory)
        q->link.backend->release(&q->link, block->memory, block->ordered);
    q->recycles |= block->memory != NULL;
    *block = (struct block){0};
}

static bool keep(prim_queue *q, struct block *block)
{
    record_append(&q->kept, block, sizeof *block);
    const bool kept = !q->kept.failed;
    q->kept.failed = false;
    if (kept)
        *block = (struct block){0};
    return kept;
}

// A graph can be replayed at any time and on any stream, so a captured call shares nothing.
static int provide_captured(prim_queue *q, size_t state_bytes, struct walk *walk)
{
    struct block block = {.bytes = state_bytes + (size_t)walk->scratch_used};
    const int status =
        block.bytes ? q->link.backend->allocate(&q->link, block.bytes, state_bytes, false, &block.memory) : PRIM_OK;
    walk->state = (struct word){block.memory, 0};
    walk->scratch = (struct word){block.memory, (int64_t)state_bytes};
    if (status || !block.bytes || keep(q, &block))
        return status;
    give_back(q, &block);
    return fail_for_memory();
}

int workspace_provide(prim_queue *q, struct instance *instance, struct walk *walk, bool capturing)
{
    const size_t state_bytes = walk->state_used ? (size_t)walk->plan->state_bytes : 0;
    if (capturing)
        return provide_captured(q, state_bytes, walk);
    int status = PRIM_OK;
    if (state_bytes && !instance->state.memory) {
        status = take(q, state_bytes, &instance->state);
        if (!status &&
            (status = q->link.backend->clear(&q->link, (struct word){instance->state.memory, 0}, state_bytes)))
            give_back(q, &instance->state);
    }
    if (!status && (size_t)walk->scratch_used > q->scratch.bytes) {
        give_back(q, &q->scratch);
        status = take(q, (size_t)walk->scratch_used, &q->scratch);
    }
    walk->state = (struct word){instance->state.memory, 0};
    walk->scratch = (struct word){q->scratch.memory, 0};
    return status;
}

// Freeing would become part of a graph that is being captured, so then the block waits for the queue to close.
static void retire(prim_queue *q, struct block *block, bool capturing)
{
    if (block->memory && !(capturing && keep(q, block)))
        give_back(q, block);
}

void workspace_trim(prim_queue *q)
{
    bool capturing = false;
    q->link.backend->capturing(&q->link, &capturing);
    retire(q, &q->scratch, capturing);
    for (int bucket = 0; bucket < QUEUE_BUCKETS; bucket++)
        for (struct instance *instance = q->instances[bucket]; instance; instance = instance->next)
            retire(q, &instance->state, capturing);
}

void workspace_close(prim_queue *q)
{
    for (size_t at = 0; at < q->kept.size; at += sizeof(struct block)) {
        struct block block;
        memcpy(&block, q->kept.bytes + at, sizeof block);
        block.ordered = false; // it may have been in use on another stream, so wait for the whole device
        give_back(q, &block);
    }
    record_free(&q->kept);
}
