@-- Adds lengths as an operator for block/scan. Sums stop at CAP, so that they cannot wrap.
@self.T, self.CAP = types.i64, 1 << 61
DEVICE i64 $self(i64 a, i64 b) { return least(a + b, ${self.CAP}); }

// A length of any value, as one that can be added.
DEVICE i64 ${self}_term(i64 length) { return most(0, least(length, ${self.CAP})); }
