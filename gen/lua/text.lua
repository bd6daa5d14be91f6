-- Small helpers for lists and for text that holds C.
local text = {}

---@param s string
---@return string
function text.trim(s)
    local first = s:find("%S")
    return first and s:match(".*%S", first) or ""
end

--- Splits at a separator outside brackets.
---@param s string
---@param separator string
---@return string[]
function text.split(s, separator)
    local parts, depth, start = {}, 0, 1
    for at, char in s:gmatch("()(%p)") do
        depth = depth + (char:find("[({[]") and 1 or char:find("[])}]") and -1 or 0)
        if char == separator and depth == 0 then
            parts[#parts + 1], start = text.trim(s:sub(start, at - 1)), at + 1
        end
    end
    parts[#parts + 1] = text.trim(s:sub(start))
    return parts
end

--- Maps a list, leaving out nil results.
---@generic T, U
---@param list T[]
---@param change fun(item: T, index: integer): U?
---@return U[]
function text.map(list, change)
    local changed = {}
    for index, item in ipairs(list) do
        changed[#changed + 1] = change(item, index) or nil
    end
    return changed
end

--- Joins lists into a new one.
---@param ... any[]
---@return any[]
function text.concat(...)
    local all = {}
    for _, list in ipairs({ ... }) do
        table.move(list, 1, #list, #all + 1, all)
    end
    return all
end

--- Writes each item, with commas between.
---@param list any[]
---@param write (fun(item: any, index: integer): string?)? by default, the item's name
---@param separator string?
---@return string
function text.join(list, write, separator)
    return table.concat(text.map(list, write or function(item) return item.name end), separator or ", ")
end

---@param words string
---@return table<string, boolean>
function text.set(words)
    local set = {}
    for word in words:gmatch("%S+") do
        set[word] = true
    end
    return set
end

--- A hash of 32 bits that is the same in every process (FNV-1a).
---@param s string
---@return integer
function text.hash(s)
    local hash = 0x811c9dc5
    for index = 1, #s do
        hash = (hash ~ s:byte(index)) * 0x01000193 & 0xffffffff
    end
    return hash
end

--- Replaces comments by spaces, keeping line breaks and character literals.
---@param s string
---@return string
function text.without_comments(s)
    local parts, at = {}, 1
    while at <= #s do
        local comment = s:match("^//[^\n]*", at) or s:match("^/%*.-%*/", at)
        local piece = comment or s:match("^'\\?.'", at) or s:match('^"[^"\n]*"', at) or s:match("^.[^/'\"]*", at)
        parts[#parts + 1], at = comment and comment:gsub("[^\n]", " ") or piece, at + #piece
    end
    return table.concat(parts)
end

return text
