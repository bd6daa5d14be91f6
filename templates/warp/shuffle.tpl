@need("shuffle")
@local words = use("thread/words", { T = T })
@local function move(k)
    both.word[$k] = shuffle_word(both.word[$k], lane);
@end
// Gives the x of another lane. The whole warp calls it.
DEVICE $T $self($T x, int lane)
{
    $words both = {{0}};
    both.value = x;
    @each(words.count, move)
    return both.value;
}
