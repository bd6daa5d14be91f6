@-- The counts on the device of the arrays that have a `size`, if one is given. It is a kernel parameter, perhaps an empty
@-- one, and `arguments` adds it to a launch's.
@local size = request.sizes[parameters.size]
@local operands = map(concat(request.inputs, request.outputs), function(one) return size and one.size == size and one.count and one end)
@local clamps = map(operands, function(one) return use("thread/clamped", { T = one.counted }) end)
@self.any, self.fields = #operands > 0, map(operands, function(one) return one.count end)
@self.arguments = join(self.fields, function(count) return ", " .. count.name end, "")
@-- The expression for a length, cut down to the counts.
@function self.cut(length)
@    for index, count in ipairs(self.fields) do length = ("%s(*%s, %s)"):format(clamps[index].name, count.name, length) end
@    return length
@end
@-- The same for a number of segments, where the counts are those of their offsets.
@function self.cut_segments(segments) return ("most(%s, 1) - 1"):format(self.cut(segments .. " + 1")) end
