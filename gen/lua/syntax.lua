-- Reads the subset of C that users' expressions and host logic are written in.
local report, text = require("report"), require("text")

---@class Token
---@field kind "name"|"number"|"character"|"string"|"symbol"|"end"
---@field text string
---@field at integer

---@class Node
---@field kind string a token's kind, or unary, binary, choice, assign, cast, call, index, member or list
---@field token Token
---@field type Type? of a cast

---@class Parser
---@field label string
---@field source string
---@field type_named fun(spelling: string): Type?
local Parser = {}
Parser.__index = Parser

local LONGEST, DEEPEST = 1 << 16, 64
local SYMBOLS = text.set("<<= >>= << >> <= >= == != && || += -= *= /= %= &= |= ^= ++ -- ->")
local ASSIGNMENTS = text.set("= += -= *= /= %= &= |= ^= <<= >>=")
local PRECEDENCE = {}
for level, symbols in ipairs({ "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %" }) do
    for symbol in symbols:gmatch("%S+") do
        PRECEDENCE[symbol] = level
    end
end

--- Refuses the text, showing the line and the place.
---@param token Token
---@param format string
function Parser:refuse(token, format, ...)
    local before = self.source:sub(1, token.at - 1):match("[^\n]*$", math.max(1, token.at - 60))
    local after = self.source:match("[^\n]*", token.at):sub(1, 60)
    local line = (before .. after):gsub("%c", " ")
    report.refuse("%s: %s\n    %s\n    %s^", self.label, format:format(...), line, (" "):rep(#before))
end

---@param source string
---@param at integer
---@return string kind, string text
local function read_token(source, at)
    local number = source:match("^%.?%d[%w_.]*", at)
    if number then
        local exponent = number:find(number:find("^0[xX]") and "[pP]$" or "[eE]$")
        return "number", number .. (exponent and source:match("^[+-]%w*", at + #number) or "")
    end
    for _, rule in ipairs({ { "name", "^[%a_][%w_]*" }, { "character", "^'\\?.'" }, { "string", '^"[^"\n]*"' } }) do
        local found = source:match(rule[2], at)
        if found then
            return rule[1], found
        end
    end
    local three, two = source:sub(at, at + 2), source:sub(at, at + 1)
    return "symbol", SYMBOLS[three] and three or SYMBOLS[two] and two or source:match("^.[\x80-\xBF]*", at)
end

---@param source string
---@param at integer? the place to blame for all tokens
---@return Token[]
local function read_tokens(source, at)
    local tokens, plain = {}, text.without_comments(source)
    local start = plain:find("%S")
    while start do
        local kind, found = read_token(plain, start)
        tokens[#tokens + 1] = { kind = kind, text = found, at = at or start }
        start = plain:find("%S", start + #found)
    end
    return tokens
end

--- Reads a macro's arguments from the parenthesis at `at`.
---@param tokens Token[]
---@param at integer
---@return Token[][]? arguments, integer? close
local function read_arguments(tokens, at)
    local arguments, depth = { {} }, 0
    for index = at + 1, tokens[at] and tokens[at].text == "(" and #tokens or 0 do
        local symbol = tokens[index].text
        if depth == 0 and symbol == ")" then
            return index > at + 1 and arguments or {}, index
        elseif depth == 0 and symbol == "," then
            arguments[#arguments + 1] = {}
        else
            depth = depth + (symbol == "(" and 1 or symbol == ")" and -1 or 0)
            table.insert(arguments[#arguments], tokens[index])
        end
    end
end

--- Replaces macros as C does.
---@param tokens Token[]
---@param macros table<string, { parameters: string[]?, body: string }|false>
---@return Token[]
function Parser:expand(tokens, macros)
    local expanded, at = {}, 1
    while tokens[at] do
        local token, macro = tokens[at], macros[tokens[at].text]
        local arguments, close = {}, at
        if macro and macro.parameters then
            arguments, close = read_arguments(tokens, at + 1)
        end
        local replacement = { token }
        if macro and arguments then
            if #arguments ~= #(macro.parameters or {}) then
                self:refuse(token, "%s takes %d arguments", token.text, #macro.parameters)
            end
            local given = {}
            for index, name in ipairs(macro.parameters or {}) do
                given[name] = self:expand(arguments[index], macros)
            end
            local parts = text.map(read_tokens(macro.body, token.at), function(t) return given[t.text] or { t } end)
            local others = setmetatable({ [token.text] = false }, { __index = macros })
            replacement, at = self:expand(text.concat(table.unpack(parts)), others), close
        end
        table.move(replacement, 1, #replacement, #expanded + 1, expanded)
        at = #expanded <= LONGEST and at + 1 or self:refuse(token, "this expands to more than %d words", LONGEST)
    end
    return expanded
end

---@param label string names the text in messages
---@param source string
---@param type_named fun(spelling: string): Type?
---@param macros table?
---@return Parser
function Parser.new(label, source, type_named, macros)
    if #source > LONGEST then
        report.refuse("%s has %d characters; the limit is %d", label, #source, LONGEST)
    end
    local self = setmetatable({ label = label, source = source, next = 1, depth = 0, type_named = type_named }, Parser)
    self.tokens = macros and self:expand(read_tokens(source), macros) or read_tokens(source)
    table.insert(self.tokens, { kind = "end", text = "", at = #source + 1 })
    return self
end

---@param ahead integer?
---@return Token
function Parser:peek(ahead)
    return self.tokens[math.min(self.next + (ahead or 0), #self.tokens)]
end

--- Takes the next token, or only one with this text.
---@param wanted string?
---@return Token?
function Parser:take(wanted)
    local token = self:peek()
    if wanted and token.text ~= wanted then
        return nil
    end
    self.next = self.next + 1
    return token
end

---@param wanted string
function Parser:unexpected(wanted)
    local token = self:peek()
    local place = token.kind == "end" and "at the end" or "before '" .. token.text .. "'"
    self:refuse(token, "expected %s %s", wanted, place)
end

---@param wanted string
---@return Token
function Parser:expect(wanted)
    return self:take(wanted) or self:unexpected(wanted == "" and "an operator" or "'" .. wanted .. "'")
end

---@return Token
function Parser:name()
    return self:peek().kind == "name" and self:take() or self:unexpected("a name")
end

--- Reads expressions with commas between, up to a closing token, into a node's children.
---@param node table
---@param close string
---@return Node
function Parser:list(node, close)
    repeat
        if self:peek().text == close and (#node == 0 or close == "}") then
            break
        end
        node[#node + 1] = self:expression()
    until not self:take(",")
    self:expect(close)
    return node
end

--- Reads "type)" if that is what follows.
---@return Type?
function Parser:cast()
    local words = {}
    while self:peek(#words).kind == "name" do
        words[#words + 1] = self:peek(#words).text
    end
    local type = self:peek(#words).text == ")" and self.type_named(table.concat(words, " "))
    self.next = self.next + (type and #words + 1 or 0)
    return type or nil
end

--- Reads something inside another thing, within the limit on nesting.
---@param read fun(parser: Parser): Node
---@return Node
function Parser:nested(read)
    self.depth = self.depth + 1
    if self.depth > DEEPEST then
        self:refuse(self:peek(), "this is nested more than %d deep", DEEPEST)
    end
    local node = read(self)
    self.depth = self.depth - 1
    return node
end

---@return Node
function Parser:operand()
    local token, node = self:peek(), nil
    if token.text:find("^[-+!~]$") then
        return { kind = "unary", token = self:take(), self:nested(Parser.operand) }
    elseif self:take("(") then
        local type = self:cast()
        local literal = type and self:peek().text == "{"
        node = type and { kind = "cast", token = token, type = type, self:nested(Parser.operand) } or self:expression()
        if type and not literal then
            return node
        end
        local _ = literal or self:expect(")")
    elseif self:take("{") then
        if self:peek().text == "." then
            self:refuse(self:peek(), "give the fields in their order, without their names")
        end
        return self:list({ kind = "list", token = token }, "}")
    elseif token.kind == "symbol" or token.kind == "end" then
        self:unexpected("a value")
    elseif self:take().kind == "name" and self:take("(") then
        node = self:list({ kind = "call", token = token }, ")")
    end
    node = node or { kind = token.kind, token = token }
    while true do
        if self:peek().text == "[" then
            node = { kind = "index", token = self:take(), node, self:expression() }
            self:expect("]")
        elseif self:take(".") then
            node = { kind = "member", token = self:name(), node }
        else
            return node
        end
    end
end

---@param above integer takes operators that bind tighter than this
---@return Node
function Parser:binary(above)
    local left = self:operand()
    while (PRECEDENCE[self:peek().text] or 0) > above do
        local token = self:take()
        left = { kind = "binary", token = token, left, self:binary(PRECEDENCE[token.text]) }
    end
    return left
end

---@return Node
function Parser:expression()
    return self:nested(function()
        local node, token = self:binary(0), self:peek()
        if self:take("?") then
            local yes = self:expression()
            self:expect(":")
            return { kind = "choice", token = token, node, yes, self:expression() }
        elseif ASSIGNMENTS[token.text] then
            return { kind = "assign", token = self:take(), node, self:expression() }
        end
        return node
    end)
end

return Parser
