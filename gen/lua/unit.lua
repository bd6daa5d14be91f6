-- Expands a primitive's template and the pieces that it uses into one unit of source.
local library, report, scope = require("library"), require("report"), require("scope")
local text, tuning, types = require("text"), require("tuning"), require("types")

---@class Kernel
---@field name string
---@field threads integer
---@field fields Field[]
---@field dynamic_bytes integer the shared memory that each launch must ask for
---@field text string

---@class Wishes
---@field shared { type: string|table, bytes: integer }? the shared memory `s`, and a bound on its size
---@field resident integer? how many blocks should fit a multiprocessor

---@class Unit
---@field request Request
---@field name string
---@field standalone boolean it becomes a file with a launcher, and not a plan
---@field chunks string[] the pieces, each after those that it uses
---@field kernels Kernel[]
---@field hidden (Operand|Field)[] the named values and ambient operands
---@field named table? their bundle, once it is written
---@field host string
---@field state_bytes integer
---@field faults { code: integer, message: string }[] what its kernels can report
---@field dialect table
---@field piece table the piece being expanded
---@field lines string[] its output so far
---@field api table
local Unit = {}
Unit.__index = Unit

local ARGUMENT_BYTES, STATE_ALIGNMENT, SHORT_LOOP = 4096, 256, 4

--- Closes a list that holds the hidden bundle and nothing else.
---@param first string
---@param second string
---@return string|false
local function alone(first, second)
    local hidden = first == "VALUES" or first == "primgen_values"
    return hidden and (second == "" or second == "void") and "(" .. first .. ")"
end

