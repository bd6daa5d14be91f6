-- What templates call to turn users' expressions into code.
local expression, report, text = require("expression"), require("report"), require("text")
local literals = require("literals")

local scope = {}

--- The types that expressions can name, beside the scalars.
---@param request Request
---@return table<string, Type>
local function type_names(request)
    local names = {}
    for letter, operands in pairs({ X = request.inputs, T = request.outputs }) do
        for index, operand in ipairs(operands) do
            names[letter .. index - 1] = operand.type and operand.type.math
            if index == 1 or operand.port.main then
                names[letter] = names[letter .. index - 1]
            end
        end
    end
    for _, struct in ipairs(request.structs) do
        if struct.tag then
            names[struct.tag], names["struct " .. struct.tag] = struct, struct
        end
    end
    return names
end

--- Adds translate, convert and user_prelude to the templates' functions.
---@param unit Unit
---@param api table
function scope.install(unit, api)
    local request = unit.request
    local base = { types = type_names(request), prelude = {}, macros = {}, need = api.need }
    function base.helper(operation, type)
        local name = operation .. "_" .. type.name
        local count = literals.functions[operation]
        name = count and "math_" .. name or name
        return api.use("thread/arithmetic", { name = name, operation = operation, T = type, count = count }).name
    end
    function base.math(name, type)
        return unit.dialect.math(name, type)
    end

    --- The prelude's code, ready for the device.
    ---@return string code, string[] aliases
    function api.user_prelude()
        return require("prelude").prepare(request.options.prelude, base)
    end

    --- Converts code of one type to another.
    ---@param code string
    ---@param from Type
    ---@param to Type
    ---@return string
    function api.convert(code, from, to)
        if from ~= to and (from.class == "struct" or to.class == "struct") then
            report.unsuited("%s cannot turn %s items into %s items; give a map", request.primitive, from.id, to.id)
        end
        return expression.convert(base, { code = code, type = from, loose = code:find(" ") ~= nil }, to).code
    end

    --- Translates a list of expressions.
    ---@param label string
    ---@param source string
    ---@param variables table<string, Value>
    ---@param results Type[]? their types; with an empty list they are statements, and with none the type is inferred
    ---@param built_in boolean? the source is ours, so it sees neither the prelude nor the named values
    ---@return Value[] values, table<string, boolean> used the names that they read
    function api.translate(label, source, variables, results, built_in)
        local names, used = {}, {}
        for name, variable in pairs(variables) do
            names[name] = variable
        end
        for _, value in ipairs(built_in and {} or request.values) do
            local array = value.kind == "array"
            names[value.given] = { code = "primgen_values." .. value.name, type = value.type, stored = array,
                extents = array and { 0 } or {} }
        end
        local inner = setmetatable({ names = names, assigns = results and #results == 0 }, { __index = base })
        if built_in then
            inner.prelude, inner.macros = {}, {}
        end
        local nodes = expression.parse(inner, label, source)
        local wanted = results and #results or 1
        if #nodes == 0 or wanted > 0 and #nodes ~= wanted then
            report.refuse("%s has %d expressions; %s", label, #nodes,
                wanted > 1 and ("give one for each of the %d outputs"):format(wanted) or "give one")
        end
        for _, token in ipairs(inner.parser.tokens) do
            used[token.text] = names[token.text] ~= nil
            if used[token.text] and not variables[token.text] then
                unit.piece.takes_values = true
            end
        end
        return text.map(nodes, function(node, index)
            local type = results and results[index]
            return type and expression.as(inner, node, type) or expression.read(inner, node)
        end), used
    end
end

return scope
