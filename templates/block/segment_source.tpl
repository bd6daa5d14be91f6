@-- A source for block/copy: the results of block/segment_runs, as the kernel's shared memory of type S has them.
@local T, ITEMS, pack = op.T, runs.tile.ITEMS, runs.tile.pack(runs.column, shape)
@self.T, self.handle, self.in_tile = T, ("SHARED %s *"):format(S), true
DEVICE void $self(${self.handle}s, int at, int ahead, $T *x)
{
    const int run = (int)((u32)(at + ahead) / $ITEMS), place = at + ahead - run * $ITEMS, open = s->runs.open[run] - place;
    const $pack scanned = ${pack}_load(s->tile.${runs.column} + at + ahead);
    const $T carry = s->runs.carry[run];
    UNROLLED for (int k = 0; k < ${shape.width}; k++) {
        x[k] = scanned.item[k];
        if (k < open)
            x[k] = ${exclusive and "k == 0 && place == 0 ? carry : " or ""}$op(carry, x[k]);
    }
}
