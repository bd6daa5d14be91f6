@-- Sorts a tile of words that are near their places: each thread sorts a window of ITEMS, and then one that is shifted
@-- by half. One such round puts right any bin of up to NEAR words.
@local BLOCK, ITEMS, HALF = shape.BLOCK, shape.ITEMS, shape.ITEMS // 2
@local sort = use("thread/network", { name = "sort_window", word = word, ITEMS = ITEMS })
@local merge = use("thread/network", { name = "merge_window", word = word, ITEMS = ITEMS, SPLIT = ITEMS - HALF })
@self.NEAR, self.room = HALF + 1, shape.TILE + HALF
@need("counters")
// Fills up the last windows, beside the placing of words.
DEVICE void ${self}_pad(SHARED $word *tile, int count)
{
    ROLLED for (int i = count + fresh_thread_index(); i < count + $ITEMS && i < ${self.room}; i += $BLOCK)
        tile[i] = ${word}_last();
}

// Takes up to so many `rounds`, and tells if the tile is still unsorted. `unsorted_after` starts at 0. It needs a barrier
// before it, and ends with one.
DEVICE int $self(SHARED u32 *unsorted_after, SHARED $word *tile, int count, int fullest, u32 rounds)
{
    const int first = fresh_thread_index() * $ITEMS;
    // Later rounds skip the windows that are in order.
    int unsorted = first < count;
    ROLLED for (u32 round = 1; round <= rounds; round++) {
        if (unsorted)
            $sort(tile + first);
        sync_block();
        if (first + $ITEMS < count && (round == 1 || ${word}_before(tile[first + $ITEMS], tile[first + ${ITEMS - 1}])))
            $merge(tile + first + $HALF);
        sync_block();
        if (fullest <= ${self.NEAR})
            return 0;
        unsorted = first + $HALF < count && ${word}_before(tile[first + $HALF], tile[first + ${HALF - 1}]);
        if (unsorted)
            max_shared(unsorted_after, round);
        sync_block();
        if (*unsorted_after != round)
            return 0;
    }
    return 1;
}
