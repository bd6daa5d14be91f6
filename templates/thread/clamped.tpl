// An offset or a count of any value, brought between 0 and n.
DEVICE i64 $self($T offset, i64 n)
{
    return ${T.signed and "least(most(offset, 0), n)" or "offset < (u64)n ? (i64)offset : n"};
}
