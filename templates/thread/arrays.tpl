@-- The call's inputs or outputs (`role`), or these `operands` of them, as one kernel parameter, and where their items are.
@local operands = parameters.operands or request[role]
@self.operands = operands
@local group = bundle(role, operands)
@self.handle, self.fields, self.opening = "const " .. group.name .. " ", group.fields, group.opening
@self.stored = map(operands, function(one) return one.stored and one end)
@self.has_rows = #map(operands, function(one) return one.kind == "rows" end) > 0
@self.types = map(self.stored, function(one) return one.type end)
@
@-- The arrays as a source or a sink for block/copy.
@function self.source(mapper, in_loop)
@    return function(shape) return use("thread/input", { inputs = self, mapper = mapper, shape = shape, blank = in_loop }) end
@end
@function self.sink(T)
@    return function(shape) return use("thread/output", { outputs = self, T = T, shape = shape }) end
@end
@-- The address of an operand's item i.
@function self.address(one, i)
@    return use("thread/operand").address(one, role .. "." .. one.name, i)
@end
@-- Its item first + k.
@function self.item(one, first, k)
@    return one.kind == "rows" and ("*(%s)"):format(self.address(one, ("(%s + %s)"):format(first, k)))
@        or ("(%s)[%s]"):format(self.address(one, first), k)
@end
@function self.pack(one, shape)
@    return use("thread/pack", { name = ("%s_x%d"):format(one.type.name, shape.width), T = one.type, space = "GLOBAL", shape = shape })
@end
@-- The condition for packs of this shape from item i on.
@function self.aligned(shape)
@    local tests = map(self.stored, function(one)
@        local align, at = self.pack(one, shape).align, role .. "." .. one.name
@        local rows = one.kind == "rows" and shape.width > 1 and (" && (%s_length | %s_pitch | i) %% %d == 0"):format(at, at, shape.width) or ""
@        return (align > one.type.align or rows ~= "") and ("(size_t)(%s) %% %d == 0%s"):format(self.address(one, "i"), align, rows)
@    end)
@    return #tests > 0 and table.concat(tests, " &&\n           ") or nil
@end
@-- How many items of the first array, in the bundle `variable`, share item i's cache line and come before it.
@function self.skew(variable, i)
@    local one = self.stored[1]
@    return one and one.kind == "array" and ("(u32)(size_t)(%s.%s + %s) %% 128 / %d"):format(variable, one.name, i, one.type.size)
@end
@-- How many items come before the first array is aligned, if it is not yet.
@function self.lead(shape)
@    local one = self.stored[1]
@    local align = one and one.kind == "array" and shape.width > 1 and self.pack(one, shape).align
@    return align and align > one.type.align
@        and ("(size_t)%s %% %d ? (i64)((0 - (size_t)%s) %% 128 / %d) : 0"):format(one.name, align, one.name, one.type.size)
@end
