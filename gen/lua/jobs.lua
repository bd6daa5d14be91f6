-- Turns the command's flags into jobs: the cross product of its lists, each with a name.
local flags, library, report = require("flags"), require("library"), require("report")
local request, text, types = require("request"), require("text"), require("types")

local jobs = {}

local MOST_JOBS = 4096
-- The flags beside --type that take types, and their words in a file's name.
local TYPE_FLAGS = { "value-type", "edge-type", "out-type", "index-type", "offset-type", "counted" }
local LABELS = {
    ["value-type"] = "", ["out-type"] = "to_", ["index-type"] = "index_", ["offset-type"] = "offsets_",
    ["edge-type"] = "edges_", counted = "counted_",
}

--- The command's own flags. Those with `list` give a cross product.
jobs.flags = {
    { name = "type", value = "T[,T]", help = "the input's type; A+B for several inputs, KIND:T for constant, "
        .. "counting or rows, none for no input" },
    { name = "out-type", value = "T[,T]", help = "the output's type, by default the input's or uint32 for a "
        .. "histogram; A+B for several" },
    { name = "value-type", value = "T[,T]", help = "the type of keys' values or of flags, by default int32" },
    { name = "edge-type", value = "T[,T]", help = "the type of a histogram's edges, by default the samples'" },
    { name = "index-type", value = "T[,T]", help = "the type of indices, by default int64" },
    { name = "offset-type", value = "T[,T]", help = "the type of segments' offsets, by default that of indices; "
        .. "none for rows of one length" },
    { name = "counted", value = "T[,T]", help = "read the length from an integer of this type on the device" },
    { name = "values", value = "NAME:T[,...]", help = "named run-time values; T[] is a device array" },
    { name = "only", value = "NAME[,NAME]", help = "these primitives, instead of all that suit the flags" },
    { name = "backend", value = "B[,B]", help = "cuda, hip or opencl; by default all" },
    { name = "arch", value = "A[,A]", help = "tune for one architecture, such as sm_90, gfx1030 or cpu" },
    { name = "name", value = "NAME", help = "the name of the files and symbols" },
}

--- Every option that some primitive declares.
---@return table<string, Option>
function jobs.options()
    local all = {}
    for _, primitive in ipairs(library.primitives()) do
        for _, option in ipairs(library.declaration(primitive).options) do
            all[option.name] = option
        end
    end
    return all
end

--- A short, stable tag for text that cannot stand in a name.
---@param s string
---@return string
local function digest(s)
    return ("%06x"):format(text.hash(s) >> 8)
end

---@param spellings string
---@return string
local function type_label(spellings)
    return text.join(text.split(spellings, "+"), function(spelling)
        local kind, rest = spelling:match("^(%a+):(.*)$")
        local type = spelling ~= "none" and types.parse(rest or spelling, {})
        local id = not type and "none" or type.id == "struct" and "struct" .. digest(type.key) or type.id
        return (kind and kind .. "_" or "") .. id
    end, "_")
end

