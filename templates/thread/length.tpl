@-- The kernel parameter for a `size`, by default n, cut down to its arrays' counts that are on the device.
@local n = request.sizes[parameters.size or "n"]
@self.fields, self.opening = { n }, {}
@for _, operand in ipairs(concat(request.inputs, request.outputs)) do
@    if operand.count and operand.size == n then
@        local clamped = use("thread/clamped", { T = operand.counted })
@        self.fields[#self.fields + 1] = operand.count
@        self.opening[#self.opening + 1] = ("%s = %s(*%s, %s);"):format(n.name, clamped.name, operand.count.name, n.name)
@    end
@end
