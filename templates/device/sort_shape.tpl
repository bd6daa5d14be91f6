@-- The tile of a sort of `order.T` keys with values of V, if any, and the shared memory of its kernels.
@-- A `halved` one has half the items.
@local K, O, V = order.T, order.O, parameters.V
@local LONGEST = 1 << 14 -- so that a position fits thread/short_word, and its bin's offset 16 bits
@-- It has no code, so the pieces that take it need no named values.
@self.takes_values = false
@self.V, self.numbers, self.tagged = V or false, numbers, V ~= nil or order.lossy == true
@-- Equal keys need not keep their order where nothing tells them apart.
@self.stable = self.tagged or order.compares
@-- The layout of thread/sort_word.
@function self.word(tagged)
@    local bits = K.size * 8 + (segmented and 32 or 16)
@    if not tagged then return O end
@    if not order.compares and bits <= 64 then return bits <= 32 and types.u32 or types.u64 end
@    local key = order.compares and { { name = "key", type = K } }
@        or { { name = "low", type = types.u32 }, { name = "high", type = types.u32 } }
@    return types.struct("word", concat(key, { { name = "tag", type = types.u32 } }))
@end
@local table_name = order.compares and "comparison_sort" or "sort"
@local size = self.word(self.tagged or segmented).size + (V and V.size or 0)
@local wanted = tune(table_name, size)
@local in_order = wanted.lanes_in_order == 1
@local function arrange(shape, block, items)
@    shape.BLOCK, shape.ITEMS, shape.TILE, shape.BITS, shape.LANES = block, items, block * items, 2, 32
@    shape.votes, shape.loop = target.votes(block), block > 1 and "UNROLLED" or ""
@    -- Runs should be a warp's worth of items or more.
@    while shape.BITS < 8 and 64 << shape.BITS <= shape.TILE do shape.BITS = shape.BITS + 1 end
@    while block % shape.LANES ~= 0 do shape.LANES = shape.LANES - 1 end
@    shape.DIGITS = 1 << shape.BITS
@    local TILE, value = shape.TILE, V and V.size or 0
@    local rows = block // shape.LANES
@    local counters = ((rows + 1) // 2 + (not shape.votes and block > 1 and rows or 0)) * shape.DIGITS * 4 + 256
@    shape.can_guess = shape.votes and target.warp == 32 and items < 32 and in_order
@    shape.guesses = self.stable and shape.can_guess
@    local small = TILE // 8 + (target.shuffles and (block + 31) // 32 or block) * 32 + 256
@    local function merging(word, side) return (math.max(8, word * (block == 1 and 2 or 1)) + side) * TILE + 4 * block + small end
@    -- A thread's bins in block/bin_sort. Two keys to a bin are seldom too many, and it matters little if they are copies.
@    shape.BINS = not (self.tagged or segmented) and block > 1 and items > 12 and items <= 32 and items // 2 | 1 or items
@    shape.ALL_BINS = shape.BINS * block + (shape.BINS < items and 64 or 0)
@    local function sorting(word, side)
@        return order.compares and merging(word, side)
@            or math.max(5 * TILE + 8, word * (TILE + items // 2)) + math.max(4 * shape.ALL_BINS, side * TILE) + counters + small
@    end
@    local ranking = math.max(8 * TILE, (O.size + 3) * TILE + math.min(256, TILE // 8 + 4) * (4 * O.size + 4) + 32 * O.size + small)
@    -- What they leave of the shared memory is cache, and gathering runs needs much of that.
@    shape.bytes = {
@        finish = sorting(self.word(self.tagged or segmented).size, value),
@        survey = (order.compares and merging(self.word(true).size, 0) or ranking + 64 * (self.DIGITS or shape.DIGITS) + small)
@            + 512 + (target.shuffles and 0 or 16 * block),
@        partition = math.max(5, K.size + value) * TILE + counters * (shape.guesses and 2 or 1)
@            + (shape.DIGITS + 16) * (order.compares and self.word(true).size or 2 * O.size + 20) + small,
@        radix = math.max(8, K.size + value) * TILE + counters * (shape.can_guess and 2 or 1) + shape.DIGITS * 12 + small,
@    }
@    return shape
@end
@local function needed(block, items)
@    local bytes = arrange({}, block, items).bytes
@    if not options.items and block * items > LONGEST then return math.maxinteger end
@    return math.max(bytes.finish, bytes.partition, arrange({}, block, 1).bytes.survey)
@end
@local share = (options.block or options.items) and 1 or wanted.resident
@local limit = math.max(target.shared_bytes, (target.most_shared_bytes + 1024) // share - 1024)
@self.tuning = tune(table_name, size, needed, limit)
@local BLOCK, ITEMS = self.tuning.block, parameters.halved and self.tuning.items // 2 | 1 or self.tuning.items
@if BLOCK * ITEMS < 64 or BLOCK * ITEMS > LONGEST then
@    unsuited("%s needs block * items to be from 64 to %d, not %d", request.primitive, LONGEST, BLOCK * ITEMS)
@end
@arrange(self, BLOCK, ITEMS)
@self.GOAL = math.max(1, self.TILE * self.tuning.fill // 100)
@-- The least that the last level's buckets aim at.
@self.SMALLEST = math.min(self.GOAL, self.TILE // 4)
@local function with_wishes(shape, resident)
@    shape.resident = resident
@    function shape.wishes(kind, type)
@        local bytes = shape.bytes[kind]
@        local fit = (target.most_shared_bytes + 1024) // (bytes + 1024)
@        return { shared = { type = type, bytes = bytes }, resident = math.max(1, math.min(resident, fit)) }
@    end
@    return shape
@end
@with_wishes(self, self.tuning.resident)
@local function other(name, block, items, resident)
@    local shape = { name = name, word = self.word, tuning = self.tuning, V = self.V, numbers = numbers, tagged = self.tagged }
@    return with_wishes(arrange(shape, block, items), resident or 1)
@end
@self.may_halve = self.tuning.halve == 1 and self.TILE >= 512
@self.half = self.may_halve and BLOCK % 128 == 0 and other("half_shape", BLOCK // 2, ITEMS, 2 * self.resident)
@self.radix = false
@-- Radix passes scatter their runs, which should be long: one block takes the room and the registers of two.
@if self.tuning.radix_passes > 0 and target.progress and self.votes and self.BITS >= 4 and not (order.compares or segmented) then
@    local resident = self.wishes("radix").resident
@    local wide = resident > 1 and BLOCK <= 512 and K.size + (V and V.size or 0) <= 8
@        and other("radix_shape", 2 * BLOCK, math.min(ITEMS, 15), resident // 2)
@    wide = wide and wide.BITS == self.BITS and wide.bytes.radix <= target.most_shared_bytes and wide
@    self.radix = self.bytes.radix <= target.most_shared_bytes and (wide or other("radix_shape", BLOCK, ITEMS, resident))
@end
@-- More threads with fewer samples each survey sooner and compile faster. Their words are tagged, so fewer may fit.
@local function survey(block, items) return other("survey_shape", block, items) end
@local doubled = self.votes and BLOCK <= 512 and ITEMS > 9 and survey(2 * BLOCK, ITEMS // 2 | 1)
@self.survey = doubled and survey(2 * BLOCK, 1).bytes.survey <= target.most_shared_bytes and doubled or survey(BLOCK, ITEMS)
@while self.survey.bytes.survey > target.most_shared_bytes do
@    self.survey = survey(self.survey.BLOCK, math.max(1, self.survey.ITEMS - 2))
@end
