@-- A sink for block/copy: a `tile` in shared memory.
@local pack = tile.pack(shape)
@self.handle, self.in_tile = tile.handle, true
@local function put(k)
    packed.item[$k] = x[$k];
@end
DEVICE void $self(${tile.handle}s, int at, int ahead, const ${tile.T} *x)
{
    $pack packed;
    @each(shape.width, put)
    ${pack}_store(${tile}_item(s, at, ahead), packed);
}
