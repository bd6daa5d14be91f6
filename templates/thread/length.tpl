@-- The kernel parameter n, cut down to the counts that are on the device.
@self.fields, self.opening = { request.sizes.n }, {}
@for _, operand in ipairs(concat(request.inputs, request.outputs)) do
@    local form = operand.count and (operand.counted.signed and "n = least(n, most(0, *%s));" or "n = *%s < (u64)n ? (i64)*%s : n;")
@    self.fields[#self.fields + 1] = operand.count
@    self.opening[#self.opening + 1] = form and form:format(operand.count.name, operand.count.name)
@end
