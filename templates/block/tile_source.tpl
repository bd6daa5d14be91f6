@-- A source for block/copy: a `tile` whose runs were scanned, with each run's carry put in front.
@local T, pack = tile.T, tile.pack(shape)
@self.T, self.handle, self.in_tile = T, tile.handle, true
DEVICE void $self(${tile.handle}s, int at, int ahead, $T *x)
{
    const $pack scanned = ${pack}_load(${tile}_item(s, at, ahead));
    const $T carry = s->carry[${tile}_run(at, ahead)];
    UNROLLED for (int k = 0; k < ${shape.width}; k++)
@if exclusive then
            x[k] = k == 0 && (u32)(at + ahead % ${tile.ITEMS}) % ${tile.ITEMS} == 0 ? carry : $op(carry, scanned.item[k]);
@else
            x[k] = ahead < ${tile.ITEMS} && at + ahead < s->bare ? scanned.item[k] : $op(carry, scanned.item[k]);
@end
}
