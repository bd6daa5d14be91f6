@-- Folds the call's inputs, through a `mapper`, into one value. `finish` writes the code that stores it; it sees
@-- `total` and `n`. Each block folds its share, and one block folds the shares in a fixed order.
@local T = op.T
@local inputs, length = use("thread/arrays", { role = "inputs" }), use("thread/length")
@local outputs = map(request.outputs, function(output) return output.fields[1] end)
@local share = op.identity and use("block/sweep", {
@    table_name = "reduce", inputs = inputs, mapper = mapper, arrays = { inputs },
@    sink = function(shape) return use("thread/accumulate", { op = op, shape = shape }) end,
@}) or use("block/staging", { table_name = "ordered_reduce", inputs = inputs, mapper = mapper, op = op })
@local tuning = share.tuning
@local BLOCK, ITEMS, TILE = tuning.block, tuning.items, tuning.block * tuning.items
@local reduce = use("block/reduce", { op = op, BLOCK = BLOCK })
@local words = use("thread/words", { T = T })
@local MOST = math.min(tuning.max_blocks, 1024, 32768 // words.count)
@local board = target.progress and use("device/board", { T = T, tuning = tuning, PLACES = MOST })
typedef struct {
@if not op.identity then
        ${share.tile}_shared tile;
@end
    ${reduce}_shared reduce;
    u64 ticket;
} ${self}_shared;

@local spans = not (op.identity and tuning.interleave == 1)
@if spans then
    // The items in one block's span.
    DEVICE i64 ${self}_span(i64 n, i64 blocks) { return most(1, div_up(div_up(n, $TILE), blocks)) * $TILE; }
@end

@if op.identity then
    // Folds this thread's part of the block's share.
    DEVICE $T ${self}_share(${inputs.handle}inputs, i64 n, i64 lead)
    {
        $T total = ${op.identity};
    @if spans then
            const i64 span = ${self}_span(n, block_count()), begin = block_index() * span;
            $share(inputs, &total, lead, begin, least(begin + span, n - lead), $TILE);
    @else
            $share(inputs, &total, lead, block_index() * $TILE, n - lead, block_count() * $TILE);
    @end
        return total;
    }
@else
    // Folds this block's span, in order, for thread 0. An empty one gives a stand-in.
    DEVICE $T ${self}_share(SHARED ${self}_shared *s, ${inputs.handle}inputs, i64 n)
    {
        const i64 span = ${self}_span(n, block_count()), begin = block_index() * span;
        $words total = {{0}};
        ROLLED for (i64 first = begin; first < least(begin + span, n); first += $TILE) {
            const int count = (int)least($TILE, n - first);
            ${share.load}(inputs, &s->tile, first, count);
            sync_block();
            const $T part = $reduce(&s->reduce, ${share.runs(false)}(&s->tile, count), (int)div_up(count, $ITEMS));
            if (thread_index() == 0)
                total.value = first == begin ? part : $op(total.value, part);
        }
        sync_block();
        return total.value;
    }
@end

@local share_k = board and board.name .. "_await(shares, k, ticket)" or "shares[k]"
// Folds this thread's part of the shares of `count` blocks, and tells how many threads have a part.
DEVICE $T ${self}_gather(GLOBAL ${board and "u64" or T} *shares, int count, ${board and "u64 ticket, " or ""}int *runs)
{
@if op.identity then
        $T total = ${op.identity};
        ROLLED for (int k = thread_index(); k < count; k += $BLOCK)
            total = $op(total, $share_k);
        *runs = $BLOCK;
        return total;
@else
        const int each = (count + ${BLOCK - 1}) / $BLOCK, begin = thread_index() * each;
        $words total = {{0}};
        ROLLED for (int k = begin; k < begin + each && k < count; k++) {
            const $T part = $share_k;
            total.value = k == begin ? part : $op(total.value, part);
        }
        *runs = (count + each - 1) / each;
        return total.value;
@end
}
@local function count_shares(blocks)
    @if op.identity then
        const int count = (int)$blocks;
    @else
        const int count = (int)most(1, div_up(n, ${self}_span(n, $blocks)));
    @end
@end
@local function take_share()
    @if op.identity then
        $T total = ${self}_share(inputs, n, ${share.lead});
    @else
        $T total = ${self}_share(&s, inputs, n);
    @end
    int runs = ${op.identity and BLOCK or 1};
@end
@local function in_one_launch()
    BLOCK_SHARED ${self}_shared s;
    u64 ticket = block_count() > 1 && thread_index() == 0 ? ${board}_draw(state, 1) : 0;
    @take_share()
    @count_shares("block_count()")

    // The block that started last waits for the others, and goes round again with their shares.
    ROLLED for (int whole = block_count() == 1;; whole = 1) {
        total = $reduce(&s.reduce, total, runs);
        if (whole)
            break;
        if (thread_index() == 0) {
            if (block_index() < count)
                ${board}_post(state + ${board.FIRST}, block_index(), ticket, total);
            if ((u32)ticket == block_count() - 1)
                ${board}_close(state, ticket, count);
            s.ticket = ticket;
        }
        sync_block();
        if ((u32)s.ticket != block_count() - 1)
            return;
        total = ${self}_gather(state + ${board.FIRST}, count, s.ticket, &runs);
    }
    if (thread_index() == 0) {
        @finish()
    }
@end
@local function first_of_two()
    BLOCK_SHARED ${self}_shared s;
    @take_share()
    total = $reduce(&s.reduce, total, runs);
    if (thread_index() == 0 && block_count() > 1) {
        shares[block_index()] = total;
    } else if (thread_index() == 0) {
        @finish()
    }
@end
@local function second_of_two()
    BLOCK_SHARED ${self}_shared s;
    @count_shares("blocks")
    int runs;
    $T total = ${self}_gather(shares, count, &runs);
    total = $reduce(&s.reduce, total, runs);
    (void)n;
    if (thread_index() == 0) {
        @finish()
    }
@end
@local main = kernel("shares", BLOCK, concat({ inputs, length }, outputs, { board and "u64 *state" or T.name .. " *shares" }),
@    board and in_one_launch or first_of_two)
@local last = not board
@    and kernel("total", BLOCK, concat({ length }, outputs, { T.name .. " *shares", "i64 blocks" }), second_of_two)
@function self.host()
    i64 blocks = most(1, least(div_up(n, $TILE), least(processors() * ${tuning.blocks_per_processor}, $MOST)));
    @if board then
        launch($main, blocks, ${arguments(inputs, length, table.unpack(outputs))}, ${board.state});
    @else
        buffer shares = scratch(blocks * ${T.size});
        launch($main, blocks, ${arguments(inputs, length, table.unpack(outputs))}, shares);
        if (blocks > 1)
            launch($last, 1, ${arguments(length, table.unpack(outputs))}, shares, blocks);
    @end
@end
