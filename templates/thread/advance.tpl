@-- A sink for block/copy in a block of one thread: adds items to a `running` total. With an `output`, it writes each
@-- total there, from before the item if `exclusive`.
@local T, output = op.T, parameters.output
@self.handle, self.placeless, self.aligns = running.handle, not output, output and output.aligns
@if self.aligns then
    DEVICE int ${self}_aligned(${self.handle}run, i64 i) { return ${output}_aligned(run->outputs, i); }
@end

DEVICE void $self(${self.handle}run, ${output and "i64 i, " or ""}$T *x)
{
    UNROLLED for (int k = 0; k < ${shape.width}; k++) {
        const $T total = run->started ? $op(run->total, x[k]) : x[k];
        x[k] = ${exclusive and "run->total" or "total"};
        run->total = total;
        run->started = 1;
    }
@if output then
        $output(run->outputs, i, x);
@end
}
