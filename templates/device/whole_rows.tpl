@-- Scans rows that fit a tile of device/head_scan. A block takes whole ones, so it needs nothing from any other.
@local tile, tuning = columns.tile, columns.tuning
@local TILE, V, row_length = tile.BLOCK * tile.ITEMS, columns.shapes.vector.width, request.inputs[1].row_length
@local list = { columns.inputs, outputs, segments, "i64 span" }
@local main = kernel("rows", tile.BLOCK, list, function()
    ROLLED for (i64 begin = block_index() * span; begin < n; begin += block_count() * span) {
        const int held = (int)least(span, n - begin), runs = ${tile}_runs(held);
        @pass.scan_tile(steps)
        (void)total;
        s->runs.carry[thread_index()] = before.value;
        sync_block();
        $store(s, outputs, begin, held);
        sync_block();
    }
@end, pass.wishes)
@function self.host()
    if ($row_length > 0 && $row_length <= $TILE) {
        // Few rows are spread over the multiprocessors. A multiple of $V keeps any rows aligned.
        i64 rows = least($TILE / $row_length, most(div_up(n / $row_length, 2 * processors()), div_up(${(TILE + 3) // 4}, $row_length)));
        i64 span = (rows < $V || $row_length % $V == 0 ? rows : rows - rows % $V) * $row_length;
        launch($main, least(div_up(n, span), ${tuning.max_blocks}), ${arguments(table.unpack(list))});
        return;
    }
@end
