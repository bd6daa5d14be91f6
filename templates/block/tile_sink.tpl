@-- A sink for block/copy: a `tile` in shared memory.
@local pack = tile.pack(shape)
@self.handle, self.in_tile = tile.handle, true
DEVICE void $self(${tile.handle}s, int at, int ahead, const ${tile.T} *x)
{
    $pack packed;
    UNROLLED for (int k = 0; k < ${shape.width}; k++)
        packed.item[k] = x[k];
    ${pack}_store(${tile}_item(s, at, ahead), packed);
}
