@-- Sorts up to BLOCK * ITEMS items of W in shared memory, by `${order}_before`. An odd ITEMS avoids bank conflicts.
@-- The tile needs `room` items, and those past the count are overwritten. Whatever the comparator answers, it sees only
@-- the tile's items, and leaves each of them in the tile once.
@local pick = use("thread/pick", { T = W })
@self.room = (BLOCK == 1 and 2 or BLOCK) * ITEMS
@local serial = BLOCK == 1 and use("thread/merge_sort", { W = W, order = order, ITEMS = ITEMS })
@local merge = BLOCK > 1 and use("thread/merge_run", { W = W, order = order, ITEMS = ITEMS })
@local LANES = target.warp or 64
typedef struct {
    u32 seam[$BLOCK];
} ${self}_shared;
@if merge then
    @need("counters")
    @need("fresh_index")

    // A barrier for each group of so many threads.
    DEVICE void ${self}_sync(int threads)
    {
    @if target.shuffles then
        @need("votes")
            if (threads <= WARP)
                sync_warp();
            else
                sync_block();
    @else
            (void)threads;
            sync_block();
    @end
    }
@end
@if merge and ITEMS > 1 then

    // Sorts a thread's run by swapping neighbours.
    DEVICE void ${self}_run(SHARED $W *run, int length)
    {
        $W x[$ITEMS];
        x[0] = run[0];
        ${merge.loop} for (int k = 1; k < $ITEMS; k++) {
            x[k] = x[0];
            if (k < length)
                x[k] = run[k];
        }
        ROLLED for (int sweeps = length; sweeps > 0; sweeps -= 2) {
            UNROLLED for (int odd = 0; odd < 2; odd++) {
                ${merge.loop} for (int k = odd; k < ${ITEMS - 1}; k += 2) {
                    const $W a = x[k], b = x[k + 1];
                    const bool less = ${order}_before(b, a), swap = less & (k + 1 < length);
                    x[k] = $pick(swap, b, a), x[k + 1] = $pick(swap, a, b);
                }
            }
        }
        ${merge.loop} for (int k = 0; k < $ITEMS; k++)
            run[k] = x[k];
    }
@end

// Sorts tile[0..count) stably. It needs a barrier before it, and ends with one.
DEVICE void $self(SHARED ${self}_shared *s, SHARED $W *tile, int count)
{
@if serial then
        (void)s;
        $serial(tile, count);
@else
        const int thread = fresh_thread_index(), first = thread * $ITEMS;
    @if ITEMS > 1 then
            // Only the warp with the tile's end pays for checking lengths.
            if (((thread | ${LANES - 1}) + 1) * $ITEMS <= count)
                ${self}_run(tile + first, $ITEMS);
            else if (first < count)
                ${self}_run(tile + first, count - first < $ITEMS ? count - first : $ITEMS);
    @end

        // Left undefined, its registers would be kept all round the kernel's loop.
        $W x[$ITEMS] = {${types.zero(W)}};
        // Groups of 2, 4, 8... threads merge the runs of their two halves.
        const ${merge}_share share = ${merge}_own(thread, count);
        ROLLED for (int threads = 2, run = $ITEMS; run < count; threads *= 2, run *= 2) {
            const int leader = thread & -threads, begin = leader * $ITEMS, middle = begin + run;
            const int end = middle + run < count ? middle + run : count;
            const bool merges = share.any && middle < count;
            ${merge}_reach reach = {0, 0};
            int from[$ITEMS];
            ${self}_sync(threads);
            if (merges) {
                reach = $merge(tile, begin, middle, end, share, x, from);
                s->seam[thread] = reach.before;
            }
            ${self}_sync(threads);
            // Shares that do not meet would repeat some items and drop others, so their group leaves its runs unmerged.
            if (merges && first + $ITEMS < end && s->seam[thread + 1] != reach.after)
                max_shared(s->seam + leader, ~0u);
            ${self}_sync(threads);
            if (merges && s->seam[leader] != ~0u) {
                ${merge.loop} for (int k = 0; k < $ITEMS; k++)
                    if (${merge}_has(share, k))
                        tile[share.start + k] = x[k];
            }
        }
@end
    sync_block();
}
