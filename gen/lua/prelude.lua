-- Prepares a user's helper code: qualifiers for the device, and names that clash with none of ours or a vendor's.
local literals, report, text, types = require("literals"), require("report"), require("text"), require("types")

local prelude = {}
local QUALIFIERS = text.set("static inline const constexpr __device__ __host__ __forceinline__ __constant__ DEVICE")
local ABSOLUTE = { abs = types.i32, labs = types.i64, llabs = types.i64 }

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

---@param spelling string
---@param scope Scope
---@return Type?
local function type_named(spelling, scope)
    spelling = text.trim(spelling):gsub("%s+", " ")
    return scope.types[spelling] or spelling == "bool" and types.u8 or types.find(spelling)
end

--- Notes a macro. Expressions expand it themselves, to see its type, unless #if or #undef may have a say.
---@param body string
---@param scope Scope
---@param certain boolean
local function directive(body, scope, certain)
    if body:find("^#%s*include") then
        report.refuse("prelude: #include is not available; math.h's functions and stdint.h's types are built in")
    end
    local name, rest = body:gsub("\\\n", " "):match("^#%s*define%s+([%w_]+)(.*)$")
    if name then
        local list = rest:match("^%b()")
        local parameters = list and text.map(text.split(list:sub(2, -2), ","), function(p) return p ~= "" and p end)
        scope.prelude[name] = { code = "user_" .. name }
        scope.macros[name] = certain and not rest:find("#") and not rest:find("...", 1, true)
            and { parameters = parameters, body = rest:sub(#(list or "") + 1) } or nil
    end
end

--- Notes a typedef, an enum or a struct, and tells whether it is still needed.
---@param body string
---@param scope Scope
---@return boolean
local function type_definition(body, scope)
    for constant in (body:match("^[%w%s]*%f[%w]enum[^{]*(%b{})") or ""):gmatch("[{,]%s*([%a_][%w_]*)") do
        scope.prelude[constant] = { code = "user_" .. constant, type = types.i32 }
    end
    local spelling, name = body:match("^typedef(.-)%f[%w_]([%w_]+)%s*;$")
    local type = name and (spelling:find("^%s*enum%f[%W]") and types.i32 or type_named(spelling, scope))
    if type and type == type_named(name, scope) then
        return false
    elseif name then
        scope.prelude[name], scope.types[name] = { code = "user_" .. name, is_type = true }, type or nil
    end
    return true
end

--- Notes a function or some constants, and gives them the qualifiers that the device needs.
---@param body string
---@param scope Scope
---@return string
local function definition(body, scope)
    local head, rest = body:match("^([%w_%s*]*)(.*)$")
    local plain = head:gsub("[%w_]+", function(word) return QUALIFIERS[word] and "" end)
    local spelling, first = plain:match("^%s*(.-)%s*([%a_][%w_]*)%s*$")
    if not first or spelling == "" then
        report.refuse("prelude: cannot read the declaration '%s'", report.brief(body))
    end
    local called = rest:find("^%(") ~= nil
    for _, declarator in ipairs(called and { first } or text.split(first .. rest, ",")) do
        local name, extents = declarator:match("^[%w_]*"), {}
        for _ in declarator:match("^[^=]*"):gmatch("%[") do
            extents[#extents + 1] = 0
        end
        local type = type_named(spelling, scope)
        scope.prelude[name] = { code = "user_" .. name, type = type, extents = extents, called = called }
    end
    return (called and "DEVICE " or "CONSTANT ") .. plain:gsub("^[ \t]+", "") .. rest
end

--- What a word of the prelude becomes, if anything.
---@param word string
---@param member boolean it names a field
---@param called boolean
---@param scope Scope
---@return string?
local function rename(word, member, called, scope)
    local own, single = scope.prelude[word], word:match("^(.*)f$")
    if types.foreign_keywords[word] then
        return "user_" .. word
    elseif member then
        return nil
    elseif own then
        return (called or not own.called) and own.code or nil
    elseif called and (literals.functions[word] or literals.functions[single]) then
        -- The dialects overload these, each in its own way, so wrappers convert the arguments as C does.
        return literals.functions[word] and scope.helper(word, types.double) or scope.helper(single, types.float)
    elseif called and ABSOLUTE[word] then
        return scope.helper("abs", ABSOLUTE[word])
    elseif literals.constants[word] then
        return "(" .. literals.constants[word][1] .. ")"
    end
    local type = word:find("_t$") or word:find("^u[%a%d]+$") and word ~= "unsigned"
    type = type and types.find(word) or scope.types["struct " .. word]
    return type and type.name or nil
end

--- Fills the scope with what the prelude defines.
---@param source string
---@param scope Scope
---@return string code with its lines where they were
---@return string[] aliases the typedefs that it needs before it
function prelude.prepare(source, scope)
    source = text.without_comments((source:gsub("^\xEF\xBB\xBF", ""):gsub("\r\n?", "\n")))
    local aliases = text.map(report.keys(scope.types), function(name)
        return name:find("^[TX]%d*$") and source:find("%f[%w_]" .. name .. "%f[^%w_]")
            and ("typedef %s %s;"):format(scope.types[name].name, name)
    end)
    local certain = not source:find("#%s*if") and not source:find("#%s*undef")
    local code = text.join(declarations(source), function(declaration)
        local space, body = declaration:match("^(%s*)(.*)$")
        if body:find("^#") then
            directive(body, scope, certain)
        elseif body:find("^typedef") or body:find("^%a+%s*[%w_]*%s*{") then
            body = type_definition(body, scope) and body or body:gsub("[^\n]", "")
        elseif not body:find("^static_assert") then
            body = body == ";" and "" or definition(body, scope)
        end
        return space .. body
    end, "")
    code = code:gsub("%f[%w_]long[ \t]+long%f[^%w_]", "long"):gsub("%f[%w_](%d[%xxX]*[uU]?)[lL][lL]", "%1l")
    code = code:gsub("%f[%w_]struct[ \t]+([%w_]+)", function(tag) return scope.types["struct " .. tag] and tag end)

    local fields = {}
    for start, body in code:gmatch("%f[%w_]struct[%s%w_]*()(%b{})") do
        for at in body:gmatch("()%f[%w_][%a_][%w_]*%s*[,;[]") do
            fields[start + at - 1] = true
        end
    end
    return code:gsub("()%f[%w_]([%a_][%w_]*)()", function(first, word, after)
        local member = fields[first] or code:sub(math.max(1, first - 2), first - 1):find("%.$") ~= nil
            or code:sub(math.max(1, first - 2), first - 1) == "->"
        return rename(word, member, code:find("^%s*%(", after) ~= nil, scope)
    end), aliases
end

return prelude
