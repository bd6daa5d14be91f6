@-- A source for block/copy: the call's `inputs` through their `mapper`. All loads of a batch go out before any is used.
@-- A kernel that loads in a loop asks for `blank`.
@local V, aligned = shape.width, inputs.aligned(shape)
@self.arrays, self.blank = inputs, parameters.blank
@self.T, self.handle, self.fetches, self.aligns = mapper.T, inputs.handle, #inputs.stored > 0, aligned ~= nil
@local function map_item(k)
    @local items = join(inputs.operands, function(one)
    @    return one.stored and ("raw.%s.item[%s]"):format(one.name, k)
    @        or use("thread/operand").made(one, "inputs." .. one.name, "i + " .. k)
    @end)
    x[$k] = $mapper($items${items ~= "" and ", " or ""}i + $k);
@end
@if aligned then
    DEVICE int ${self}_aligned(${inputs.handle}inputs, i64 i)
    {
        return $aligned;
    }
@end
@if self.fetches then

    typedef struct {
    @for _, one in ipairs(inputs.stored) do
            ${inputs.pack(one, shape)} $one;
    @end
    } ${self}_raw;

    DEVICE ${self}_raw ${self}_fetch(${inputs.handle}inputs, i64 i)
    {
        ${self}_raw raw;
    @for _, one in ipairs(inputs.stored) do
            raw.$one = ${inputs.pack(one, shape)}_load(${inputs.address(one, "i")});
    @end
        return raw;
    }
    @if parameters.blank then

        // For a load that is left out. Left undefined, its registers would be kept all round an outer loop.
        DEVICE ${self}_raw ${self}_blank(void)
        {
            const union { u32 word[(sizeof(${self}_raw) + 3) / 4]; ${self}_raw raw; } both = {{0}};
            return both.raw;
        }
    @end
@end

DEVICE void $self(${inputs.handle}inputs, ${self.fetches and self.name .. "_raw raw, " or ""}i64 i, ${mapper.T} *x)
{
@if #inputs.stored == #inputs.operands then
        (void)inputs;
@end
    @each(V, map_item)
}
