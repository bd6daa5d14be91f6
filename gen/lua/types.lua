-- The twelve scalar types, however people spell them, and users' structs.
local report, text = require("report"), require("text")

---@class Type
---@field name string in device code
---@field id string in file names and messages
---@field class "integer"|"float"|"half"|"struct"
---@field size integer
---@field align integer
---@field math Type what expressions and accumulators see
---@field host string? in a C header
---@field signed boolean?
---@field unsigned Type? the unsigned type of the same size
---@field fields { name: string, type: Type, extents: integer[] }[]?

local types = {}
local spellings, ids = {}, {}

---@param type table
---@param others string further spellings
---@return Type
local function scalar(type, others)
    type.align, type.math = type.size, type.math or type
    types[type.name], ids[#ids + 1] = type, type.id
    for _, spelling in ipairs(text.split(("%s,%s,%s"):format(type.name, type.id, others), ",")) do
        spellings[spelling] = type
    end
    return type
end

for _, row in ipairs({ { 8, "char" }, { 16, "short" }, { 32, "int" }, { 64, "long", "long long" } }) do
    local bits, unsigned = row[1], nil
    for _, u in ipairs({ "u", "" }) do
        local id = u .. "int" .. bits
        local type = { name = (u == "" and "i" or u) .. bits, id = id, host = id .. "_t", size = bits // 8 }
        unsigned = unsigned or type
        type.class, type.signed, type.unsigned = "integer", u == "", unsigned
        local sign = type.signed and "signed " or "unsigned "
        local others = { type.host }
        for _, word in ipairs({ row[2], row[3] }) do
            others[#others + 1] = ("%s,%s,%s int,%s int"):format(u .. word, sign .. word, sign .. word, u .. word)
        end
        scalar(type, table.concat(others, ","))
    end
end
spellings.unsigned, spellings.signed, spellings.size_t = types.u32, types.i32, types.u64
scalar({ name = "float", id = "float", host = "float", class = "float", size = 4 }, "f32,float32")
scalar({ name = "double", id = "double", host = "double", class = "float", size = 8 }, "f64,float64")
scalar({ name = "f16", id = "half", class = "half", size = 2, math = types.float }, "__half,float16,_Float16")
scalar({ name = "bf16", id = "bfloat16", class = "half", size = 2, math = types.float }, "__nv_bfloat16,hip_bfloat16")

local LARGEST_STRUCT = 1024

--- Words that C lets people use, but C++ or OpenCL C does not.
types.foreign_keywords = text.set("class new delete this template typename namespace operator private public "
    .. "protected friend virtual using try catch throw export explicit mutable and or not xor "
    .. "half local global constant kernel generic pipe read_only write_only read_write")

--- The scalar type with this spelling, if there is one.
---@param spelling string
---@return Type?
function types.find(spelling)
    return spellings[text.trim(spelling):gsub("%s+", " ")]
end

---@param spelling string
---@return Type
function types.scalar(spelling)
    return types.find(spelling) or report.unknown("type", spelling, report.keys(spellings), ids)
end

--- An initializer that zeroes a value, with all the braces that compilers ask for.
---@param type Type
---@return string
function types.zero(type)
    if not type.fields then
        return type.class == "half" and "{0}" or "0"
    end
    local parts = {}
    for index, field in ipairs(type.fields) do
        parts[index] = ("{"):rep(#field.extents) .. types.zero(field.type) .. ("}"):rep(#field.extents)
    end
    return "{" .. table.concat(parts, ", ") .. "}"
end

--- Lays fields out as C does.
---@param name string
---@param fields { name: string, type: Type, extents: integer[]? }[]
---@return Type
function types.struct(name, fields)
    local type = { name = name, id = "struct", class = "struct", fields = fields, size = 0, align = 1 }
    for _, field in ipairs(fields) do
        local size, align = field.type.size, field.type.align
        field.extents = field.extents or {}
        for _, extent in ipairs(field.extents) do
            size = math.min(size * extent, 1 << 31)
        end
        type.size, type.align = (type.size + align - 1) // align * align + size, math.max(type.align, align)
    end
    type.size, type.math = (type.size + type.align - 1) // type.align * type.align, type
    return type
end

---@param body string
---@return { name: string, type: Type, extents: integer[] }[]
local function parse_fields(body)
    local fields, seen = {}, {}
    for declaration in body:gmatch("[^;%s][^;]*") do
        local type
        for _, declarator in ipairs(text.split(declaration, ",")) do
            local spelling, name, brackets = declarator:match("^([%w_%s]-)%f[%w_]([%a_][%w_]*)([%s%d%[%]]*)$")
            if not name or (spelling == "") ~= (type ~= nil) or brackets:gsub("%[%s*[1-9]%d*%s*%]", ""):find("%S") then
                report.refuse("cannot read the struct field '%s'; write fields like 'float x, y; int id[2];'",
                    report.brief(declaration))
            elseif types.foreign_keywords[name] or text.set("char short int long")[name] then
                report.refuse("a field cannot be named '%s', which is a keyword in C, C++ or OpenCL C", name)
            elseif seen[name] then
                report.refuse("the struct has two fields named '%s'", name)
            end
            type, seen[name] = type or types.scalar(text.trim(spelling)), true
            local extents = {}
            for digits in brackets:gmatch("%d+") do
                extents[#extents + 1] = #digits < 9 and tonumber(digits) or 1 << 30
            end
            fields[#fields + 1] = { name = name, type = type, extents = extents }
        end
    end
    return #fields > 0 and fields or report.refuse("a struct needs a field, like 'float x;'")
end

--- Reads a scalar's name or a struct's fields. Equal structs in one request are one type.
---@param spelling string
---@param structs Type[] the request's structs so far
---@return Type
function types.parse(spelling, structs)
    if not spelling:find("[;{]") then
        return types.scalar(spelling)
    end
    spelling = text.without_comments(spelling)
    local tag, body = spelling:match("^%s*struct%s*([%w_]*)%s*{(.*)}[%s;]*$")
    tag = tag ~= "" and tag or nil
    local fields = parse_fields(body or spelling)
    local key = (tag or "") .. text.join(fields, function(field)
        return (" %s %s[%s]"):format(field.type.name, field.name, table.concat(field.extents, " "))
    end)
    for _, known in ipairs(structs) do
        if known.key == key then
            return known
        elseif tag and known.tag == tag then
            report.refuse("two different structs are named '%s'", tag)
        end
    end
    local type = types.struct("struct_" .. (tag or #structs + 1), fields)
    if type.size > LARGEST_STRUCT then
        report.refuse("the struct has %d bytes; the limit is %d", type.size, LARGEST_STRUCT)
    end
    type.key, type.tag, type.id = key, tag, tag or "struct"
    structs[#structs + 1] = type
    return type
end

return types
