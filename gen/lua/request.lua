-- Checks a call's arrays against a primitive's declaration, and names them for kernels and host logic.
local flags, library, report = require("flags"), require("library"), require("report")
local text, types = require("text"), require("types")

---@class Field one argument of a kernel or of host logic
---@field name string
---@field kind "buffer"|"number"|"value"
---@field type Type|{ name: string }
---@field const boolean?
---@field slot integer?
---@field known string? what it must equal, so that a launcher need not ask for it
---@field member Field? the ambient field that this parameter carries

---@class Operand
---@field name string
---@field kind "array"|"rows"|"constant"|"counting"|"none"
---@field stored boolean? it is in device memory
---@field type Type?
---@field counted Type?
---@field port Port?
---@field fields Field[]
---@field count Field? where its length is on the device
---@field row_length Field? for host logic, if its port asks; 0 if it has no rows
---@field size Field? the size that its length sets or must reach
---@field partners table<Operand, boolean>? the inputs that an output may be
---@field terms Field[]? the two sizes whose sum it must reach

---@class Description an operand as the runtime or the command gives it
---@field spelling string a type, perhaps after a kind and a colon
---@field counted string?
---@field size string?
---@field name string?

---@class Job
---@field primitive string
---@field backend string?
---@field arch string?
---@field inputs Description[]
---@field outputs Description[]
---@field values Description[]
---@field flags Flag[]|string

---@class Request
---@field primitive string
---@field declaration Declaration
---@field options table<string, any>
---@field target table
---@field inputs Operand[]
---@field outputs Operand[]
---@field values Operand[]
---@field structs Type[]
---@field sizes Field[]
---@field fields Field[] all that host logic is given
---@field slots integer
---@field tuned table<string, boolean>? for each key of the option tuning, whether a table has had it

local request = {}

-- An operand's slots are its data, count, row length and pitch, as runtime/operands.c fills them.
local SLOTS_PER_OPERAND, MOST = 4, 16
local KINDS = { "array", "rows", "constant", "counting" }
local RESERVED = "^([xXT]%d*)$"

---@param description Description
---@param structs Type[]
---@return Operand
local function operand(description, structs)
    if description.spelling == "none" then
        return { kind = "none" }
    end
    local kind, spelling = description.spelling:match("^(%a+):(.*)$")
    if kind and not text.set(table.concat(KINDS, " "))[kind] then
        report.unknown("kind of array", kind, KINDS)
    end
    local type = types.parse(spelling or description.spelling, structs)
    if description.size and tonumber(description.size) ~= type.size then
        report.refuse("the fields '%s' take %d bytes, but the struct's size was given as %s",
            report.brief(spelling or description.spelling), type.size, description.size)
    elseif kind == "counting" and type.class == "struct" then
        report.refuse("a counting input needs a scalar type")
    end
    local counted = description.counted and types.scalar(description.counted)
    if counted and (counted.class ~= "integer" or counted.size < 4) then
        report.refuse("a count is a 32- or 64-bit integer, not %s", counted.id)
    end
    kind = kind or "array"
    return { kind = kind, stored = kind == "array" or kind == "rows", type = type, counted = counted }
end

