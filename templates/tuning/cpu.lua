-- A core runs one thread at a time, so a block is one thread with a long tile.
local function top(size)
    return { bytes = 32 * size, blocks_per_processor = 4, pool = 2048, whole = 1024 }
end

return {
    all = { block = 1, bytes = 16384, vectors = 1, scalars = 1 },
    sort = { bytes = 1 << 15, step = 64 },
    comparison_sort = { bytes = 1 << 15, step = 64 },
    transform = { bytes = 65536 },
    scan = { bytes = 65536 },
    -- Many short spans keep the rounding of float sums small.
    reduce = { blocks_per_processor = 512, interleave = 0 },
    ordered_reduce = { blocks_per_processor = 512 },
    segmented_reduce = { blocks_per_processor = 64 },
    merge = { bytes = 8192, blocks_per_processor = 1024 },
    counting_sort = { blocks_per_processor = 4, piece_bits = 16 },
    histogram = {
        blocks_per_processor = 4, slice = 1 << 16, alone = 1 << 16, most_parts = 1, round = 4096, merge_runs = 0,
    },
    top_few = top,
    top_few_of_short = top,
    top_chunks = top,
    top_many = top,
}
