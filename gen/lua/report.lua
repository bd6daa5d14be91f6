-- Refusals: errors that are meant for users, as opposed to faults in a template.
local report = {}

--- Stops with a message for the user.
---@param format string
function report.refuse(format, ...)
    error({ message = format:format(...) }, 0)
end

--- Refuses a primitive that does not suit the types, which the command leaves out unless it was asked for.
---@param format string
function report.unsuited(format, ...)
    error({ message = format:format(...), unsuited = true }, 0)
end

--- Shortens users' text to one line for a message or a comment.
---@param text string
---@return string
function report.brief(text)
    text = text:gsub("[%c%s]+", " ")
    return #text > 80 and text:sub(1, 77):gsub("[\xC0-\xFF][\x80-\xBF]*$", "") .. "..." or text
end

--- Makes users' text safe in a // comment, which a backslash or a trigraph at its end would continue.
---@param text string
---@return string
function report.comment(text)
    return (report.brief(text):gsub("[\\?/]$", "%0 ..."))
end

--- A table's keys in order, as pairs() has none.
---@param map table<string, any>
---@return string[]
function report.keys(map)
    local keys = {}
    for key in pairs(map) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return keys
end

--- Counts the edits between two words; swapping neighbours is one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
    local rows = {}
    for i = 0, #a do
        local row, above = { [0] = i }, rows[i - 1]
        for j = 1, #b do
            row[j] = i == 0 and j
                or math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
            if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
                row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
            end
        end
        rows[i] = row
    end
    return rows[#a][#b]
end

--- Says which known word was probably meant, or else what would work.
---@param word string
---@param known string[]
---@param shown string[]? the words to list, when not all
---@return string
function report.hint(word, known, shown)
    local best, least = nil, #word <= 2 and 1 or #word <= 4 and 2 or 3
    for _, candidate in ipairs(#word <= 40 and known or {}) do
        local edits = distance(word:lower(), candidate:lower())
        if edits < least then
            best, least = candidate, edits
        end
    end
    return best and ("did you mean '%s'?"):format(best) or "use one of " .. table.concat(shown or known, ", ")
end

--- Refuses a word that is not among the known ones.
---@param what string
---@param word string
---@param known string[]
---@param shown string[]?
function report.unknown(what, word, known, shown)
    report.refuse("unknown %s '%s'; %s", what, report.brief(word), report.hint(word, known, shown))
end

return report
