@-- One of two values of T. Between structs, `?:` picks an address, which makes Clang keep both in AMD's scratch memory.
DEVICE $T $self(bool first, $T a, $T b)
{
    if (first)
        b = a;
    return b;
}
