-- Compiles a template's host logic for the stack machine in runtime/walk.c.
local literals, report, text = require("literals"), require("report"), require("text")
local Parser = require("syntax")

local host = {}

-- These agree with WALK_SLOTS and WALK_STACK in runtime/plan.h.
local SLOTS, STACK = 320, 256
local OPERATORS = { ["<<"] = "l", [">>"] = "r", ["=="] = "=", ["<"] = "<" }
for symbol in ("+-*/%&|^"):gmatch(".") do
    OPERATORS[symbol] = symbol
end
local TYPES = { i64 = "number", buffer = "buffer" }
-- Each verb's instruction, result and parameters.
local VERBS = {
    least = { "m", "number", "number", "number" },
    most = { "M", "number", "number", "number" },
    div_up = { "d", "number", "number", "number" },
    processors = { "P", "number" },
    same_buffer = { "B", "number", "buffer", "buffer" },
    entropy = { "E", "number" },
    at = { "+", "buffer", "buffer", "number" },
    scratch = { "s", "buffer", "number" },
    state_at = { "S", "buffer", "number" },
    fault_word = { "F", "buffer" },
    clear = { "c", "nothing", "buffer", "number" },
}

---@class Compiler
---@field parser Parser
---@field code { [1]: string, [2]: integer }[]
---@field messages string[]
---@field names table<string, { slot: integer, kind: string }>
---@field kernels Kernel[]
---@field slots integer
---@field depth integer
local Compiler = {}
Compiler.__index = Compiler

