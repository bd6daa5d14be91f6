-- Measured on an H100 with the benchmark's sweep.
return {
    transform = { bytes = 16 },
    ordered_reduce = { bytes = 128, vectors = 16 },
    scan = function(size)
        return { bytes = math.min(128, 64 * size), vectors = 8, scalars = size < 4 and 16 or 8 }
    end,
}
