@-- The code for item i of an `array` of any kind, which is in the variable `bundle`.
@local operand, at = use("thread/operand"), parameters.bundle .. "." .. array.name
@function self.address(i) return operand.address(array, at, "(" .. i .. ")") end
@function self.at(i) return array.kind == "array" and ("%s[%s]"):format(at, i) or operand.item(array, at, i) end