---@param operation string
---@param argument integer?
---@return table instruction
function Compiler:emit(operation, argument)
    self.code[#self.code + 1] = { operation, argument or 0 }
    return self.code[#self.code]
end

--- Points a jump at the next instruction.
---@param jump table
function Compiler:land(jump)
    jump[2] = #self.code
end

---@param token Token
---@return { slot: integer, kind: string }
function Compiler:variable(token)
    return self.names[token.text] or self.parser:refuse(token, "unknown name '%s'", token.text)
end

--- Pushes the values of nodes, which must have these kinds.
---@param token Token
---@param nodes Node[]
---@param kinds string[]
function Compiler:push(token, nodes, kinds)
    if #nodes ~= #kinds then
        self.parser:refuse(token, "this takes %d arguments, not %d", #kinds, #nodes)
    elseif self.depth + #nodes >= STACK then
        self.parser:refuse(token, "this needs more than %d values at once", STACK)
    end
    for index, node in ipairs(nodes) do
        local kind = self:value(node)
        if kind ~= kinds[index] then
            self.parser:refuse(node.token, "a %s is needed here, not a %s", kinds[index], kind)
        end
        self.depth = self.depth + 1
    end
    self.depth = self.depth - #nodes
end

---@param node Node
function Compiler:number(node)
    self:push(node.token, { node }, { "number" })
end

---@param node Node
---@return string kind
function Compiler:call(node)
    local name = node.token.text
    if name == "launch" then
        for index, kernel in ipairs(self.kernels) do
            if node[1] and node[1].token.text == kernel.name then
                local kinds = text.map(kernel.fields, function(field) return field.kind end)
                self:push(node.token, { table.unpack(node, 2) }, text.concat({ "number" }, kinds))
                self:emit("k", index - 1)
                return "nothing"
            end
        end
        self.parser:refuse(node.token, "launch takes a kernel first")
    elseif name == "require" and #node == 2 and node[2].kind == "string" then
        self:number(node[1])
        self:emit("q", #self.messages)
        self.messages[#self.messages + 1] = node[2].token.text:sub(2, -2)
        return "nothing"
    end
    local verb = VERBS[name] or self.parser:refuse(node.token, "unknown verb '%s'; %s", name,
        report.hint(name, text.concat(report.keys(VERBS), { "launch", "require" })))
    self:push(node.token, node, { table.unpack(verb, 3) })
    self:emit(verb[1])
    return verb[2]
end

---@param test Node
---@param yes Node
---@param no Node
---@return string kind
function Compiler:choice(test, yes, no)
    self:number(test)
    local skip = self:emit("z")
    local kind = self:value(yes)
    local over = self:emit("j")
    self:land(skip)
    self:push(no.token, { no }, { kind })
    self:land(over)
    return kind
end

---@param node Node
function Compiler:binary(node)
    local symbol, a, b = node.token.text, node[1], node[2]
    if symbol == "&&" or symbol == "||" then
        local truth = { kind = "truth", token = b.token, b }
        local known = { kind = "number", token = { text = symbol == "&&" and "0" or "1" } }
        self:choice(a, symbol == "&&" and truth or known, symbol == "&&" and known or truth)
        return
    end
    -- The machine has only < and ==; the other comparisons swap or negate them.
    local swapped, negated = symbol == ">" or symbol == "<=", symbol == "<=" or symbol == ">=" or symbol == "!="
    self:push(node.token, swapped and { b, a } or { a, b }, { "number", "number" })
    self:emit(OPERATORS[symbol] or symbol == "!=" and "=" or "<")
    if negated then
        self:emit("!")
    end
end

---@param node Node
---@return string kind
function Compiler:value(node)
    local kind, symbol = node.kind, node.token.text
    if kind == "name" then
        self:emit("g", self:variable(node.token).slot)
        return self:variable(node.token).kind
    elseif kind == "call" then
        return self:call(node)
    elseif kind == "choice" then
        return self:choice(node[1], node[2], node[3])
    elseif kind == "assign" then
        local variable = node[1].kind == "name" and self:variable(node[1].token)
            or self.parser:refuse(node.token, "only a variable can be assigned")
        local token = { text = symbol:sub(1, -2), at = node.token.at }
        local source = symbol == "=" and node[2] or { kind = "binary", token = token, node[1], node[2] }
        self:push(node.token, { source }, { variable.kind })
        self:emit("p", variable.slot)
        return "nothing"
    elseif kind == "binary" then
        self:binary(node)
    elseif kind == "number" and literals.number(symbol) and symbol:find("^[1-9]?%d$") or symbol:find("^[1-9]%d*$") then
        self:emit("n", math.tointeger(tonumber(symbol)) or self.parser:refuse(node.token, "this is too large"))
    elseif kind == "truth" or kind == "unary" and symbol == "!" then
        self:number(node[1])
        for _ = 1, kind == "truth" and 2 or 1 do
            self:emit("!")
        end
    elseif kind == "unary" and symbol == "-" then
        self:push(node.token, { { kind = "number", token = { text = "0" } }, node[1] }, { "number", "number" })
        self:emit("-")
    else
        self.parser:refuse(node.token, "host logic has only decimal integers, buffers and verbs")
    end
    return "number"
end

---@param node Node
function Compiler:action(node)
    if self:value(node) ~= "nothing" then
        self.parser:refuse(node.token, "this has no effect")
    end
end

--- Compiles a declaration, an assignment or a verb, and its semicolon.
function Compiler:simple()
    local parser = self.parser
    local kind = TYPES[parser:peek().text]
    if kind then
        parser:take()
        repeat
            local name = parser:name()
            self:push(parser:expect("="), { parser:expression() }, { kind })
            if self.slots >= SLOTS then
                parser:refuse(name, "there are too many variables")
            end
            self.names[name.text], self.slots = { slot = self.slots, kind = kind }, self.slots + 1
            self:emit("p", self.slots - 1)
        until not parser:take(",")
    else
        self:action(parser:expression())
    end
    parser:expect(";")
end

---@param body function compiles statements whose variables end with them
function Compiler:scoped(body)
    local names, slots = self.names, self.slots
    self.names = setmetatable({}, { __index = names })
    body()
    self.names, self.slots = names, slots
end

function Compiler:loop()
    local parser = self.parser
    parser:expect("(")
    self:simple()
    local top = #self.code
    self:number(parser:expression())
    local exit = self:emit("z")
    parser:expect(";")
    local step = parser:peek(1).text == "++" and { parser:name(), parser:take() }
    if step then
        local one = { kind = "number", token = { text = "1" } }
        step = { kind = "assign", token = { text = "+=", at = step[2].at }, { kind = "name", token = step[1] }, one }
    end
    step = step or parser:expression()
    parser:expect(")")
    self:statement()
    self:action(step)
    self:emit("j", top)
    self:land(exit)
end

function Compiler:statement()
    local parser = self.parser
    if parser:take("{") then
        self:scoped(function()
            while not parser:take("}") do
                self:statement()
            end
        end)
    elseif parser:take("if") then
        parser:expect("(")
        self:number(parser:expression())
        parser:expect(")")
        local skip = self:emit("z")
        self:statement()
        if parser:take("else") then
            local over = self:emit("j")
            self:land(skip)
            self:statement()
            skip = over
        end
        self:land(skip)
    elseif parser:take("for") then
        self:scoped(function() self:loop() end)
    elseif parser:take("return") then
        parser:expect(";")
        self:emit("x")
    else
        self:simple()
    end
end

--- Compiles a unit's host logic.
---@param unit Unit
---@return { [1]: string, [2]: integer }[] code, string[] messages
function host.compile(unit)
    local parser = Parser.new("host logic of " .. unit.request.primitive, unit.host, function() end)
    local compiler = { parser = parser, code = {}, messages = {}, names = {}, kernels = unit.kernels, depth = 0 }
    setmetatable(compiler, Compiler).slots = unit.request.slots
    for _, field in ipairs(unit.request.fields) do
        compiler.names[field.name] = field
    end
    while parser:peek().kind ~= "end" do
        compiler:statement()
    end
    compiler:emit("x")
    return compiler.code, compiler.messages
end

return host