--- Deals operands out to the declared ports, and names them.
---@param self Request
---@param role "inputs"|"outputs"
local function connect(self, role)
    local operands, ports, least, most = self[role], self.declaration[role], 0, 0
    for _, port in ipairs(ports) do
        least, most = least + (port.least or 1), most + (port.most or 1)
    end
    if #operands < least or #operands > most then
        report.unsuited("%s takes %s %s, not %d", self.primitive, least == most and least or least .. " to " .. most,
            most == 1 and role:sub(1, -2) or role, #operands)
    end
    local at, spare = 1, #operands - least
    for _, port in ipairs(ports) do
        local extra = math.min(spare, (port.most or 1) - (port.least or 1))
        local count = (port.least or 1) + extra
        for index = 0, count - 1 do
            local one = operands[at + index]
            one.name, one.port = port.name .. (count > 1 and index or ""), port
            if one.kind == "none" and not port.optional then
                report.unsuited("%s needs its array '%s'", self.primitive, one.name)
            elseif role == "outputs" and (one.kind == "constant" or one.kind == "counting") then
                report.refuse("%s cannot write to '%s', which is a %s input", self.primitive, one.name, one.kind)
            elseif one.type and port.index and (one.type.class ~= "integer" or one.type.size < 4) then
                report.refuse("'%s' takes 32- or 64-bit integers, not %s", one.name, one.type.id)
            elseif one.counted and type(port.length) ~= "string" then
                report.refuse("'%s' has a fixed length, so it cannot be counted", one.name)
            end
        end
        at, spare = at + count, spare - extra
    end
end

---@param self Request
local function match_types(self)
    local inputs = {}
    for _, one in ipairs(self.inputs) do
        inputs[one.name] = one
    end
    for _, one in ipairs(text.concat(self.inputs, self.outputs)) do
        local like = one.port.like
        local model = like and (inputs[like] or report.unknown("input", like, report.keys(inputs)))
        if model and model.type and one.type and one.type ~= model.type then
            report.unsuited("%s: '%s' must have the type of '%s', which is %s, not %s%s", self.primitive, one.name,
                model.name, model.type.id, one.type.id == model.type.id and "another " or "", one.type.id)
        end
    end
end

--- An output in place may be the input that it names or is like, or else any but offsets: those are read all through
--- a call. Offsets are indices with a length of their own.
---@param self Request
local function find_partners(self)
    for _, output in ipairs(self.outputs) do
        local port = output.port
        local only = port.in_place ~= true and port.in_place or port.like
        output.partners = {}
        for _, input in ipairs(port.in_place and self.inputs or {}) do
            local offsets = input.port.index and input.port.length ~= port.length
            output.partners[input] = only == input.name or not only and not offsets
        end
    end
end

---@param self Request
---@param descriptions Description[]
local function name_values(self, descriptions)
    local seen = { a = true, b = true, i = true }
    for index, value in ipairs(self.values) do
        local name = descriptions[index].name
        if not name:find("^[%a_][%w_]*$") then
            report.refuse("a named value needs a C name, not '%s'", report.brief(name))
        elseif seen[name] or name:find(RESERVED) then
            report.refuse("the name '%s' is taken; give the value another", name)
        elseif value.kind ~= "array" and value.kind ~= "constant" or value.counted then
            report.refuse("the named value '%s' must be a constant or a plain device array", name)
        end
        seen[name], value.given, value.name = true, name, "named_" .. name
    end
end

--- Gives an operand the fields that it reaches a kernel in.
---@param self Request
---@param one Operand
---@param const boolean
local function add_fields(self, one, const)
    local function field(suffix, offset, kind, type)
        local name, slot = one.name .. suffix, self.slots + offset
        self.fields[#self.fields + 1] = { name = name, kind = kind, type = type, const = const, slot = slot }
        return self.fields[#self.fields]
    end
    one.fields = {}
    if one.kind == "counting" then
        one.fields[1] = field("", 0, "number", types.i64)
    elseif one.kind ~= "none" then
        one.fields[1] = field("", 0, one.kind == "constant" and "value" or "buffer", one.type)
    end
    if one.kind == "rows" then
        one.fields[2], one.fields[3] = field("_length", 2, "number", types.i64), field("_pitch", 3, "number", types.i64)
    end
    if one.port and one.port.rows then
        one.row_length = field("_row_length", 2, "number", types.i64)
        one.row_length.known = one.kind == "none" and "0" or one.kind == "rows" and one.fields[2].name or nil
    end
    if one.counted then
        one.count = field("_count", 1, "buffer", one.counted)
        one.count.const = true
    end
    self.slots = self.slots + SLOTS_PER_OPERAND
end

--- Finds the sizes that an operand's length names. One that only absent arrays have is 0.
---@param self Request
---@param one Operand
local function add_size(self, one)
    local length = one.port.length
    local terms = { length:match("^([%w_]+) %+ ([%w_]+)$") }
    if #terms > 0 then
        one.terms = text.map(terms, function(term)
            return self.sizes[term] or report.refuse("the length of '%s' needs an earlier size %s", one.name, term)
        end)
        return
    elseif not self.sizes[length] then
        local field = { name = length, kind = "number", type = types.i64, slot = self.slots, known = "0" }
        self.sizes[length], self.sizes[#self.sizes + 1], self.fields[#self.fields + 1] = field, field, field
        self.slots = self.slots + 1
    end
    one.size = self.sizes[length]
    one.size.known = one.kind == "none" and one.size.known or nil
end

---@param self Request
local function lay_out(self)
    for _, one in ipairs(self.inputs) do
        add_fields(self, one, true)
    end
    for _, one in ipairs(self.outputs) do
        add_fields(self, one, false)
    end
    for _, one in ipairs(self.values) do
        add_fields(self, one, #self.outputs > 0)
    end
    for _, one in ipairs(text.concat(self.inputs, self.outputs)) do
        if type(one.port.length) == "string" then
            add_size(self, one)
        end
    end
end

---@param job Job
---@return Request
function request.new(job)
    local declaration = library.declaration(job.primitive)
    local self = { primitive = job.primitive, declaration = declaration, structs = {}, sizes = {}, fields = {} }
    local list = type(job.flags) == "string" and flags.split(job.flags, declaration.options) or job.flags
    self.options, self.slots = flags.resolve(list, job.primitive, declaration.options), 0
    self.target = library.data("dialect/targets").target(job.backend, job.arch, self.options.without)
    for _, role in ipairs({ "inputs", "outputs", "values" }) do
        if #job[role] > MOST then
            report.refuse("a call takes at most %d %s", MOST, role)
        end
        self[role] = text.map(job[role], function(description) return operand(description, self.structs) end)
    end
    connect(self, "inputs")
    connect(self, "outputs")
    match_types(self)
    find_partners(self)
    name_values(self, job.values)
    lay_out(self)
    local main = self.inputs[1] or self.outputs[1]
    self.type = main and main.type or report.refuse("%s needs an input or an output", job.primitive)
    return self
end

return request
