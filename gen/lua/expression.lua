-- Checks a user's expression and rewrites it, so that it wraps and rounds alike in every dialect.
local literals, report, text, types = require("literals"), require("report"), require("text"), require("types")
local Parser = require("syntax")

---@class Value
---@field code string
---@field type Type? nil when only the compiler knows it, as with a prelude's macro
---@field extents integer[]? the dimensions left to index
---@field stored boolean? it lies in a named array
---@field called boolean? it is a function
---@field is_type boolean?
---@field loose boolean? it needs parentheses inside other code

---@class Scope
---@field names table<string, Value>
---@field types table<string, Type>
---@field prelude table<string, Value>
---@field macros table<string, table>
---@field assigns boolean?
---@field helper fun(operation: string, type: Type): string names a function of thread/arithmetic
---@field need fun(part: string)
---@field math fun(name: string, type: Type): string
---@field parser Parser?

local expression, rules = {}, {}
local BOOL = { id = "bool" }
local COMPARISONS, INTEGER_ONLY = text.set("< > <= >= == !="), text.set("% & | ^ << >>")

---@param value Value
---@return string
local function tight(value)
    return value.loose and "(" .. value.code .. ")" or value.code
end

--- Converts between scalar types, rounding once.
---@param scope Scope
---@param value Value
---@param to Type
---@return Value
function expression.convert(scope, value, to)
    local from = value.type
    if from == to then
        return value
    elseif from and from.class == "half" then
        local widened = { code = ("%s_to_float(%s)"):format(from.name, value.code), type = types.float }
        return expression.convert(scope, widened, to)
    elseif to.class == "half" then
        local exact = from and (from == types.float or from.size < 4)
        local code = from and from.class == "integer" and from.size == 8
            and ("%s(%s)"):format(scope.helper("narrow", from), value.code)
            or expression.convert(scope, value, exact and types.float or types.double).code
        scope.need(to.name)
        code = exact and code or ("%s(%s)"):format(scope.helper("narrow", types.double), code)
        return { code = ("float_to_%s(%s)"):format(to.name, code), type = to }
    elseif to.class == "struct" then
        return { code = value.code, type = to, loose = value.loose }
    end
    return { code = ("(%s)%s"):format(to.name, tight(value)), type = to }
end
local convert = expression.convert

--- The type in which C computes with these values.
---@param ... Value
---@return Type?
local function common(...)
    local type = types.i32
    for _, value in ipairs({ ... }) do
        local other = value.type
        if not other then
            return nil
        elseif other.class ~= type.class then
            type = other.class == "float" and other or type
        elseif other.size > type.size or other.size == type.size and type.signed then
            type = other
        end
    end
    return type
end

--- Evaluates a node to something that can be read: halves become floats.
---@param scope Scope
---@param node Node
---@param wanted Type? gives a braced list its type
---@return Value
local function read(scope, node, wanted)
    local value = rules[node.kind](scope, node, wanted)
    if value.extents and #value.extents > 0 then
        scope.parser:refuse(node.token, "this is an array; index it, like %s[0]", node.token.text)
    end
    return value.type and convert(scope, value, value.type.math) or value
end

---@param scope Scope
---@param node Node
---@param integer boolean?
---@return Value
local function number(scope, node, integer)
    local value = read(scope, node)
    local class = value.type and value.type.class
    if class == "struct" then
        scope.parser:refuse(node.token, "a number is needed here, not a struct; its fields are %s",
            text.join(value.type.fields))
    elseif integer and class == "float" then
        scope.parser:refuse(node.token, "an integer is needed here, not a %s", value.type.id)
    end
    return value
end

