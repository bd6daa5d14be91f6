@-- Copies a struct word by word. Clang keeps one that is only ever copied whole in AMD's scratch memory.
@local words = use("thread/words", { T = T })
DEVICE $T $self($T x)
{
    $words from = {{0}}, to;
    from.value = x;
    UNROLLED for (int k = 0; k < ${words.count}; k++)
        to.word[k] = from.word[k];
    return to.value;
}
