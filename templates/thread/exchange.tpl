// Puts two of a thread's words in order.
DEVICE void $self($word *x, int first, int second)
{
    const $word a = x[first], b = x[second];
    const int swap = ${word}_before(b, a);
    x[first] = swap ? b : a;
    x[second] = swap ? a : b;
}