--- Runs a function and returns what it wrote, with single blank lines.
---@param write function
---@return string
function Unit:capture(write)
    local outer = self.lines
    self.lines = {}
    write()
    local lines, gap = {}, false
    for _, line in ipairs(self.lines) do
        local blank = not line:find("%S")
        lines[#lines + 1] = not blank and (gap and #lines > 0 and "\n" .. line or line) or nil
        gap = blank
    end
    self.lines = outer
    local written = table.concat(lines, "\n")
    return self.named and written:gsub("%(([%a_]+), (%l*)%)", alone) or written
end

--- Runs a function and adds what it wrote ahead of the piece being expanded.
---@param write function
function Unit:chunk(write)
    local written = self:capture(write)
    self.chunks[#self.chunks + 1] = written ~= "" and written or nil
end

--- Identifies a set of parameters: named tables among them by identity, and others by their items.
---@param parameters table
---@return string
local function identify(parameters)
    local parts = {}
    for key, value in pairs(parameters) do
        local unnamed = type(value) == "table" and not value.name
        parts[#parts + 1] = key .. "=" .. (unnamed and identify(value) or type(value) .. tostring(value))
    end
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
end

---@param wanted string
---@return string
function Unit:unique(wanted)
    self.taken[wanted] = (self.taken[wanted] or 0) + 1
    return self.taken[wanted] > 1 and wanted .. "_" .. self.taken[wanted] or wanted
end

--- Names an instance by its piece, and by its shape or type.
---@param path string
---@param parameters table
---@return string
local function name_of(path, parameters)
    local name = path:gsub("^thread/", ""):gsub("^device/", ""):gsub("%W", "_")
    local label = type(parameters.shape) == "table" and parameters.shape.label
        or type(parameters.T) == "table" and parameters.T.name
    return label and name .. "_" .. label or name
end

--- Expands a piece once for each set of parameters, ahead of its user.
---@param path string
---@param parameters table?
---@return table piece
function Unit:use(path, parameters)
    parameters = parameters or {}
    local key = path .. identify(parameters)
    local piece, user = self.pieces[key], self.piece
    if not piece then
        piece = { name = self:unique(parameters.name or name_of(path, parameters)) }
        for _, value in pairs(parameters) do
            piece.takes_values = piece.takes_values or type(value) == "table" and value.takes_values
        end
        self.piece, self.pieces[key] = piece, piece
        local own = { self = piece, parameters = parameters }
        self:chunk(function() library.run(path, library.environment(own, parameters, self.api)) end)
        self.piece = user
    end
    user.takes_values = user.takes_values or piece.takes_values
    return piece
end

--- Reads a parameter such as "i64 n" or "const float *keys".
---@param declaration string
---@return Field
local function field_from(declaration)
    local const, type, star, name = declaration:match("^(const )%s*([%w_]+)%s*(%*?)%s*([%w_]+)$")
    if not const then
        type, star, name = declaration:match("^([%w_]+)%f[^%w_]%s*(%*?)%s*([%w_]+)$")
    end
    if not type or star == "" and type ~= "i64" then
        error(("a parameter is an i64 or a pointer, not '%s'"):format(declaration), 0)
    end
    return { name = name, kind = star == "" and "number" or "buffer", type = { name = type }, const = const ~= nil }
end

--- Flattens declarations, operands and bundles into fields, and the lines that open a kernel.
---@param list (string|table)[]
---@return Field[] fields, string[] opening
local function flatten(list)
    local fields, opening = {}, {}
    for _, item in ipairs(list) do
        local group = type(item) == "string" and { fields = { field_from(item) } } or item
        fields, opening = text.concat(fields, group.fields or { group }), text.concat(opening, group.opening or {})
    end
    return fields, opening
end

---@param field Field
---@return string
local function declare(field)
    local pointer = field.kind == "buffer" and (field.const and "GLOBAL const %s *%s" or "GLOBAL %s *%s")
    return (pointer or "%s %s"):format(field.type.name, field.name)
end

--- Writes a struct of kernel parameters, so that pieces can pass them on as one.
---@param variable string
---@param list (string|table)[]
---@param type_name string?
---@return table bundle
function Unit:bundle(variable, list, type_name)
    local fields, name = flatten(list), self:unique(type_name or variable .. "_t")
    local members = text.join(fields, function(field) return "    " .. declare(field.member or field) .. ";\n" end, "")
    members = #fields > 0 and members or "    int unused;\n"
    self.chunks[#self.chunks + 1] = ("typedef struct {\n%s} %s;"):format(members, name)
    local arguments = text.join(fields)
    local opening = ("const %s %s = {%s};"):format(name, variable, #fields > 0 and arguments or "0")
    return { name = name, fields = fields, opening = { opening, ("(void)%s;"):format(variable) } }
end

--- Adds an operand or a declaration to the hidden bundle. A piece that is given the result as a parameter can read it.
---@param item Operand|string
---@return table
function Unit:ambient(item)
    if self.named or #self.kernels > 0 then
        error("ambient() must come before any kernel, and any piece that reads named values", 0)
    end
    local fields = flatten({ item })
    for _, field in ipairs(fields) do
        -- A kernel's own parameter may have the same name.
        local parameter = { name = "ambient_" .. field.name, member = field }
        self.hidden[#self.hidden + 1] = setmetatable(parameter, { __index = field })
    end
    local handle = { name = "primgen_values." .. fields[1].name, takes_values = true }
    return setmetatable(handle, { __index = type(item) == "table" and item or fields[1] })
end

--- The hidden bundle, unless it is empty. It is written when first needed, so that a template can add to it.
---@return table? bundle
function Unit:hidden_bundle()
    self.named = self.named or #self.hidden > 0 and self:use("thread/named", { members = self.hidden }).bundle or nil
    return self.named
end

--- Declares a kernel's shared memory as `s`.
---@param kernel Kernel
---@param shared { type: string|table, bytes: integer }
---@return string check of its size, string[] opening
function Unit:share(kernel, shared)
    local name, target = shared.type.name or shared.type, self.request.target
    if shared.bytes > target.most_shared_bytes then
        report.refuse("%s needs %d bytes of shared memory, and %s has %d", self.request.primitive, shared.bytes,
            target.name, target.most_shared_bytes)
    end
    local check = ("typedef char %s_fits_its_shared_memory[sizeof(%s) <= %d ? 1 : -1];\n\n"):format(kernel.name, name,
        shared.bytes)
    if shared.bytes > target.shared_bytes then
        kernel.dynamic_bytes = shared.bytes
        return check, self.dialect.dynamic_shared(name)
    end
    return check, { "BLOCK_SHARED " .. name .. " shared_memory;", "SHARED " .. name .. " *const s = &shared_memory;" }
end

--- Writes a kernel. Named values are added to its parameters.
---@param suffix string
---@param threads integer
---@param list (string|table)[]
---@param body function
---@param wishes Wishes?
---@return Kernel
function Unit:kernel(suffix, threads, list, body, wishes)
    local fields, opening = flatten(text.concat(list, { self:hidden_bundle() }))
    local kernel = { name = self:unique(self.name .. "_" .. suffix), threads = threads, fields = fields }
    local parameters, lines, bytes, check = {}, {}, 0, ""
    wishes, kernel.dynamic_bytes = wishes or {}, 0
    if wishes.shared then
        check, lines = self:share(kernel, wishes.shared)
    end
    for _, field in ipairs(fields) do
        local parameter, line = self.dialect.parameter(field, declare(field))
        parameters[#parameters + 1], lines[#lines + 1] = parameter, line
        bytes = bytes + (field.kind == "value" and field.type.size + 8 or 16)
    end
    if bytes > ARGUMENT_BYTES then
        report.refuse("the constants and arrays need %d bytes of arguments; the limit is %d", bytes, ARGUMENT_BYTES)
    end
    local code = self:capture(body)
    -- A bundle that the body reads needs no cast to keep compilers quiet.
    opening = text.map(opening, function(line)
        local variable = line:match("^%(void%)(.*);$")
        return not (variable and code:find("%f[%w_]" .. variable .. "[,.)]")) and line
    end)
    lines = text.concat(lines, self.dialect.opening, opening, { code }, self.dialect.closing(code))
    local head = self.dialect.kernel(threads, wishes.resident) .. " void " .. kernel.name
    local separator = #head + #table.concat(parameters, ", ") > 117 and "\n    " or ""
    kernel.text = check .. ("%s(%s%s)\n{\n    %s\n}"):format(head, separator,
        table.concat(parameters, separator == "" and ", " or "," .. separator),
        (table.concat(lines, "\n"):gsub("\n%f[^\n]", "\n    ")))
    self.kernels[#self.kernels + 1] = kernel
    return kernel
end

---@param value any
---@param source string
---@param opening string? the rest of a function's name, and its parenthesis
---@param defining boolean?
---@return string
function Unit:splice(value, source, opening, defining)
    local spliced = type(value) == "table" and value.name or math.type(value) == "integer" and tostring(value) or value
    if type(spliced) ~= "string" then
        error(("cannot splice '%s', which is %s"):format(source, math.type(value) or type(value)), 2)
    end
    local named = opening and type(value) == "table" and value.takes_values and self:hidden_bundle()
    return spliced .. (opening or "") .. (named and (defining and "VALUES, " or "primgen_values, ") or "")
end

--- The functions and facts that every template sees.
---@return table
function Unit:interface()
    local request, needed = self.request, {}
    local api = { request = request, options = request.options, target = request.target, unit = self }
    function api.primitive() end
    function api._splice(...)
        return self:splice(...)
    end
    function api._write(...)
        self.lines[#self.lines + 1] = table.concat({ ... })
    end
    function api._indented(indent, write)
        local first = #self.lines + 1
        write()
        for index = first, #self.lines do
            self.lines[index] = indent .. self.lines[index]
        end
    end
    -- Compilers take longer to unroll a short loop than to read its steps written out.
    function api.each(count, step)
        if count > SHORT_LOOP then
            api._write(("UNROLLED for (int k = 0; k < %d; k++) {"):format(count))
            api._indented("    ", function() step("k") end)
            api._write("}")
        end
        for k = 0, count > SHORT_LOOP and -1 or count - 1 do
            step(k)
        end
    end
    for _, method in ipairs({ "use", "bundle", "kernel", "ambient" }) do
        api[method] = function(...) return self[method](self, ...) end
    end
    function api.need(part)
        if not needed[part] then
            needed[part] = true
            self:chunk(self.dialect.parts[part] or function() self:use("thread/" .. part) end)
        end
    end
    function api.call(piece, ...)
        return self:splice(piece, "call", "(") .. table.concat({ ... }, ", ") .. ")"
    end
    function api.tune(...)
        return tuning.choose(request, ...)
    end
    function api.arguments(...)
        return text.join((flatten({ ... })))
    end
    function api.state(bytes)
        local offset = self.state_bytes
        self.state_bytes = offset + (bytes + STATE_ALIGNMENT - 1) // STATE_ALIGNMENT * STATE_ALIGNMENT
        return ("state_at(%d)"):format(offset)
    end
    function api.host(body)
        local hidden = text.join(flatten(self.hidden), function(one) return ", " .. (one.member or one).name end, "")
        self.host = self:capture(body):gsub("%f[%w_]launch(%b())", function(list)
            return "launch" .. list:sub(1, -2) .. hidden .. ")"
        end)
    end
    scope.install(self, api)
    return api
end

--- Notes a fault that a kernel can report. Its code is a hash of the message, so that units need not agree on numbers.
---@param reason string
---@return integer code
function Unit:fault(reason)
    local message = self.request.primitive .. ": " .. reason
    local code = math.max(text.hash(message), 1)
    if not self.faults[message] then
        self.faults[message], self.faults[#self.faults + 1] = true, { code = code, message = message }
    end
    return code
end

--- Tells whether the host logic has this name in it.
---@param name string
---@return boolean
function Unit:mentions(name)
    return self.host:find("%f[%w_]" .. name .. "%f[^%w_]") ~= nil
end

--- Expands a request.
---@param request Request
---@param name string? for a file with a launcher; without it, the unit is for the runtime
---@return Unit
function Unit.expand(request, name)
    local self = setmetatable({ request = request, standalone = name ~= nil, state_bytes = 0, piece = {} }, Unit)
    self.name = name or request.primitive:gsub("%W", "_") .. "_" .. request.type.id
    self.chunks, self.kernels, self.pieces, self.taken, self.hidden = {}, {}, {}, {}, text.concat(request.values)
    self.faults, self.api = {}, self:interface()
    self.dialect = self:use("dialect/" .. request.target.backend)
    self:use("thread/basics")
    for _, operand in ipairs(text.concat(request.inputs, request.outputs, request.values)) do
        self:use("thread/type", { T = operand.type or types.i32 })
    end
    if request.options.prelude then
        self:use("thread/prelude")
    end
    self:use("device/" .. request.primitive, { name = self.name })
    tuning.check(request)
    self.host = self.host or report.refuse("the template device/%s has no host logic", request.primitive)
    for _, operand in ipairs(text.concat(request.inputs, request.outputs)) do
        if operand.count and not self:mentions(operand.count.name) then
            report.unsuited("%s cannot read the length of '%s' from the device", request.primitive, operand.name)
        end
    end
    if self.dialect.preface then
        table.insert(self.chunks, 1, self.dialect.preface(self.kernels))
    end
    return self
end

--- Joins chunks into source. After a user's lines, "#line" goes back to counting ours.
---@param chunks string[]
---@param file string
---@return string
function Unit.join(chunks, file)
    local source, line = table.concat(chunks, "\n\n") .. "\n", 1
    return not source:find("#line\n", 1, true) and source or (source:gsub("([^\n]*)\n", function(content)
        line = line + 1
        return content == "#line" and ('#line %d "%s"\n'):format(line, file) or nil
    end))
end

return Unit
