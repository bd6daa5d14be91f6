@-- Reads a range of the call's `keys` in runs of RUN ordinals of an `order`. With `by_row`, no range crosses a row's end.
@local K, O = keys.type, order.O
@local shape = use("thread/shape", { types = { K }, tuning = { items = RUN, vectors = vectors } }).vector
@local pack = use("thread/pack", { name = ("%s_x%d"):format(K.name, shape.width), T = K, space = "GLOBAL", shape = shape })
@local plain, W = keys.kind == "array" or keys.kind == "rows" and by_row, shape.width
@self.handle, self.RUN = "const " .. input.name .. " ", RUN
@local access = use("thread/item", { array = keys, bundle = "inputs" })
@local item, address = access.at, access.address
@local function take_pack(k)
    packs[$k] = ${pack}_load(from + $k * $W);
@end
// Runs start `lead` items before the range, where packs are aligned.
typedef struct {
    GLOBAL const $K *items;${plain and "" or " // or none, if they are the call's keys from `first` on"}
@if not plain then
        i64 first;
@end
    int count, lead;
} ${self}_range;

DEVICE ${self}_range ${self}_of_buffer(GLOBAL const $K *items, int count)
{
    const ${self}_range range = {items, ${plain and "" or "0, "}count, (int)((size_t)items % ${pack.align} / ${K.size})};
    return range;
}

DEVICE ${self}_range ${self}_of_keys(${self.handle}inputs, i64 first, int count)
{
@if plain then
        return ${self}_of_buffer(${address("first")}, count);
@else
        const ${self}_range range = {0, first, count, ${keys.stored and ("(int)((size_t)(%s) %% %d / %d)"):format(address("first"), pack.align, K.size) or "0"}};
        (void)inputs;
        return range;
@end
}

DEVICE int ${self}_count(${self}_range range) { return range.count ? (int)((u32)(range.count + range.lead + ${RUN - 1}) / $RUN) : 0; }

DEVICE $K ${self}_key(${self.handle}inputs, ${self}_range range, int position)
{
@if plain then
        (void)inputs;
        return range.items[position];
@else
        if (range.items)
            return range.items[position];
        return ${item("range.first + position")};
@end
}

// Gives the set of the run's places that are in the range. The others repeat one of those.
DEVICE u32 $self(${self.handle}inputs, ${self}_range range, int run, $O *ordinal)
{
    const int start = run * $RUN - range.lead;
    int whole = start >= 0 && start + $RUN <= range.count;
    GLOBAL const $K *from = range.items;
@if plain then
        from += whole ? start : 0;
@else
        if (whole && from)
            from += start;
    @if keys.stored then
            else if (whole && (range.first + start) % inputs.${keys}_length + $RUN <= inputs.${keys}_length)
                from = ${address("range.first + start")};
    @end
        whole = whole && from && (size_t)from % ${pack.align} == 0;
@end
    $pack packs[${RUN // W}];
    u32 set = ${(1 << RUN) - 1}u;
    if (whole) {
        @each(RUN // W, take_pack)
    } else {
        const int last = range.count - 1, beyond = start + $RUN - range.count;
        UNROLLED for (int k = 0; k < $RUN; k++)
            packs[k / $W].item[k % $W] = ${self}_key(inputs, range, start + k < 0 ? 0 : start + k < last ? start + k : last);
        set = set >> (beyond > 0 ? beyond : 0) & ~0u << (start < 0 ? -start : 0);
    }

    // Only after the branches join, or ptxas waits for each load before the next.
    UNROLLED for (int k = 0; k < $RUN; k++)
        ordinal[k] = $order(packs[k / $W].item[k % $W]);
    return set;
}

DEVICE $O ${self}_least(const $O *ordinal)
{
    $O best = ordinal[0];
    UNROLLED for (int k = 1; k < $RUN; k++)
        best = ordinal[k] < best ? ordinal[k] : best;
    return best;
}

// The set of the run's places whose ordinals are at most `bound`.
DEVICE u32 ${self}_up_to(const $O *ordinal, $O bound)
{
    u32 set = 0;
    UNROLLED for (int k = 0; k < $RUN; k++)
        set |= ordinal[k] <= bound ? 1u << k : 0;
    return set;
}