--- Names a job by its primitive, its type, and each option that was given.
---@param primitive string
---@param choice table<string, string|true>
---@param options Option[]
---@return string
local function name_of(primitive, choice, options)
    local parts = { primitive, type_label(choice.type) }
    for _, flag in ipairs(TYPE_FLAGS) do
        parts[#parts + 1] = choice[flag] and LABELS[flag] .. type_label(choice[flag])
    end
    parts[#parts + 1] = choice.values and "values" .. digest(choice.values)
    for _, option in ipairs(options) do
        local value = choice[option.name]
        if value == true then
            parts[#parts + 1] = option.name
        elseif value then
            local word = (value:find("^%w+$") or value:find("^%d+:%d+$")) and #value <= 12 and value:gsub(":", "_")
            parts[#parts + 1] = word and (option.label or option.name .. "_") .. word or option.name .. digest(value)
        end
    end
    parts[#parts + 1] = choice.arch and choice.arch:gsub("%+", "_on"):gsub("%-", "_off"):gsub(":", "_") or nil
    return table.concat(parts, "_")
end

---@param spellings string
---@return Description[]
local function describe(spellings)
    return text.map(spellings == "none" and {} or text.split(spellings, "+"), function(spelling)
        return { spelling = spelling }
    end)
end

---@param spelling string?
---@return string
local function without_kind(spelling)
    return (spelling or "none"):match("^%a+:(.*)$") or spelling or "none"
end

--- The inputs: --type's, and those whose ports say where their type comes from.
---@param primitive string
---@param ports Port[]
---@param choice table<string, string|true>
---@return Description[] inputs, table<string, string> spellings by port
local function inputs_of(primitive, ports, choice)
    local given, inputs, spellings, taken, derives, short = describe(choice.type), {}, {}, 0, false, 0
    for _, port in ipairs(ports) do
        local derived = port.like and without_kind(spellings[port.like])
            or port.value and (choice["value-type"] or "int32")
            or port.index and (choice["offset-type"] or without_kind(choice["index-type"] or "int64"))
            or port.edge and (choice["edge-type"] or without_kind(spellings[ports[1].name])) or port.usual
        local own = derived and { { spelling = derived } }
            or { table.unpack(given, taken + 1, math.min(#given, taken + (port.most or 1))) }
        inputs, spellings[port.name] = text.concat(inputs, own), own[1] and own[1].spelling
        taken, derives = taken + (derived and 0 or #own), derives or derived
        short = short + math.max(0, (port.least or 1) - #own)
    end
    if derives and #given ~= taken + short then
        report.unsuited("%s takes %d in --type, not %d", primitive, taken + short, #given)
    end
    return derives and inputs or given, spellings
end

--- The outputs. Where several ports are not indices, --out-type's types go to them in turn.
---@param primitive string
---@param ports Port[]
---@param choice table<string, string|true>
---@param spellings table<string, string> of the inputs
---@return Description[]
local function outputs_of(primitive, ports, choice, spellings)
    local typed, outputs = #text.map(ports, function(port) return not port.index end), {}
    local given = typed > 1 and choice["out-type"] and text.split(choice["out-type"], "+") or { choice["out-type"] }
    if #given > typed then
        report.unsuited("%s takes %d in --out-type, not %d", primitive, typed, #given)
    end
    for _, port in ipairs(ports) do
        local own = port.index and (choice["index-type"] or "int64") or table.remove(given, 1) or port.usual
            or without_kind(port.like and spellings[port.like] or port.value and (choice["value-type"] or "int32")
                or text.split(choice.type, "+")[1])
        outputs = text.concat(outputs, own == "none" and port.optional and { { spelling = own } } or describe(own))
    end
    return outputs
end

---@param primitive string
---@param declaration Declaration
---@param choice table<string, string|true>
local function check_type_flags(primitive, declaration, choice)
    local all = text.concat(declaration.inputs, declaration.outputs)
    for _, rule in ipairs({ { "value-type", "values", all, "value" }, { "index-type", "indices", all, "index" },
        { "offset-type", "offsets", declaration.inputs, "index" }, { "edge-type", "edges", all, "edge" } }) do
        local flag, noun, ports, mark = table.unpack(rule)
        if choice[flag] and #text.map(ports, function(port) return port[mark] end) == 0 then
            report.unsuited("%s has no %s, so it takes no %s", primitive, noun, flag)
        end
    end
end

---@param primitive string
---@param declaration Declaration
---@param choice table<string, string|true>
---@return Job
local function job_of(primitive, declaration, choice)
    check_type_flags(primitive, declaration, choice)
    local inputs, spellings = inputs_of(primitive, declaration.inputs, choice)
    local outputs = outputs_of(primitive, declaration.outputs, choice, spellings)
    local job = { primitive = primitive, backend = choice.backend, arch = choice.arch, flags = {} }
    local first = inputs[1] or outputs[1] or {}
    job.inputs, job.outputs, first.counted = inputs, outputs, choice.counted
    job.values = text.map(choice.values and text.split(choice.values, ",") or {}, function(value)
        local name, spelling = value:match("^(.-):(.*)$")
        if not name then
            report.refuse("cannot read the value '%s'; write it like limit:float or table:int[]", report.brief(value))
        end
        return { name = name, spelling = spelling:match("^(.*)%[%]$") or "constant:" .. spelling }
    end)
    local declared = flags.by_name(declaration.options)
    for _, name in ipairs(choice.options) do
        if not declared[name] then
            report.unsuited("%s has no option '%s'; it has %s", primitive, name, text.join(declaration.options))
        end
        job.flags[#job.flags + 1] = { name = name, value = choice[name] }
    end
    return job
end

--- The back ends and architectures that the flags ask for.
---@param given table<string, string|true>
---@return { backend: string, arch: string? }[]
local function targets_of(given)
    local targets = library.data("dialect/targets")
    local backends = given.backend and text.split(given.backend, ",") or targets.backends
    local wanted = text.set(table.concat(backends, " "))
    local plain = text.map(backends, function(backend) return { backend = targets.target(backend).backend } end)
    if not given.arch then
        return plain
    end
    local list = text.map(text.split(given.arch, ","), function(arch)
        local backend = targets.target(nil, arch).backend
        if wanted[backend] == nil then
            report.refuse("%s is an architecture of %s, which --backend leaves out", arch, backend)
        end
        wanted[backend] = false
        return { backend = backend, arch = arch }
    end)
    return text.concat(list, text.map(plain, function(one) return given.backend and wanted[one.backend] and one end))
end

---@param given table<string, string|true>
---@return table<string, string|true>[]
local function cross_product(given)
    local all = jobs.options()
    local options = text.map(report.keys(given), function(name) return all[name] and name end)
    local choices = text.map(targets_of(given), function(target)
        target.options = options
        return target
    end)
    for _, name in ipairs(text.concat({ "type" }, TYPE_FLAGS, { "values" }, options)) do
        local option, value = all[name], given[name]
        local words = option and option.values and value ~= true and value and value:find("^[%a,]+$")
        local list = value and (option and option.kind == "number" or words or not option and name ~= "values")
        local values, grown = list and text.split(value, ",") or { value or false }, {}
        if #choices * #values > MOST_JOBS then
            report.refuse("the lists give more than %d combinations", MOST_JOBS)
        end
        for _, choice in ipairs(choices) do
            for _, one in ipairs(values) do
                grown[#grown + 1] = setmetatable({ [name] = one or nil }, { __index = choice })
            end
        end
        choices = grown
    end
    return choices
end

--- Calls `act` for each job. A primitive that does not suit the flags is left out, unless it was asked for by name.
---@param given table<string, string|true>
---@param act fun(request: Request, name: string)
function jobs.each(given, act)
    if not given.type then
        report.refuse("--type is needed, like --type=float")
    elseif given.name and not given.name:find("^%a[%w_]*$") then
        report.refuse("--name needs a C name, not '%s'", report.brief(given.name))
    end
    local primitives = given.only and text.split(given.only, ",") or library.primitives()
    local declarations = text.map(primitives, library.declaration)
    for _, choice in ipairs(cross_product(given)) do
        local refusals = {}
        for index, primitive in ipairs(primitives) do
            local declaration = declarations[index]
            local done, problem = pcall(function()
                local checked = request.new(job_of(primitive, declaration, choice))
                act(checked, given.name or name_of(primitive, choice, declaration.options))
            end)
            -- Expressions that were written for --type need not suit values of the default type.
            local guessed = not choice["value-type"]
                and #text.map(declaration.inputs, function(port) return port.value end) > 0
                and (choice.op or choice.init or choice.map)
            if not done and (given.only or not (problem.unsuited or guessed and problem.message)) then
                error(problem, 0)
            end
            refusals[#refusals + 1] = not done and problem.message or nil
        end
        if #refusals == #primitives then
            report.refuse("no primitive suits these flags:\n  %s", table.concat(refusals, "\n  "))
        end
    end
end

return jobs
