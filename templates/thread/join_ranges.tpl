@-- The operator that joins two ranges of ordinals.
@self.T = types.struct("ordinal_range", { { name = "low", type = O }, { name = "high", type = O } })
@use("thread/type", { T = self.T })
DEVICE ${self.T} $self(${self.T} a, ${self.T} b)
{
    const ${self.T} both = {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
    return both;
}
