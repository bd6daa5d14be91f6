@-- Folds rows of a few items under an `op` with an identity. Each thread takes whole rows, which meet in the cache.
@local T, BLOCK, ROWS = op.T, tuning.block, tuning.block > 1 and 4 or 1
@local shape = use("thread/shape", { types = {}, tuning = { items = 1, vectors = 0 } }).scalar
@local source, add = inputs.source(mapper)(shape), use("thread/accumulate", { op = op, shape = shape })
@self.LONGEST = math.min(12, tuning.items // 2)
@local list = { inputs, outputs, segments }
@local main = kernel("rows", BLOCK, list, function()
    const int length = (int)${segments.row_length};
    ROLLED for (i64 row = block_index() * ${BLOCK * ROWS} + thread_index(); row < cuts.count; row += block_count() * ${BLOCK * ROWS}) {
        $T total[$ROWS];
        UNROLLED for (int r = 0; r < $ROWS; r++)
            total[r] = ${op.neutral or op.identity};
        ROLLED for (int k = 0; k < length; k++) {
            const i64 first = row * length + k;
            const int left = (int)least(cuts.high - first, ${BLOCK * ROWS} * length);
    @if source.fetches then
                ${source}_raw raw[$ROWS];
                UNROLLED for (int r = 0; r < $ROWS; r++)
                    if (r * $BLOCK * length < left)
                        raw[r] = ${source}_fetch(inputs, first + r * $BLOCK * length);
    @end
            UNROLLED for (int r = 0; r < $ROWS; r++) {
                if (r * $BLOCK * length < left) {
                    $T x;
                    $source(inputs, ${source.fetches and "raw[r], " or ""}first + r * $BLOCK * length, &x);
                    $add(total + r, &x);
                }
            }
        }
        UNROLLED for (int r = 0; r < $ROWS; r++)
            if (row + r * $BLOCK < cuts.count)
                $store(${store.passed}, row + r * $BLOCK, (row + r * $BLOCK) * length, 1, total[r]);
    }
@end)
@function self.host()
    launch($main, least(div_up(${segments.count}, ${BLOCK * ROWS}), ${tuning.max_blocks}), ${arguments(table.unpack(list))});
@end
