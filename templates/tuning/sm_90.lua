-- Measured on an H100 with the benchmark's sweep.
local function sort(size)
    local resident = size > 12 and size <= 16 and 1 or 2
    return {
        block = size <= 16 and 512 or nil, resident = resident, blocks_per_processor = resident, lanes_in_order = 1,
        compare_all = 5120, radix_passes = 2, halve = 1,
    }
end

return {
    sort = sort,
    comparison_sort = sort,
    transform = function(size)
        return size == 1 and { bytes = 32, scalars = 16 } or { bytes = 16 }
    end,
    ordered_reduce = function(size)
        if size > 32 then
            return { blocks_per_processor = 5 }
        end
        local batch = size > 8 and 3
        return { block = 256, bytes = 112, blocks_per_processor = 5, vectors = batch or 4, scalars = batch or 8 }
    end,
    scan = function(size)
        if size > 32 then
            return { bytes = 576 }
        end
        local bytes = math.min(128, 64 * size)
        return { block = 256, bytes = bytes, vectors = size < 8 and 8 or 4, scalars = size < 4 and 16 or 8 }
    end,
    by_key = function(size)
        return size > 12 and size <= 32 and { bytes = 224, resident = 3, pitch = 16 } or {}
    end,
    histogram = {
        block = 1024, resident = 1, blocks_per_processor = 1, copies_bytes = 1 << 16, cache_bytes = 1 << 17,
        cells = 4096, merge_runs = 0,
    },
    top_few_of_short = { block = 32, resident = 16, whole = 64 },
    top_many = { block = 512, whole = 3 },
}
