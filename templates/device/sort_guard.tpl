@-- Under a comparator that is no order, items that each find their own place may take the same one, and others are lost.
@-- Then the places' hashes do not add up to the positions', and the last block copies the items as they were.
@local V = shape.V
@local total = use("warp/total", { kind = "sum", T = types.u32 })
@need("fence") need("counters") need("global_barrier")
typedef struct {
    u32 sum, lost;
} ${self}_shared;

DEVICE u32 ${self}_hash(u32 x)
{
    x = (x ^ x >> 16) * 0x85ebca6bu;
    x = (x ^ x >> 13) * 0xc2b2ae35u;
    return x ^ x >> 16;
}

// Call it before the kernel's first barrier.
DEVICE void ${self}_open(SHARED ${self}_shared *s)
{
    if (thread_index() == 0)
        s->sum = 0;
}

// All threads call it after their stores. One that moved nothing gives its position as its place.
DEVICE void $self(SHARED ${self}_shared *s, GLOBAL u64 *word, $arrays arrays, i64 count, int numbered, int position, int place)
{
    const u32 own = $total(${self}_hash((u32)place) - ${self}_hash((u32)position));
    if (thread_index() % WARP == 0)
        add_shared(&s->sum, own);
    sync_block_global();
    // The word counts blocks in its low half, and is zero between calls.
    if (thread_index() == 0) {
        const u64 share = (u64)s->sum << 32 | 1;
        fence_device();
        const u64 all = add_word(word, share) + share;
        const int last = (u32)all == (u32)block_count();
        if (last)
            store_word(word, 0);
        s->lost = last && all >> 32;
        if (s->lost)
            fence_device();
    }
    sync_block_global();
    ROLLED for (int i = thread_index(); s->lost && i < count; i += $BLOCK) {
        arrays.to_keys[i] = arrays.from_keys[i];
@if V then
            arrays.to_values[i] = ${shape.numbers and ("numbered ? (%s)i : "):format(V.name) or ""}arrays.from_values[i];
@end
    }
    (void)numbered;
}
