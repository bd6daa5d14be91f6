-- Prepares a user's helper code: qualifiers for the device, and names that clash with none of ours or a vendor's.
local literals, report, text, types = require("literals"), require("report"), require("text"), require("types")

local prelude = {}
local QUALIFIERS = text.set("static inline const constexpr __device__ __host__ __forceinline__ __constant__ DEVICE")
local TYPE_WORDS = "signed unsigned long short int char"

--- Splits the code into top-level declarations and directives, with the space before each.
---@param source string
---@return string[]
local function declarations(source)
    local list, start, at = {}, 1, 1
    while source:find("%S", at) do
        local stop = source:match("^%s*#()", at)
        if stop then
            repeat
                stop = (source:find("\n", stop, true) or #source) + 1
            until source:sub(stop - 2, stop - 1) ~= "\\\n" or stop > #source
        else
            local mark = source:find("[;{}]", at)
            stop = mark and (source:match("^;()", mark) or source:match("^%b{}()", mark))
            if not stop then
                report.refuse("prelude: a brace or semicolon is missing near '%s'",
                    report.brief(text.trim(source:sub(start))))
            end
        end
        -- Braces end a function, but a table or a type goes on to its semicolon.
        local piece = source:sub(start, stop - 1)
        if piece:find("^%s*#") or piece:find(";$") or piece:find("^[^{=]*%)%s*{") then
            list[#list + 1], start = piece, stop
        end
        at = stop
    end
    if source:find("%S", start) then
        report.refuse("prelude: a semicolon is missing after '%s'", report.brief(text.trim(source:sub(start))))
    end
    return list
end

--- Notes what one declaration defines, and gives it the qualifiers that the device needs.
---@param declaration string
---@param scope Scope
---@return string
local function declare(declaration, scope)
    local space, body = declaration:match("^(%s*)(.*)$")
    if body:find("^#%s*include") then
        report.refuse("prelude: #include is not available; math.h's functions and stdint.h's types are built in")
    end
    local name = body:match("^#%s*define%s+([%w_]+)")
        or body:find("^typedef") and body:match("([%w_]+)%s*;$")
    if name or body:find("^#") or body:find("^%a+%s*[%w_]*%s*{") or body:find("^static_assert") then
        for constant in (body:match("^enum[^{]*(%b{})") or ""):gmatch("[{,]%s*([%a_][%w_]*)") do
            scope.prelude[constant] = { code = "user_" .. constant, type = types.i32 }
        end
        if name then
            scope.prelude[name] = { code = "user_" .. name }
        end
        return declaration
    end
    local head, rest = body:match("^([%w_%s*]*)(.*)$")
    local plain = head:gsub("[%w_]+", function(word) return QUALIFIERS[word] and "" end)
    local spelling, declared = plain:match("^%s*(.-)%s*([%a_][%w_]*)%s*$")
    if not declared or spelling == "" then
        report.refuse("prelude: cannot read the declaration '%s'", report.brief(body))
    end
    local value = { code = "user_" .. declared, type = scope.types[spelling] or types.find(spelling), extents = {} }
    for _ in rest:match("^[^=(]*"):gmatch("%[") do
        value.extents[#value.extents + 1] = 0
    end
    scope.prelude[declared] = value
    return space .. (rest:find("^%(") and "DEVICE " or "CONSTANT ") .. plain:gsub("^[ \t]+", "") .. rest
end

--- Fills scope.prelude, and returns the code with its lines where they were.
---@param source string
---@param scope Scope
---@return string
function prelude.prepare(source, scope)
    source = text.without_comments((source:gsub("^\xEF\xBB\xBF", ""):gsub("\r\n?", "\n")))
    local code = text.join(declarations(source), function(declaration) return declare(declaration, scope) end, "")
    local type_words = text.set(TYPE_WORDS)
    code = code:gsub("%f[%w_]long[ \t]+long%f[^%w_]", "long"):gsub("%f[%w_](%d[%xxX]*[uU]?)[lL][lL]", "%1l")
    code = code:gsub("%f[%w_]struct[ \t]+([%w_]+)", function(tag) return scope.types["struct " .. tag] and tag end)
    return (code:gsub("()%f[%w_]([%a_][%w_]*)()", function(first, word, after)
        local base, called = word:match("^(.*)f$"), code:find("^%s*%(", after)
        if code:find("^%.", math.max(1, first - 1)) or type_words[word] then
            return nil
        elseif scope.prelude[word] then
            return scope.prelude[word].code
        elseif called and literals.functions[base] then
            return scope.math(base, types.float)
        elseif literals.constants[word] then
            return "(" .. literals.constants[word][1] .. ")"
        end
        local type = scope.types[word] or types.find(word)
        return type and (word:find("_t$") or word:find("^u") or scope.types[word]) and type.name or nil
    end))
end

return prelude
