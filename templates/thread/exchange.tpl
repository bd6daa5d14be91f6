@local pick = use("thread/pick", { T = word.W })
// Puts two of a thread's words in order.
DEVICE void $self($word *x, int first, int second)
{
    const $word a = x[first], b = x[second];
    const int swap = ${word}_before(b, a);
    x[first] = $pick(swap, b, a);
@if word.W.size == 8 and not word.W.fields then
        // Compilers would compare again for the greater.
        x[second] = a ^ b ^ x[first];
@else
        x[second] = $pick(swap, a, b);
@end
}
