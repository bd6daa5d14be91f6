// The sum of a counter's copies, which are $PITCH apart.
DEVICE u64 $self(GLOBAL const u32 *counter, int copies)
{
    u64 sum = counter[0];
    ROLLED for (int copy = 1; copy < copies; copy++)
        sum += counter[(i64)copy * $PITCH];
    return sum;
}
