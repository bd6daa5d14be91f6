@-- Item i of the operand `one`, whose fields' names start with `at`: its address if it is stored, or else its value.
@function self.address(one, at, i)
@    return one.kind == "rows" and ("%s + %s / %s_length * %s_pitch + %s %% %s_length"):format(at, i, at, at, i, at)
@        or ("%s + %s"):format(at, i)
@end
@function self.made(one, at, i)
@    return one.kind == "constant" and at or convert(("(i64)((u64)%s + (u64)(%s))"):format(at, i), types.i64, one.type)
@end
@function self.item(one, at, i)
@    return one.stored and ("*(%s)"):format(self.address(one, at, "(" .. i .. ")")) or self.made(one, at, i)
@end
@-- An operand for a plain array that the host code declares.
@function self.plain(name, T)
@    return { name = name, kind = "array", stored = true, type = T, fields = { { name = name, kind = "buffer", type = T } } }
@end
