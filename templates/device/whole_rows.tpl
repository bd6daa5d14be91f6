@-- Scans rows that fit a tile of device/head_scan. A block takes whole ones, so it needs nothing from any other.
@local tile, tuning = columns.tile, columns.tuning
@local TILE, V, row_length = tile.BLOCK * tile.ITEMS, columns.shapes.vector.width, request.inputs[1].row_length
@local list = { columns.inputs, outputs, segments, "i64 span", "i64 done" }
@local main = kernel("rows", tile.BLOCK, list, function()
    const i64 begin = done + block_index() * span;
    if (begin >= n)
        return;
    const int held = (int)least(span, n - begin), runs = ${tile}_runs(held);
    @pass.scan_tile(steps)
    (void)total;
    s->runs.carry[thread_index()] = before.value;
    sync_block();
    $store(s, outputs, begin, held);
@end, pass.wishes)
@function self.host()
    if ($row_length > 0 && $row_length <= $TILE) {
        // Few rows are spread over the multiprocessors. A multiple of $V keeps any rows aligned.
        i64 rows = least($TILE / $row_length, most(div_up(n / $row_length, 2 * processors()), div_up(${(TILE + 3) // 4}, $row_length)));
        i64 span = (rows < $V || $row_length % $V == 0 ? rows : rows - rows % $V) * $row_length;
        for (i64 done = 0; done < n; done += span * ${tuning.max_blocks})
            launch($main, least(div_up(n - done, span), ${tuning.max_blocks}), ${arguments(table.unpack(list))});
        return;
    }
@end
