-- For any GPU. `bytes` is per thread, and gives the items. Shared memory may make a default tile smaller.
return {
    all = { block = 256, bytes = 64, vectors = 4, scalars = 8, max_blocks = (1 << 31) - 1, tag_bits = 31 },
    transform = { bytes = 32 },
    reduce = { blocks_per_processor = 4, interleave = 1 },
    ordered_reduce = { blocks_per_processor = 4, interleave = 0 },
    scan = { prefetch_above = 24 << 20, pitch = 8, window = 128, state_words = 32768 },
}
