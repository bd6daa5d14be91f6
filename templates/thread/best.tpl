@-- The operator of argmin (`wanted` is "min") or argmax, on T, which pairs a value of type `of` with its index.
@local V = T.fields[1].type
@if V.class == "struct" then unsuited("%s compares numbers; give a map that takes one from the struct", request.primitive) end
@local worst = use("thread/operator", { T = of, source = wanted, identity_only = true }).identity
@local keeps = use("thread/keeps", { T = V, wanted = wanted }).test
@self.T, self.identity, self.follows = T, self.name .. "_of_none()", true
DEVICE int ${self}_keeps($V a, $V b) { return $keeps; }

// Any item beats this one: -1 is the last of indices, as they are compared without a sign.
DEVICE $T ${self}_of_none(void)
{
    const $T none = {$worst, -1};
    return none;
}

// For a b that is known to come after a.
DEVICE $T ${self}_following($T a, $T b)
{
    const int keep = ${self}_keeps(a.value, b.value);
    const $T best = {keep ? a.value : b.value, keep ? a.index : b.index};
    return best;
}

DEVICE $T $self($T a, $T b)
{
    const int keep = (u64)a.index < (u64)b.index ? ${self}_keeps(a.value, b.value) : !${self}_keeps(b.value, a.value);
    const $T best = {keep ? a.value : b.value, keep ? a.index : b.index};
    return best;
}