--- Evaluates a node as a value of the given type.
---@param scope Scope
---@param node Node
---@param to Type
---@return Value
function expression.as(scope, node, to)
    local value = rules[node.kind](scope, node, to)
    if value.type == to and not (value.extents and #value.extents > 0) then
        return value
    end
    value = to.class == "struct" and read(scope, node, to) or number(scope, node)
    if to.class == "struct" and value.type then
        scope.parser:refuse(node.token, "a struct is needed here, not this %s; write its fields in braces, like {%s}",
            value.type.id, text.join(to.fields))
    end
    return convert(scope, value, to)
end

---@param scope Scope
---@param operation string
---@param type Type
---@param arguments Value[]
---@return Value
local function helper(scope, operation, type, arguments)
    local list = text.join(arguments, function(value) return convert(scope, value, type).code end)
    return { code = ("%s(%s)"):format(scope.helper(operation, type), list), type = type }
end

function rules.number(scope, node)
    local code, type = literals.number(node.token.text)
    return code and { code = code, type = type } or scope.parser:refuse(node.token, "this is not a number that C reads")
end

function rules.character(_, node)
    return { code = node.token.text, type = types.i32 }
end

function rules.string(scope, node)
    scope.parser:refuse(node.token, "expressions have no strings")
end

function rules.name(scope, node)
    local name = node.token.text
    local constant = literals.constants[name]
    local value = scope.names[name] or scope.prelude[name] or constant and { code = constant[1], type = constant[2] }
    if not value then
        local own = report.keys(scope.names)
        local known = text.concat(own, report.keys(scope.prelude), report.keys(literals.constants))
        scope.parser:refuse(node.token, "unknown name '%s'; %s", name,
            report.hint(name, known, #own > 0 and own or { "a number", "INFINITY", "a named value" }))
    elseif value.called or value.is_type then
        scope.parser:refuse(node.token, "'%s' is a %s, not a value", name, value.called and "function" or "type")
    end
    return value
end

function rules.unary(scope, node)
    local symbol = node.token.text
    local value = number(scope, node[1], symbol == "~")
    local type = symbol == "!" and types.i32 or common(value)
    if not type and symbol == "-" then
        scope.parser:refuse(node.token, "the type of the operand is unknown here; cast it")
    elseif symbol == "-" and type and type.signed and node[1].kind ~= "number" then
        return { code = ("(%s)(0 - %s)"):format(type.name, convert(scope, value, type.unsigned).code), type = type }
    end
    return { code = symbol .. tight(value), type = type, loose = true }
end

function rules.binary(scope, node)
    local symbol = node.token.text
    local a, b = number(scope, node[1], INTEGER_ONLY[symbol]), number(scope, node[2], INTEGER_ONLY[symbol])
    local shift, logical = symbol == "<<" or symbol == ">>", symbol == "&&" or symbol == "||"
    local type = shift and common(a) or common(a, b)
    local within = type
    if not type and (shift or symbol:find("^[-+*/%%]$")) then
        scope.parser:refuse(node.token, "the type of an operand is unknown here; cast it")
    elseif not type or logical then
        within = nil
    elseif type.class == "float" and (symbol == "*" or symbol == "/") then
        return helper(scope, symbol == "*" and "multiply" or "divide", type, { a, b })
    elseif type.signed and (symbol == "/" or symbol == "%") and node[2].kind ~= "number" then
        return helper(scope, symbol == "/" and "divide" or "remainder", type, { a, b })
    elseif type.signed and (symbol:find("^[-+*]$") or symbol == "<<") then
        within = type.unsigned
    end
    local left = tight(within and convert(scope, a, within) or a)
    local right = tight(within and not shift and convert(scope, b, within) or b)
    right = shift and type and ("(%s & %d)"):format(right, type.size * 8 - 1) or right
    local result = { code = ("%s %s %s"):format(left, symbol, right), type = within, loose = true }
    if logical or COMPARISONS[symbol] then
        result.type, type = types.i32, nil
    end
    return type and convert(scope, result, type) or result
end

function rules.choice(scope, node, wanted)
    local test, yes, no = number(scope, node[1]), read(scope, node[2], wanted), read(scope, node[3], wanted)
    local type = yes.type
    if type ~= no.type and type and no.type then
        if type.class == "struct" or no.type.class == "struct" then
            scope.parser:refuse(node.token, "the two sides have different types")
        end
        type = common(yes, no)
        yes, no = convert(scope, yes, type), convert(scope, no, type)
    end
    -- OpenCL C takes no float as a condition.
    local condition = tight(test) .. (test.type and test.type.class == "integer" and "" or " != 0")
    local code = ("%s ? %s : %s"):format(condition, tight(yes), tight(no))
    return { code = code, type = no.type and type, loose = true }
end

function rules.cast(scope, node)
    if node.type == BOOL then
        return { code = tight(number(scope, node[1])) .. " != 0", type = types.i32, loose = true }
    end
    return expression.as(scope, node[1], node.type)
end

function rules.member(scope, node)
    local value, name = read(scope, node[1]), node.token.text
    local member = { code = tight(value) .. "." .. name, stored = value.stored }
    if not value.type then
        return member
    end
    local fields = value.type.fields or scope.parser:refuse(node.token, "a %s has no fields", value.type.id)
    for _, field in ipairs(fields) do
        if field.name == name then
            member.type, member.extents = field.type, field.extents
            return member
        end
    end
    local names = text.map(fields, function(field) return field.name end)
    scope.parser:refuse(node.token, "unknown field '%s'; %s", name, report.hint(name, names))
end

function rules.index(scope, node)
    local array = rules[node[1].kind](scope, node[1])
    local extents = array.extents or {}
    if array.type and #extents == 0 then
        scope.parser:refuse(node.token, "only an array can be indexed")
    end
    local code = ("%s[%s]"):format(tight(array), number(scope, node[2], true).code)
    return { code = code, type = array.type, extents = { table.unpack(extents, 2) }, stored = array.stored }
end

function rules.assign(scope, node)
    local place = rules[node[1].kind](scope, node[1])
    if not (scope.assigns and place.stored and #place.extents == 0) then
        scope.parser:refuse(node.token, "only a transform without outputs can assign, and only to a named array's item")
    end
    local symbol = { text = node.token.text:sub(1, -2), at = node.token.at }
    local source = symbol.text == "" and node[2] or { kind = "binary", token = symbol, node[1], node[2] }
    local code = ("%s = %s"):format(place.code, expression.as(scope, source, place.type).code)
    return { code = code, type = place.type, extents = {}, loose = true }
end

--- Lists a struct's scalars in order, from values with or without inner braces. Those left out are 0, as in C.
function rules.list(scope, node, type)
    if not (type and type.fields) then
        scope.parser:refuse(node.token, "braces make a struct; say which, like (T){...}")
    end
    local scalars = {}
    local function fill(items, field, depth)
        local extent, item = field.extents[depth], items[items.next]
        if not extent then
            scalars[#scalars + 1] = item and expression.as(scope, item, field.type).code
                or convert(scope, { code = "0", type = types.u8 }, field.type).code
            items.next = items.next + 1
            return
        end
        local inner = item and item.kind == "list" and { next = 1, table.unpack(item) }
        for _ = 1, extent do
            fill(inner or items, field, depth + 1)
        end
        if inner and inner[inner.next] then
            scope.parser:refuse(inner[inner.next].token, "too many values for '%s'", field.name)
        end
        items.next = items.next + (inner and 1 or 0)
    end
    local items = { next = 1, table.unpack(node) }
    for _, field in ipairs(type.fields) do
        fill(items, field, 1)
    end
    if items[items.next] then
        scope.parser:refuse(items[items.next].token, "too many values for the fields %s", text.join(type.fields))
    end
    return { code = ("%s(%s)"):format(scope.helper("make", type), table.concat(scalars, ", ")), type = type }
end

function rules.call(scope, node)
    local name = node.token.text
    local own = scope.prelude[name]
    if own then
        local list = text.join(node, function(argument)
            local value = rules[argument.kind](scope, argument)
            return (value.extents and #value.extents > 0 and value or read(scope, argument)).code
        end)
        return { code = ("%s(%s)"):format(own.code, list), type = own.type }
    end
    local base = literals.functions[name] and name or name:match("^(.*)f$")
    local count = literals.generic[name] or literals.functions[base]
    if not count then
        local known = text.concat(report.keys(scope.prelude), report.keys(literals.generic),
            report.keys(literals.functions))
        scope.parser:refuse(node.token, "unknown function '%s'; %s", name,
            report.hint(name, known, { "min", "max", "abs", "math.h's", "the prelude's" }))
    elseif #node ~= count then
        scope.parser:refuse(node.token, "%s takes %d argument%s", name, count, count > 1 and "s" or "")
    end
    local arguments = text.map(node, function(argument) return number(scope, argument) end)
    local type = common(table.unpack(arguments))
    if literals.generic[name] then
        type = type or scope.parser:refuse(node.token, "the type of an argument is unknown here; cast it")
        local same = count == 2 and arguments[1].type == arguments[2].type
        local value = helper(scope, name, same and arguments[1].type or type, arguments)
        return { code = value.code, type = #name > 3 and types.i32 or value.type }
    end
    type = (base ~= name or type == types.float) and types.float or types.double
    local list = text.join(arguments, function(value) return convert(scope, value, type).code end)
    return { code = ("%s(%s)"):format(scope.math(base, type), list), type = type }
end

--- Reads a list of expressions.
---@param scope Scope
---@param label string
---@param source string
---@return Node[]
function expression.parse(scope, label, source)
    scope.parser = Parser.new(label, source, function(spelling)
        local type = scope.types[spelling] or spelling == "bool" and BOOL or types.find(spelling)
        return not scope.names[spelling] and type or nil
    end, scope.macros)
    return scope.parser:list({}, "")
end

expression.read = read
return expression
