@-- A source for block/copy: each of the `values` for the length of its run. `finder` is a thread/run_finder.
@local T = values.operands[1].type
@self.T, self.handle = T, ("const %s_t "):format(finder.name)
DEVICE void $self(${self.handle}runs, i64 i, $T *x)
{
    int run = $finder(runs, i);
    UNROLLED for (int k = 0; k < ${shape.width}; k++) {
        if (k > 0 && runs.end[run] <= i + k)
            run = runs.end[run + 1] > i + k ? run + 1 : $finder(runs, i + k);
        x[k] = ${use("thread/item", { array = values.operands[1], bundle = "runs.repeated" }).at("runs.first + run")};
    }
}
