@local T, scan = op.T, use("block/scan", { op = op, BLOCK = BLOCK })
typedef ${scan}_shared ${self}_shared;

// Gives all threads the x of the first `count`, at least one, combined in order. Put a barrier before the next use of s.
DEVICE $T $self(SHARED ${self}_shared *s, $T x, int count)
{
    $T unused;
    return $scan(s, x, count, &unused);
}
