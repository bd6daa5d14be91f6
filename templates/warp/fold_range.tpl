@-- Folds a range of the `inputs`, through a `mapper` and under an `op` that commutes. The whole warp calls it.
@local T, shapes = op.T, use("thread/shape", { types = inputs.types, tuning = { items = 16, vectors = #inputs.stored > 0 and tuning.vectors or 0 } })
@local V, warp_scan = shapes.vector.width, use("warp/scan", { op = op })
@local source = inputs.source(mapper, true)
@self.lead = inputs.lead(shapes.vector)
@local function fetch(shape, raw, test, index)
    @if source(shape).fetches then
        $raw = ${source(shape)}_blank();
        if ($test)
            $raw = ${source(shape)}_fetch(inputs, $index);
    @end
@end
@local function add(shape, raw, index)
    $T x[${shape.width}];
    ${source(shape)}(inputs, ${source(shape).fetches and raw .. ", " or ""}$index, x);
    ${use("thread/accumulate", { op = op, shape = shape })}(&total, x);
@end
@local function declare(shape, raw)
    @if source(shape).fetches then
        ${source(shape)}_raw $raw;
    @end
@end
@-- Takes the items from `begin` to `end`, several loads at a time.
@local function stream(shape, batch, begin, finish)
    @local BATCH, STEP = math.max(1, math.min(batch, 64 // shape.width) // math.max(1, #inputs.stored)), "WARP * " .. shape.width
    ROLLED for (i64 at = $begin + lane * ${shape.width}; at < $finish; at += $BATCH * $STEP) {
        const int left = (int)least($finish - at, $BATCH * $STEP);
        @declare(shape, ("raw[%d]"):format(BATCH))
        UNROLLED for (int j = 0; j < $BATCH; j++) {
            @fetch(shape, "raw[j]", ("j * %s < left"):format(STEP), "at + j * " .. STEP)
        }
        UNROLLED for (int j = 0; j < $BATCH; j++) {
            if (j * $STEP < left) {
                @add(shape, "raw[j]", "at + j * " .. STEP)
            }
        }
    }
@end
// The last lane gets the total. Packs may be aligned at item `lead`.
DEVICE $T $self(${inputs.handle}inputs, i64 begin, i64 end, i64 lead)
{
    const int lane = (u32)thread_index() % WARP;
    $T total = ${op.neutral or op.identity};
@if V > 1 then
        const i64 first = least(end, begin + ((lead - begin) & ${V - 1})), last = end - ((end - first) & ${V - 1});
        if (${source(shapes.vector)}_aligned(inputs, first)) {
            // The items before and after the packs are on their way while those are added.
            const i64 loose = lane < ${V - 1} ? begin + lane : last + lane - ${V - 1};
            const int has_loose = loose < (lane < ${V - 1} ? first : end);
            @declare(shapes.scalar, "early")
            @fetch(shapes.scalar, "early", "has_loose", "loose")
            @stream(shapes.vector, (tuning.vectors + 1) // 2, "first", "last")
            if (has_loose) {
                @add(shapes.scalar, "early", "loose")
            }
            begin = end;
        }
@else
        (void)lead;
@end
    @stream(shapes.scalar, tuning.scalars, "begin", "end")
    return $warp_scan(total, WARP);
}
