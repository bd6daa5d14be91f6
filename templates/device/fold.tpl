@-- Folds the call's inputs, through a `mapper`, into one value. `finish` writes the code that stores it; it sees
@-- `total` and `n`. Each block folds its share, and one block folds the shares in a fixed order.
@local T = op.T
@local inputs, length = use("thread/arrays", { role = "inputs" }), use("thread/length")
@local outputs = map(request.outputs, function(output) return output.fields[1] end)
@local share = op.identity and use("block/sweep", {
@    table_name = "reduce", inputs = inputs, mapper = mapper, arrays = { inputs },
@    sink = function(shape) return use("thread/accumulate", { name = "accumulate_" .. shape.label, op = op, shape = shape }) end,
@}) or use("block/staging", { table_name = "ordered_reduce", inputs = inputs, mapper = mapper, op = op })
@local tuning = share.tuning
@local BLOCK, ITEMS, TILE = tuning.block, tuning.items, tuning.block * tuning.items
@local reduce = use("block/reduce", { op = op, BLOCK = BLOCK })
@local words = use("thread/words", { name = T.name .. "_words", T = T })
@local MOST = math.min(tuning.max_blocks, 1024, 32768 // words.count)
@local board = target.progress and use("device/board", { T = T, tuning = tuning, CAPACITY = MOST * words.count })
typedef struct {
@if not op.identity then
        ${share.tile}_shared tile;
@end
    ${reduce}_shared reduce;
    u64 ticket;
} ${self}_shared;

// The items in one block's span.
DEVICE i64 ${self}_span(i64 n, i64 blocks) { return most(1, div_up(div_up(n, $TILE), blocks)) * $TILE; }

// Folds this block's share. ${op.identity and "It" or "An empty one"} ${op.identity and "starts from the identity" or "gives a stand-in"}.
DEVICE $T ${self}_share(SHARED ${self}_shared *s, ${inputs.handle}inputs, i64 n${op.identity and ", i64 lead" or ""})
{
@if op.identity and tuning.interleave == 1 then
        $T total = ${op.identity};
        $share(inputs, &total, lead, block_index() * $TILE, n - lead, block_count() * $TILE);
        return $reduce(&s->reduce, total, $BLOCK);
@elseif op.identity then
        const i64 span = ${self}_span(n, block_count()), begin = block_index() * span;
        $T total = ${op.identity};
        $share(inputs, &total, lead, begin, least(begin + span, n - lead), $TILE);
        return $reduce(&s->reduce, total, $BLOCK);
@else
        const i64 span = ${self}_span(n, block_count()), begin = block_index() * span;
        $words total = {{0}};
        for (i64 first = begin; first < least(begin + span, n); first += $TILE) {
            const int count = (int)least($TILE, n - first);
            ${share.load}(inputs, &s->tile, first, count);
            sync_block();
            const $T part = $reduce(&s->reduce, ${share.runs(false)}(&s->tile, count), (int)div_up(count, $ITEMS));
            total.value = first == begin ? part : $op(total.value, part);
        }
        return total.value;
@end
}

@local function fetch(place)
@    return board and ("%s_await(shares, %s, ticket)"):format(board.name, place) or ("shares[%s]"):format(place)
@end
// Folds the shares of `count` blocks, at least one.
DEVICE $T ${self}_gather(SHARED ${self}_shared *s, GLOBAL ${board and "u64" or T} *shares, int count${board and ", u64 ticket" or ""})
{
    const int each = (count + ${BLOCK - 1}) / $BLOCK, begin = thread_index() * each;
    $words total = {{0}};
    ROLLED for (int k = begin; k < least(begin + each, count); k++) {
        const $T part = ${fetch("k")};
        total.value = k == begin ? part : $op(total.value, part);
    }
    return $reduce(&s->reduce, total.value, (count + each - 1) / each);
}
@local function count_shares(blocks)
    @if op.identity then
        const int count = (int)$blocks;
    @else
        const int count = (int)most(1, div_up(n, ${self}_span(n, $blocks)));
    @end
@end
@local main = kernel("shares", BLOCK, concat({ inputs, length }, outputs, { board and "u64 *state" or T.name .. " *shares" }), function()
    BLOCK_SHARED ${self}_shared s;
    @if board then
        u64 ticket = block_count() > 1 && thread_index() == 0 ? ${board}_draw(state) : 0;
    @end
    $T total = ${self}_share(&s, inputs, n${op.identity and ", " .. share.lead or ""});
    if (block_count() > 1) {
    @if board then
            @count_shares("block_count()")
            if (thread_index() == 0) {
                if (block_index() < count)
                    ${board}_post(state + ${board.FIRST}, block_index(), ticket, total);
                s.ticket = ticket;
            }
            sync_block();

            // The block that started last waits for the others.
            ticket = s.ticket;
            if ((u32)ticket != block_count() - 1)
                return;
            if (thread_index() == 0)
                ${board}_close(state, ticket, count * ${board.words});
            total = ${self}_gather(&s, state + ${board.FIRST}, count, ticket);
    @else
            if (thread_index() == 0)
                shares[block_index()] = total;
            return;
    @end
    }
    if (thread_index() == 0) {
        @finish()
    }
@end)
@local last = not board and kernel("total", BLOCK, concat({ length }, outputs, { T.name .. " *shares", "i64 blocks" }), function()
    BLOCK_SHARED ${self}_shared s;
    @count_shares("blocks")
    $T total = ${self}_gather(&s, shares, count);
    (void)n;
    if (thread_index() == 0) {
        @finish()
    }
@end)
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
