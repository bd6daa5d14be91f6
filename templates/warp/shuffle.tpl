@need("shuffle")
@local words = use("thread/words", { T = T })
// Gives the x of another lane. The whole warp calls it.
DEVICE $T $self($T x, int lane)
{
    $words both = {{0}};
    both.value = x;
    UNROLLED for (int k = 0; k < ${words.count}; k++)
        both.word[k] = shuffle_word(both.word[k], lane);
    return both.value;
}
