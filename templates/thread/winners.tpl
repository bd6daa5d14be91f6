@-- Writes a key of an `order` and its index to the arrays `top` and `indices`, either of which may be absent.
@local K, wanted = order.T, map({ top, indices }, function(one) return one.type and one end)
@local group = bundle(variable, wanted)
@self.variable, self.handle, self.fields, self.opening = variable, "const " .. group.name .. " ", group.fields, group.opening
@local function item(array) return use("thread/item", { array = array, bundle = variable }).at("place") end
DEVICE void $self(${self.handle}$variable, i64 place, $K key, i64 index)
{
    ${top.type and item(top) .. " = key" or "(void)key"};
    ${indices.type and ("%s = (%s)index"):format(item(indices), indices.type.name) or "(void)index"};
}

// The key of an unfilled place, which no key comes after.
DEVICE $K ${self}_filler(void)
{
@if order.descending or K.class == "integer" then
        return ${order}_key(~(${order.O})0 >> ${order.O.size * 8 - order.bits});
@else
        const union { u${K.size * 8} bits; $K key; } nan = {(u${K.size * 8})(~(u64)0 >> ${65 - K.size * 8})};
        return nan.key;
@end
}
