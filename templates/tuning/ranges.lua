-- What the option `tuning` can set, with the least and the most.
return {
    max_blocks = { 1, (1 << 31) - 1 }, -- in one launch
    blocks_per_processor = { 1, 1024 }, -- of a grid that stays for the whole input
    interleave = { 0, 1 }, -- such a grid's blocks take turns at tiles, instead of one span each
    resident = { 1, 32 }, -- blocks that should fit a multiprocessor together
    lanes_in_order = { 0, 1 }, -- atomics are likely to serve a warp's lanes in order, so a sort tries them and checks
    compare_all = { 0, 5120 }, -- keys; up to so many are sorted by counting those before each
    radix_passes = { 0, 16 }, -- a sort takes radix passes if no more digits vary; 0 rules them out
    short_keys = { 0, 1 << 14 }, -- for each multiprocessor; up to so many, or a multiple, are sorted in two launches
    halve = { 0, 1 }, -- segments by offsets, and short inputs under a comparator, take half tiles
    note_bits = { 10, 32 }, -- fewer make a sort treat shorter inputs as it does those of over 2^32 keys
    fill = { 10, 100 }, -- percent of a tile that a sort's buckets aim at
    samples = { 1, 1024 }, -- for each bucket of a sort
    seed = { 0, 1 << 62 }, -- for a sort's samples; 0 draws one in each process
    vectors = { 0, 32 }, -- wide loads that a thread has in flight; 0 leaves them to the compiler
    scalars = { 1, 32 }, -- the same, where the arrays are not aligned
    prefetch_above = { 0, 1 << 40 }, -- bytes; a smaller input is likely to be in the cache already
    pitch = { 1, 64 }, -- words from one tile's place in the tile prefix to the next
    places_ahead = { 0, 1 << 32 }, -- how many tiles ahead a block has such a place fetched
    window = { 1, 1024 }, -- tiles in a group of the tile prefix; twice as many in a short input
    state_words = { 2, 1 << 24 }, -- a tile prefix that needs more clears scratch instead
    pool = { 4, 8192 }, -- candidates that a block of top-k holds; no more than a quarter can be winners
    few = { 1, 1024 }, -- a greater k takes radix selection
    few_keys = { 0, 127 << 24 }, -- so do more keys in a segment
    whole = { 0, 1024 }, -- tiles of top-k that one block takes rather than sharing them out
    -- Top-k leaves a segment to one thread if its length times k is about this or less, and a histogram so many samples
    -- to one block.
    alone = { 0, 1 << 20 },
    counted = { 1, (1 << 32) - 1 }, -- keys that share one copy of top-k's 32-bit counts
    tag_bits = { 2, 31 }, -- fewer make the epoch wrap sooner
    count_above = { 0, 1 << 62 }, -- keys of 1 or 2 bytes; more, or more than a tile, are sorted by counting
    portion = { 1, 1 << 31 }, -- keys that are counted in one launch; from twice as many, a histogram has 64-bit totals
    table_bytes = { 16, 1 << 18 }, -- of shared memory for a block's counters
    packed_bytes = { 64, 1 << 18 }, -- the same, for a histogram's 16-bit counters
    copies_bytes = { 1024, 1 << 18 }, -- for its copies of the counters of bytes
    cache_bytes = { 16, 1 << 18 }, -- and for its cache of frequent bins
    cells = { 2, 1 << 14 }, -- of the table that narrows a search among edges; a block keeps half as many edges
    slice = { 1, 1 << 31 }, -- samples that are worth another block
    per_slot = { 1, 1024 }, -- so are this many for each of its counters
    packed_slice = { 1, 1 << 31 }, -- the same, with 16-bit counters
    reread = { 0, 1 << 30 }, -- samples that each multiprocessor may read so that blocks need not share bins
    most_parts = { 0, 1024 }, -- times that the samples may be read so that all bins have 16-bit counters
    packed_from = { 0, 1024 }, -- samples for each bin; fewer take the cache instead
    round = { 1, 1 << 20 }, -- batches of loads after which the cache is flushed
    merge_runs = { 0, 1 }, -- a thread counts its runs of one bin by itself, as equal addresses slow atomics down
    piece_bits = { 5, 16 }, -- a block fills at least 2^N bytes from the counts
}
