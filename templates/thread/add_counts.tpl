@-- Adds so many COUNTS of type C, as an operator for block/scan.
@local fields = {}
@for k = 1, COUNTS do fields[k] = { name = "part" .. k - 1, type = C } end
@self.T, self.counts = types.struct("counts_t", fields), true
@use("thread/type", { T = self.T })
DEVICE ${self.T} $self(${self.T} a, ${self.T} b)
{
@for _, field in ipairs(fields) do
        b.$field += a.$field;
@end
    return b;
}
