@-- The kernel parameter for a `size`, by default n, cut down to its arrays' counts that are on the device.
@local n = request.sizes[parameters.size or "n"]
@self.fields, self.opening = { n }, {}
@for _, operand in ipairs(concat(request.inputs, request.outputs)) do
@    if operand.count and operand.size == n then
@        local form = operand.counted.signed and "{n} = least({n}, most(0, *{c}));" or "{n} = *{c} < (u64){n} ? (i64)*{c} : {n};"
@        self.fields[#self.fields + 1] = operand.count
@        self.opening[#self.opening + 1] = form:gsub("{(.)}", { n = n.name, c = operand.count.name })
@    end
@end
