@-- The outputs of a call whose lengths depend on the data, and the optional operand `count` that tells those.
@local faults = use("device/faults")
@local all = use("thread/arrays", { role = "outputs" })
@local sizes = map(request.sizes, function(size) return size.name:find("room$") and not size.known and size end)
@self.list = concat({ all, faults.bundle }, map(sizes, function(size) return use("thread/length", { size = size.name }) end))
@self.faults = faults
@-- The type to count in: narrow if the outputs of `indices` are.
@self.C = types.u64
@for _, one in ipairs(indices) do
@    self.C = one.type and one.type.size == 4 and types.u32 or self.C
@end
@function self.store(one, i, code, T)
    *(${all.address(one, "(" .. i .. ")")}) = ${convert(code, T, one.type)};
@end
@-- Tells that these `outputs`, which share a size, have `total` items, at this `place` of the count.
@function self.tell(outputs, total, place)
    @local one = map(outputs, function(output) return output.type and output end)[1]
    @if count.type then
        @self.store(count, place or 0, total, types.i64)
    @end
    @if one then
        if ($total > ${one.size}) {
            @faults.report(("the output '%s' is too short for all results"):format(one.name))
        }
    @end
@end
@function self.host()
    @for _, one in ipairs(indices) do
        @if one.type and one.type.size == 4 then
            require(n <= ${(1 << (one.type.signed and 31 or 32)) - 1}, "the input is too long for a 32-bit '$one'; use a 64-bit one");
        @end
    @end
    @faults.host()
@end
