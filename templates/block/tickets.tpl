@-- Deals tasks out to a grid that stays for all of them. A block's first task is its index, and it draws each next one
@-- from a `counter` that starts at 0. Put a barrier after `_keep`, and another before the next.
@need("counters")
DEVICE u32 ${self}_draw(GLOBAL u32 *counter, u32 tasks)
{
    return fresh_thread_index() == 0 && tasks > (u32)block_count() ? add_global(counter, 1) : 0;
}

// Call it once other loads are under way.
DEVICE void ${self}_keep(SHARED u32 *next, u32 drawn)
{
    if (fresh_thread_index() == 0)
        *next = drawn + (u32)block_count();
}
