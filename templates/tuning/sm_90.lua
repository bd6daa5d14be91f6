-- Measured on an H100 with the benchmark's sweep.
return {
    transform = { block = 256, bytes = 16 },
    reduce = { block = 512, bytes = 64, blocks_per_processor = 2 },
    ordered_reduce = { block = 256, bytes = 128, vectors = 8 },
    scan = { block = 256, bytes = 128, vectors = 8 },
}
