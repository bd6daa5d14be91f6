-- Reads flags, and checks them against a primitive's declared options.
local report, text = require("report"), require("text")

local flags = {}

---@alias Flag { name: string, value: string|true }

---@param options Option[]
---@return table<string, Option>
function flags.by_name(options)
    local named = {}
    for _, option in ipairs(options) do
        named[option.name] = option
    end
    return named
end

--- Tells whether a flag starts after the space at `at`.
---@param line string
---@param at integer
---@param named table<string, Option>
---@return boolean known, boolean? assigned any word with an equals sign, boolean? word any word
local function flag_at(line, at, named)
    local word, after = line:match("^%s+([%a_][%w_]*)()", at)
    if not word then
        word, after = line:match("^%s+%-%-([%a_][%w_]*)()", at)
    end
    local option, assigned = named[word], word and line:find("^=%f[^=]", after) ~= nil
    return option ~= nil and (assigned or option.kind == "switch"), assigned, word ~= nil
end

--- Steps over a character, or over all of something that no flag can start in.
---@param line string
---@param at integer
---@return integer
local function step(line, at)
    return line:match("^%b()()", at) or line:match("^%b{}()", at) or line:match("^%b[]()", at)
        or line:match("^'\\?.'()", at) or line:match("^/%*.-%*/()", at) or line:match("^%s+()", at) or at + 1
end

--- Finds where a value ends: before the next word, outside brackets, that cannot continue it.
---@param line string
---@param at integer
---@param named table<string, Option>
---@return integer
local function value_end(line, at, named)
    while at <= #line do
        local known, assigned, word = flag_at(line, at, named)
        local previous = line:sub(at - 1, at - 1)
        if assigned or known and previous:find("[]}).']") or word and previous:find("[%w_]") then
            return at
        end
        at = step(line, at)
    end
    return at
end

--- Finds where a prelude ends: before a known flag that follows a whole declaration, or is on a last line with #.
---@param line string
---@param at integer
---@param named table<string, Option>
---@return integer
local function prelude_end(line, at, named)
    local whole, directive = false, false
    while at <= #line do
        if (whole or directive) and flag_at(line, at, named) then
            return at
        end
        local comment, last_line = line:find("^//", at), not line:find("\n", at, true)
        for space in (comment and last_line and line:sub(at) or ""):gmatch("()%s") do
            if flag_at(line, at + space - 1, named) then
                report.refuse("prelude: its last comment holds what looks like a flag; end it with a line break")
            end
        end
        local rest_of_line = (comment or line:find("^#", at)) and not last_line and line:match("^[^\n]*()", at)
        directive = directive or last_line and line:find("^#", at) ~= nil
        whole = line:find(whole and "^[;{#%s/]" or "^[;{#]", at) ~= nil
        at = rest_of_line or step(line, at)
    end
    return at
end

--- Splits the C interface's string of flags.
---@param line string
---@param options Option[]
---@return Flag[]
function flags.split(line, options)
    local list, named, at = {}, flags.by_name(options), line:find("%S")
    while at do
        local name, after = line:match("^%-?%-?([^%s=]*)()", at)
        local flag = { name = name, value = true }
        if line:find("^=", after) then
            local _, quoted, stop = line:match("^(['\"])(.-)%1()%f[%s%z]", after + 1)
            if not (stop and (not line:find("%S", stop) or select(3, flag_at(line, stop, named)))) then
                quoted, stop = nil, (name == "prelude" and prelude_end or value_end)(line, after + 1, named)
            end
            flag.value, after = quoted or line:sub(after + 1, stop - 1), stop
        end
        list[#list + 1], at = flag, line:find("%S", after)
    end
    return list
end

---@param option Option
---@param value string|true
---@return any
local function check(option, value)
    local name = option.name
    if option.kind == "switch" then
        return value == true or report.refuse("%s takes no value", name)
    elseif value == true or not value:find("%S") then
        report.refuse("%s needs a value, like %s=%s", name, name, option.example or option.default or "...")
    end
    value = text.trim(value)
    if option.kind == "number" then
        local number = value:find("^%d+$") and math.tointeger(tonumber(value))
        if not number or number < option.least or number > option.most then
            report.refuse("%s=%s: use a whole number from %d to %d", name, report.brief(value), option.least,
                option.most)
        end
        return number
    elseif option.kind == "text" and option.values and not text.set(table.concat(option.values, " "))[value] then
        report.unknown(name, value, option.values)
    end
    return value
end

--- Gives each option's value, with defaults.
---@param list Flag[]
---@param primitive string
---@param options Option[]
---@return table<string, any>
function flags.resolve(list, primitive, options)
    local named, values = flags.by_name(options), {}
    for _, flag in ipairs(list) do
        local option = named[flag.name] or report.refuse("%s has no option '%s'; %s", primitive,
            report.brief(flag.name), report.hint(flag.name, report.keys(named)))
        if values[flag.name] then
            report.refuse("%s is given twice", flag.name)
        end
        values[flag.name] = check(option, flag.value)
    end
    for _, option in ipairs(options) do
        values[option.name] = values[option.name] or option.default
    end
    return values
end

return flags
