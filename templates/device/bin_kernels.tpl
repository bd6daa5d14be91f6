@-- The kernels that count the call's samples, of which the first ACTIVE of CHANNELS count: `table`, and unless they are
@-- bytes `packed` and `cached`. `finder(T, tuning, WIDTH, faults)` gives the piece that finds a sample's bin.
@-- A slot is a bin of one channel. Blocks take slices of the samples, and parts of the slots if a table cannot hold all.
@local samples, counts = request.inputs[1], request.outputs[1]
@local faults, mapper, length = use("device/faults"), use("thread/map", { operands = { samples } }), use("thread/length")
@if mapper.T.fields then refuse("map must give a number, not a struct") end
@local T, tuning = mapper.T.math, tune("histogram", samples.type.size)
@local BLOCK = tuning.block
@local visit = use("block/visit", { mapper = mapper, tuning = tuning })
@local WIDTH, GROUP = visit.WIDTH, math.min(visit.WIDTH, 4)
@local find = finder(T, tuning, GROUP, faults)
@local count_up = use("thread/count_up", { BLOCK = BLOCK })
@local ROOM = target.most_shared_bytes - find.bytes - 64
@if ROOM < 1024 then refuse("tuning: %d cells leave no shared memory for the counts", tuning.cells) end
@local function room(bytes) return math.min(bytes, ROOM) // 8 * 8 end
@-- Bytes are counted by value, in a copy for each bank, and only the 256 values are looked up.
@local by_value = T.size == 1 and 2048 * ACTIVE <= ROOM
@local VALUES, COPIES = by_value and 256 * ACTIVE or 0, 1
@while by_value and 2 * COPIES <= math.min(BLOCK, 32) and 8 * COPIES * VALUES <= math.min(tuning.copies_bytes, ROOM - 4 * VALUES) do
@    COPIES = 2 * COPIES
@end
@-- The slots of a table of 32-bit counters.
@local SLOTS = math.min(ROOM - 4 * VALUES * COPIES, tuning.table_bytes, by_value and 16 * VALUES or ROOM) // 4
@local totals = use("device/totals", { counts = counts, SLOTS = SLOTS, BLOCK = BLOCK, tuning = tuning })
@local list = concat({ visit.arguments, length, find.arguments, faults.bundle }, totals.arguments, { "i64 bins", "i64 slices", "i64 span" })
@
@-- Writes a kernel with these `members` of shared memory.
@local function counting_kernel(name, members, bytes, body)
    typedef struct {
    @if find.bytes > 0 then
            ${find}_shared finder;
    @end
        $members;
    } ${self}_$name;
    @local shared = { type = self.name .. "_" .. name, bytes = (find.bytes + bytes + 7) // 8 * 8 }
    @return kernel(name, BLOCK, list, body, { shared = shared, resident = name == "table" and tuning.resident or 1 })
@end
@-- Opens such a kernel, whose block has a `part` of the slots, or else all.
@local function open(part, loads)
    const u32 slots = (u32)bins * $ACTIVE;
    @if part then
        const i64 slice = slots > $part ? (u32)block_index() / ((slots + ${part - 1}) / $part) : (u32)block_index();
        const u32 base = ((u32)block_index() - (u32)slice * ((slots + ${part - 1}) / $part)) * $part;
        const u32 size = slots - base < $part ? slots - base : $part;
    @else
        const u32 base = 0, size = slots;
        const i64 slice = block_index();
    @end
    @visit.start(loads)
@end
@local function zero(table, size)
    UNROLLED_BY_4 for (u32 k = (u32)thread_index(); k < $size; k += $BLOCK)
        s->$table[k] = 0;
@end
@-- The channel of item i + k.
@local function channel(k)
@    return CHANNELS == 1 and "0" or ("((u32)((u64)i %% %d) + %s) %% %d"):format(CHANNELS, k, CHANNELS)
@end
@-- Visits the samples, and has `add` count each one's `place` in the block's part. It is `size` or more for none.
@local function look_up(add, steps)
    @local function take(bin, k)
        @if CHANNELS > 1 then
            const u32 channel = ${channel(k)};
            const u32 place = $bin < (u32)bins${ACTIVE < CHANNELS and " && channel < " .. ACTIVE or ""} ? channel * (u32)bins + $bin - base : ~0u;
        @else
            const u32 place = $bin - base;
        @end
        @add()
    @end
    @local function pack()
        UNROLLED for (int first = 0; first < $WIDTH; first += $GROUP) {
            $T sample[$GROUP];
            u32 bin[$GROUP];
            UNROLLED for (int k = 0; k < $GROUP; k++)
                sample[k] = ${convert("x[first + k]", mapper.T, T)};
            $find(${find.handle}, $GROUP, sample, bin);
            UNROLLED for (int k = 0; k < $GROUP; k++) {
                @take("bin[k]", "first + k")
            }
        }
    @end
    @local function single()
        const u32 bin = ${find}_one(${find.handle}, ${convert("x", mapper.T, T)});
        @take("bin", "0")
    @end
    @steps.pack, steps.single, steps.packed = pack, single, find.quick
    @visit.finish(steps)
@end
@-- The same, where equal places in a row are dear: each thread counts its run of them, and has `add` take it whole.
@local function look_up_runs(add, steps)
    u32 run_place = ~0u, run = 0;
    @local function extend()
        if (place != run_place || run == 0xffff) {
            if (run_place < size)
                $add;
            run_place = place, run = 0;
        }
        run++;
    @end
    @look_up(extend, steps)
    if (run_place < size)
        $add;
@end
@
@local function count_values()
    @need("fresh_index")
    @open()
    @zero("copies", VALUES * COPIES)
    const int fits = slots <= $SLOTS;
    @zero("table", "(fits ? slots : 0)")
    @find.open("0")
    sync_block();

    // With a stride that the compiler cannot turn into shifts, an address takes one instruction.
    u32 stride = ${4 * COPIES};
    PIN_WORD(stride);
    SHARED char *const own = (SHARED char *)(s->copies + (u32)thread_index() % $COPIES);
    @local function take(x, width, times)
        UNROLLED for (u32 first = 0; first < ${math.min(width, CHANNELS)}; first++) {
            const u32 channel = ${channel("first")};
            if (channel < $ACTIVE) {
                UNROLLED for (u32 k = first; k < $width; k += $CHANNELS)
                    $count_up((SHARED u32 *)(own + channel * ${1024 * COPIES} + (u8)$x * stride), $times);
            }
        }
    @end
    @local function pack()
        @if visit.repeats and 4 % CHANNELS == 0 then
            if (${visit.repeats}) {
                @take("x[k]", 4, 4)
            } else {
                @take("x[k]", WIDTH, 1)
            }
        @else
            @take("x[k]", WIDTH, 1)
        @end
    @end
    @visit.finish({ pack = pack, single = function() take("x", 1, 1) end })
    sync_block();

    ROLLED for (u32 value = (u32)thread_index(); value < $VALUES; value += $BLOCK) {
        u32 count = 0;
        UNROLLED for (u32 k = 0; k < $COPIES; k++)
            count += s->copies[value * $COPIES + (value + k) % $COPIES];
        const u32 bin = ${find}_one(${find.handle}, ($T)value), slot = value / 256 * (u32)bins + bin;
        if (count && bin < (u32)bins) {
            if (fits)
                $count_up(s->table + slot, count);
            else
                ${totals}_add(totals, slot, count);
        }
    }
    sync_block();
    if (fits)
        ${totals}_deliver(output, totals, s->table, base, size, slices);
@end
@local function count_in_table()
    @open(SLOTS)
    @zero("table", "size")
    @find.open("span * " .. WIDTH)
    sync_block();

    @if tuning.merge_runs == 1 then
        @look_up_runs(count_up.name .. "(s->table + run_place, run)", {})
    @else
        @look_up(function()
            $count_up(s->table + (place < size ? place : size), 1);
        @end, {})
    @end
    sync_block();
    ${totals}_deliver(output, totals, s->table, base, size, slices);
@end
@-- A kernel for a piece of `counters` that add to the totals. Those with no limit on their slots are flushed in rounds.
@local function overflowing(name, counters)
    @local function body()
        @-- Beside the cache, registers are scarce.
        @open(counters.SLOTS, not counters.SLOTS and 2 or nil)
        ${counters}_clear(&s->counters, size);
        @find.open("span * " .. WIDTH)
        sync_block();

        @local function pause()
            if (++batches % ${tuning.round} == 0) {
                sync_block();
                ${counters}_flush(&s->counters, totals, base, size);
                sync_block();
            }
        @end
        @-- A search among edges is long code.
        @local steps = { rolled = find.bytes > 0, pause = not counters.SLOTS and pause or nil }
        @if not counters.SLOTS then
            u32 batches = 0;
        @end
        @look_up_runs(counters.name .. "_add(&s->counters, totals, base, size, run_place, run)", steps)
        sync_block();
        ${counters}_flush(&s->counters, totals, base, size);
    @end
    @return counting_kernel(name, counters.name .. "_shared counters", counters.bytes, body)
@end
@if by_value then
@    self.table = counting_kernel("table", ("u32 copies[%d], table[%d]"):format(VALUES * COPIES, SLOTS), 4 * (VALUES * COPIES + SLOTS), count_values)
@else
@    self.table = counting_kernel("table", ("u32 table[%d]"):format(SLOTS + 1), 4 * (SLOTS + 1), count_in_table)
@    local packed = use("block/packed_counts", { totals = totals, BLOCK = BLOCK, BYTES = room(tuning.packed_bytes) })
@    self.PACKED_SLOTS, self.packed = packed.SLOTS, overflowing("packed", packed)
@    self.cached = overflowing("cached", use("block/cached_counts", { totals = totals, BLOCK = BLOCK, BYTES = room(tuning.cache_bytes) }))
@end
@self.arguments = arguments(table.unpack(list, 1, #list - 1)) .. ", " .. visit.span
@self.tuning, self.faults, self.totals = tuning, faults, totals
@self.by_value, self.VALUES, self.SLOTS = by_value, VALUES, SLOTS
