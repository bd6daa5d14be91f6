-- Measured on an H100 with the benchmark's sweep.
return {
    transform = { bytes = 16 },
    ordered_reduce = function(size)
        return { bytes = 112, blocks_per_processor = 5, vectors = size > 8 and 3 or 4, scalars = size > 8 and 3 or 8 }
    end,
    scan = function(size)
        return { bytes = math.min(128, 64 * size), vectors = size < 8 and 8 or 4, scalars = size < 4 and 16 or 8 }
    end,
}
