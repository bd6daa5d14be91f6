@-- Addition as an operator for block/scan.
@self.T = T
DEVICE $T $self($T a, $T b) { return a + b; }
