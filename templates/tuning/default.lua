-- For any GPU. `bytes` is per thread, and gives the items. Shared memory may make a default tile smaller.

-- Large items are dear to pass between threads, so fewer threads take longer runs.
local function by_size(entry)
    return function(size)
        if size > 16 then
            entry.block, entry.bytes = 64, 320
        end
        return entry
    end
end

-- An odd number of items keeps the threads on different banks. `size` is a key's word and its value.
local function sort(size)
    return {
        block = size > 16 and 128 or 256, bytes = size * (size > 16 and 9 or 17), step = 2, resident = 2,
        blocks_per_processor = 4, fill = 70, samples = 32, seed = 0, compare_all = 0, lanes_in_order = 0,
        radix_passes = 0, window = 4, short_keys = 128, halve = 0, note_bits = 32,
    }
end

-- Each thread takes a run of a tile in shared memory. `size` is that of an item of all inputs together.
local function runs(bytes, resident, entry)
    return function(size)
        entry.block, entry.bytes = size > 32 and 64 or 256, size > 32 and 320 or bytes
        entry.vectors, entry.resident = 8, resident
        return entry
    end
end

-- For a primitive with a tile prefix.
local function prefix(entry)
    entry.prefetch_above, entry.pitch, entry.window, entry.state_words = 24 << 20, 8, 128, 32768
    entry.places_ahead = 256
    return entry
end

return {
    compaction = runs(112, 5, prefix({})),
    by_key = runs(160, 4, prefix({})),
    segmented_scan = runs(80, 6, prefix({})),
    segmented_reduce = runs(112, 4, { blocks_per_processor = 4 }),
    run_length_decode = runs(112, 4, prefix({ blocks_per_processor = 4 })),
    sort = sort,
    comparison_sort = sort,
    all = { block = 256, bytes = 64, vectors = 4, scalars = 8, max_blocks = (1 << 31) - 1, tag_bits = 31 },
    transform = { bytes = 32 },
    reduce = { blocks_per_processor = 4, interleave = 1 },
    ordered_reduce = by_size({ blocks_per_processor = 4, interleave = 0 }),
    scan = by_size(prefix({})),
    -- An odd number of items keeps the threads on different banks.
    merge = function(size)
        return { bytes = size * (math.min(21, 84 // size) | 1), step = 2, blocks_per_processor = 4 }
    end,
    counting_sort = {
        count_above = 8704, portion = 1 << 31, table_bytes = 1 << 18, blocks_per_processor = 2, piece_bits = 12,
    },
    histogram = {
        block = 512, resident = 2, blocks_per_processor = 2, table_bytes = 1 << 15, packed_bytes = 1 << 17,
        copies_bytes = 1 << 15, cache_bytes = 1 << 15, cells = 2048, slice = 4096, per_slot = 4, alone = 8192,
        reread = 1 << 16, most_parts = 4, packed_from = 1, packed_slice = 16384, round = 32, merge_runs = 1,
        portion = 1 << 31,
    },
    -- In top-k, `bytes` gives the keys of a run. The two after top_few take its runs.
    top_few = function(size)
        return {
            block = 512, bytes = math.max(32, 8 * size), resident = 2, few = 192, few_keys = 127 << 24, pool = 4096,
            whole = 4, alone = 1024,
        }
    end,
    top_few_of_short = { block = 64, resident = 12, few = 128, pool = 1024, whole = 32, alone = 1024 },
    top_chunks = { blocks_per_processor = 4 },
    top_many = function(size)
        return { bytes = size * (size < 4 and 32 or 16), blocks_per_processor = 2, whole = 4, counted = (1 << 32) - 1 }
    end,
}
