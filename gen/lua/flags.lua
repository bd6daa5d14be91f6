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

--- Finds where a value ends: before the next word, outside brackets, that cannot continue it.
---@param line string
---@param at integer
---@param option Option?
---@param named table<string, Option>
---@return integer
local function value_end(line, at, option, named)
    local code, start = option and option.kind == "text" and option.name == "prelude", at
    while at <= #line do
        local word, after = line:match("^%s+%-?%-?([%a_][%w_]*)()", at)
        if word then
            local known, assigned = named[word], line:find("^=[^=]", after) or line:find("^=$", after)
            local dashed = line:find("^%s+%-[^-]", at)
            local previous = line:sub(math.max(start, at - 8), at - 1)
            local switch = known and known.kind == "switch" and not previous:find("[-+*/%%<>=&|^?:,!~.]$")
            local stray = not code and (assigned or previous:find("[%w_]$"))
            if not dashed and (known and assigned or switch or stray) then
                return at
            end
        end
        at = line:match("^%b()()", at) or line:match("^%b{}()", at) or line:match("^%b[]()", at)
            or line:match("^'\\?.'()", at) or code and line:match("^#[^\n]*()", at)
            or line:match("^%s+()", at) or at + 1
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
            stop = stop or value_end(line, after + 1, named[name], named)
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
        values[flag.name] = check(option, flag.value)
    end
    for _, option in ipairs(options) do
        values[option.name] = values[option.name] or option.default
    end
    return values
end

return flags
