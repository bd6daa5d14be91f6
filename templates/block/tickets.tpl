@-- Deals tasks out to a grid that stays for all of them. A block's first task is its index, and it draws each next one
@-- from a `counter` that starts at 0.
@need("counters")
typedef struct {
    u32 tasks, next; // registers are too scarce to hold these
} ${self}_shared;

// Gives the first task, or -1 for none. It ends with a barrier.
DEVICE int ${self}_open(SHARED ${self}_shared *s, u32 tasks)
{
    if (thread_index() == 0)
        s->tasks = tasks;
    sync_block();
    return (u32)block_index() < tasks ? (int)block_index() : -1;
}

DEVICE u32 ${self}_draw(SHARED ${self}_shared *s, GLOBAL u32 *counter)
{
    return fresh_thread_index() == 0 && s->tasks > (u32)block_count() ? add_global(counter, 1) : 0;
}

// Call it once other loads are under way, with barriers between it and `_next`.
DEVICE void ${self}_keep(SHARED ${self}_shared *s, u32 drawn)
{
    if (fresh_thread_index() == 0)
        s->next = drawn + (u32)block_count() < s->tasks ? drawn + (u32)block_count() : ~0u;
}

DEVICE int ${self}_next(SHARED ${self}_shared *s) { return (int)s->next; }
