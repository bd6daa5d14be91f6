@-- Sorts up to BLOCK * ITEMS items of W in shared memory, by `${order}_before`. An odd ITEMS avoids bank conflicts.
@-- The tile needs `room` items, and those past the count are overwritten. Whatever the comparator answers, it sees only
@-- the tile's items, and only they are left in the tile, though an inconsistent one may repeat some and drop others.
@local pick = use("thread/pick", { T = W })
@self.room = (BLOCK == 1 and 2 or BLOCK) * ITEMS
@local serial = BLOCK == 1 and use("thread/merge_sort", { W = W, order = order, ITEMS = ITEMS })
@local merge = BLOCK > 1 and use("thread/merge_run", { W = W, order = order, ITEMS = ITEMS })
@if merge then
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

// Sorts tile[0..count) stably. It needs a barrier before it, and ends with one.
DEVICE void $self(SHARED $W *tile, int count)
{
@if serial then
        $serial(tile, count);
@else
        $W x[$ITEMS];
    @if ITEMS > 1 then
            const int first = thread_index() * $ITEMS;
            if (first < count) {
                // Each thread sorts a run by swapping neighbours. Copies of the greatest item fill a short run, and stay last.
                $W greatest = x[0] = tile[first];
                ${merge.loop} for (int k = 1; k < $ITEMS; k++) {
                    x[k] = greatest;
                    if (k < count - first)
                        x[k] = tile[first + k];
                    greatest = $pick(${order}_before(greatest, x[k]), x[k], greatest);
                }
                ROLLED for (int sweeps = count < $ITEMS ? count : $ITEMS; sweeps > 0; sweeps -= 2) {
                    UNROLLED for (int odd = 0; odd < 2; odd++) {
                        ${merge.loop} for (int k = odd; k < ${ITEMS - 1}; k += 2) {
                            const $W a = x[k], b = x[k + 1];
                            const bool swap = ${order}_before(b, a);
                            x[k] = $pick(swap, b, a), x[k + 1] = $pick(swap, a, b);
                        }
                    }
                }
                ${merge.loop} for (int k = 0; k < $ITEMS; k++)
                    tile[first + k] = x[k];
            }
    @end

        // Groups of 2, 4, 8... threads merge the runs of their two halves.
        const ${merge}_share share = ${merge}_own(count);
        ROLLED for (int threads = 2, run = $ITEMS; run < count; threads *= 2, run *= 2) {
            const int begin = (thread_index() & -threads) * $ITEMS, middle = begin + run;
            const bool merges = share.any && middle < count;
            int from[$ITEMS];
            ${self}_sync(threads);
            if (merges)
                $merge(tile, begin, middle, middle + run < count ? middle + run : count, share.centre, x, from);
            ${self}_sync(threads);
            if (merges) {
                ${merge.loop} for (int k = 0; k < $ITEMS; k++)
                    if (${merge}_has(share, k))
                        tile[share.start + k] = x[k];
            }
        }
@end
    sync_block();
}
