@-- Exports a loop over `count` items, at most MOST, which neighbouring threads take in turn. Each thread has a batch of
@-- items of T in flight. load(x, k) writes a statement that sets x to item k, and store(k, x) one that uses it.
@-- `wishes.most` limits the batch, and `wishes.roomy` allows stores past the count, below MOST.
@function self.loop(count, MOST, T, load, store, wishes)
    @local most = BLOCK == 1 and 1 or math.min(wishes and wishes.most or 24, 96 // T.size)
    @local BATCH = math.max(1, math.min(MOST // BLOCK, most))
    @local once = BATCH * BLOCK == MOST
    @if once then
        if (thread_index() < $count) {
            const int start = thread_index();
    @else
        ROLLED for (int start = thread_index(); start < $count; start += ${BATCH * BLOCK}) {
    @end
    @if BATCH == 1 then
            $T loaded;
            @load("loaded", "start")
            @store("start", "loaded")
    @else
            // Loads past the end repeat the last item: with conditions on them, fewer would be in flight.
            $T loaded[$BATCH];
            UNROLLED for (int b = 0; b < $BATCH; b++) {
                const int k = start + b * $BLOCK < $count - 1 ? start + b * $BLOCK : $count - 1;
                @load("loaded[b]", "k")
            }
            UNROLLED for (int b = 0; b < $BATCH; b++)
        @if once and wishes and wishes.roomy then
                    @store("start + b * " .. BLOCK, "loaded[b]")
        @else
                    if (b * $BLOCK < $count - start)
                        @store("start + b * " .. BLOCK, "loaded[b]")
        @end
    @end
    }
@end
