@-- Adds to a table of u32 how often each value occurs among fewer than 2^32 items of U, which is u8 or u16.
@-- A block counts a slice of the input in a table of its own. Where shared memory is too small for all the counters,
@-- neighbouring blocks read the same slice, mostly from the cache, and each takes a part of the values.
@-- Narrower counters would need fewer parts, but only a plain increment is as fast for equal items as for distinct ones.
@-- If the input is `counted`, as by thread/counted, the items are a portion of it, after so many `earlier` ones.
@need("counters")
@local counted = parameters.counted or use("thread/counted")
@local BINS, WIDTH, BATCH = 1 << 8 * U.size, 16 // U.size, 2 * U.size
@local THREADS = tuning.block > 1 and target.shuffles and math.min(4 * tuning.block, 1024) or tuning.block
@local ROOM = math.min(tuning.table_bytes, target.most_shared_bytes)
@-- A block of one thread needs no atomics, and has a cache that holds the whole table.
@local in_scratch, PART = THREADS == 1 and BINS > 256, BINS
@while not in_scratch and 4 * PART > ROOM do PART = PART // 2 end
@-- Given room, other parts' values go to a spare counter for each lane, which is cheaper than a branch.
@local SPARE = PART < BINS and 4 * (PART + 32) <= ROOM and 32 or 0
@local PARTS, space = BINS // PART, in_scratch and "GLOBAL" or "SHARED"
@local pack = use("thread/pack", { name = "tally_pack", T = types.u32, space = "GLOBAL", shape = { width = 4, align = 16 } })
@if not in_scratch then
    typedef struct {
        u32 table[${PART + SPARE}];
    } ${self}_shared;
@end

// Counts a value, which is below $PART if it belongs to the block's part.
DEVICE void $self($space u32 *table, u32 value)
{
@if SPARE > 0 then
        const u32 spare = $PART + (u32)thread_index() % $SPARE;
        add_shared(table + (value < spare ? value : spare), 1);
@elseif PARTS > 1 then
        if (value < $PART)
            add_shared(table + value, 1);
@else
        ${THREADS == 1 and "table[value]++" or "add_shared(table + value, 1)"};
@end
}
@local BY = math.min(8, (PART + THREADS - 1) // THREADS)
@local list = { ("const %s *items"):format(U.name), "i64 n", "i64 span", "u32 *counts", in_scratch and "u32 *tables" or nil }
@list = concat(list, counted.any and { counted, "i64 earlier" } or {})
@local main = kernel("tally", THREADS, list, function()
    $space u32 *const table = ${in_scratch and "tables + block_index() * " .. BINS or "s->table"};
    const u32 slice = (u32)block_index() / $PARTS, base = (u32)block_index() % $PARTS * $PART;
    for (int row = 0; row < $PART; row += $THREADS)
        ${PART % THREADS > 0 and ("if (row + thread_index() < %d) "):format(PART) or ""}table[row + thread_index()] = 0;
    sync_block();

    @if counted.any then
        n = most(${counted.cut("earlier + n")} - earlier, 0), span = div_up(n, block_count() / $PARTS * ${8 * WIDTH}) * 8;
    @end
    // A slice is `span` aligned packs. The first slice has the items before and after all the packs too.
    const i64 head = least(n, (0 - (size_t)items) % 16 / ${U.size}), packs = (n - head) / $WIDTH;
    const u32 flip = base * 0x10001u;
    const int end = (int)least(packs, (slice + 1) * span);
    ROLLED for (int at = (int)(slice * span) + thread_index(); at < end; at += ${BATCH * THREADS}) {
        $pack loaded[$BATCH];
        UNROLLED for (int j = 0; j < $BATCH; j++)
            if (j == 0 || at + j * $THREADS < end)
                loaded[j] = ${pack}_load((GLOBAL const u32 *)(items + head) + (i64)at * 4 + j * ${4 * THREADS});
        UNROLLED for (int j = 0; j < $BATCH; j++) {
            if (j == 0 || at + j * $THREADS < end) {
                UNROLLED for (int k = 0; k < $WIDTH; k++)
                    $self(table, (loaded[j].item[k / ${WIDTH // 4}] ^ flip) >> k % ${WIDTH // 4} * ${8 * U.size} & ${BINS - 1});
            }
        }
    }
    ROLLED for (int k = thread_index(); slice == 0 && k < n - packs * $WIDTH; k += $THREADS)
        $self(table, items[k < head ? k : k + packs * $WIDTH] ^ base);
    sync_block();

    ROLLED for (int first = thread_index(); first < $PART; first += ${BY * THREADS}) {
        u32 count[$BY];
        UNROLLED for (int j = 0; j < $BY; j++)
            count[j] = ${PART % (BY * THREADS) > 0 and ("first + j * %d >= %d ? 0 : "):format(THREADS, PART) or ""}table[first + j * $THREADS];
        UNROLLED for (int j = 0; j < $BY; j++)
            if (count[j])
                add_global(counts + base + first + j * $THREADS, count[j]);
    }
@end, { shared = not in_scratch and { type = self.name .. "_shared", bytes = 4 * (PART + SPARE) } or nil })
@-- Host logic: `reserve` once for the most items, then `host` for each call.
@function self.reserve(n)
    @local resident = math.min(tuning.blocks_per_processor, math.max(1, target.most_shared_bytes // (4 * PART)))
    i64 slices = least(div_up($n, ${THREADS == 1 and 2 * math.max(BINS, 4096) or THREADS * WIDTH}), most(1, processors() * ${in_scratch and 1 or resident} / $PARTS));
    @if in_scratch then
        buffer tables = scratch(slices * ${4 * BINS});
    @end
@end
@function self.host(items, n, counts, earlier)
    launch($main, slices * $PARTS, $items, $n, div_up($n, slices * ${8 * WIDTH}) * 8, $counts${in_scratch and ", tables" or ""}${counted.any and counted.arguments .. ", " .. earlier or ""});
@end
