@-- Sorts ITEMS words in shared memory through registers, by Batcher's odd-even merges. With `SPLIT`, the first so many
@-- words are in order already, and so are the rest.
@local exchanges = {}
@local function pick(list, first, last, step)
@    local picked = {}
@    for index = first, last, step do picked[#picked + 1] = list[index] end
@    return picked
@end
@-- Each takes lists of registers, and gives the registers in the order of their words.
@local function merge(a, b)
@    local merged = concat(a, b)
@    if #a * #b > 1 then
@        local odd, even = merge(pick(a, 1, #a, 2), pick(b, 1, #b, 2)), merge(pick(a, 2, #a, 2), pick(b, 2, #b, 2))
@        merged = {}
@        for index, register in ipairs(odd) do
@            merged[#merged + 1] = register
@            merged[#merged + 1] = even[index]
@            exchanges[#exchanges + 1] = even[index] and odd[index + 1] and { even[index], odd[index + 1] }
@        end
@    elseif #a * #b == 1 then
@        exchanges[#exchanges + 1] = merged
@    end
@    return merged
@end
@local function sort(list)
@    return #list < 2 and list or merge(sort(pick(list, 1, #list // 2, 1)), sort(pick(list, #list // 2 + 1, #list, 1)))
@end
@local registers, SPLIT = {}, parameters.SPLIT
@for k = 1, ITEMS do registers[k] = k - 1 end
@local sorted = SPLIT and merge(pick(registers, 1, SPLIT, 1), pick(registers, SPLIT + 1, ITEMS, 1)) or sort(registers)
@local exchange = use("thread/exchange", { word = word })
DEVICE void $self(SHARED $word *words)
{
    $word x[$ITEMS];
    UNROLLED for (int k = 0; k < $ITEMS; k++)
        x[k] = words[k];
@for first = 1, #exchanges, 4 do
        ${join(pick(exchanges, first, first + 3, 1), function(pair) return ("%s(x, %d, %d)"):format(exchange.name, pair[1], pair[2]) end)};
@end
@for first = 1, ITEMS, 6 do
        ${join(pick(registers, first, first + 5, 1), function(k) return ("words[%d] = x[%d]"):format(k, sorted[k + 1]) end)};
@end
}
