-- Turns a template into Lua, line for line, so that errors name the template's own lines.
local expander = {}

local OPENS = { ["function"] = 1, ["do"] = 1, ["if"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }

--- How many blocks a line of Lua opens, less those that it closes.
---@param lua string
---@return integer
local function opened(lua)
    local count = 0
    lua = lua:gsub("\\.", ""):gsub("([\"']).-%1", "")
    for word in lua:sub(1, lua:find("--", 1, true) or -1):gmatch("[%w_]+") do
        count = count + (OPENS[word] or 0)
    end
    return count
end

--- Turns a line of output into a call that writes it.
---@param line string
---@return string
local function output(line)
    local parts, at, defining = {}, 1, line:find("^DEVICE ") ~= nil
    while true do
        local dollar = line:find("$", at, true)
        parts[#parts + 1] = ("%q"):format(line:sub(at, (dollar or 0) - 1))
        if not dollar then
            return "_write(" .. table.concat(parts, ", ") .. ");"
        end
        local found = line:match("^%b{}", dollar + 1) or line:match("^[%a_][%w_]*", dollar + 1)
        if found then
            local lua = found:match("^{(.*)}$") or found
            at = dollar + 1 + #found
            -- A piece's function may take the named values first, which _splice() adds where a list opens.
            local opening = line:match("^[%w_]*%(", at)
            local call = opening and (", %q, %s"):format(opening, defining) or ""
            parts[#parts + 1] = ("_splice((%s), %q%s)"):format(lua, lua, call)
            at, defining = at + #(opening or ""), defining and not opening
        else
            parts[#parts + 1], at = '"$"', dollar + (line:find("^%$", dollar + 1) and 2 or 1)
        end
    end
end

--- Lines that start with @ are Lua; all others are output, less four spaces for each open Lua block.
--- What a call on an indented line writes is indented alike.
---@param source string
---@return string
function expander.translate(source)
    local lines, depth = {}, 0
    for line in (source:gsub("^\xEF\xBB\xBF", "") .. "\n"):gmatch("([^\n]*)\n") do
        line = line:sub(math.min(#line:match("^ *"), 4 * math.max(depth, 0)) + 1, line:byte(-1) == 13 and -2 or -1)
        local indent, lua = line:match("^(%s*)@(.*)")
        if lua then
            depth = depth + opened(lua)
            local call = indent ~= "" and lua:find("^[%w_.]+%b()$")
            lua = call and ("_indented(%q, function() %s end);"):format(indent, lua) or lua
        end
        lines[#lines + 1] = lua or output(line)
    end
    lines[#lines] = lines[#lines] ~= output("") and lines[#lines] or nil
    return table.concat(lines, "\n")
end

return expander
