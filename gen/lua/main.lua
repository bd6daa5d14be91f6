-- The generator's entry: takes the embedded files and a request, and answers with a list of strings.
local embedded, question = ...

--- Reads pairs of strings.
---@param format string
---@param record string
---@return fun(): string?, string?
local function pairs_in(format, record)
    local at = 1
    return function()
        if at <= #record then
            local first, second
            first, second, at = string.unpack(format, record, at)
            return first, second
        end
    end
end

local files = {}
for bytecode, path in pairs_in("s4z", embedded) do
    files[path] = bytecode
end
local loaded = { files = files }

---@param name string
---@return any
function require(name) -- luacheck: ignore 121
    loaded[name] = loaded[name] or assert(load(files["gen/lua/" .. name .. ".lua"]))()
    return loaded[name]
end

local report, text = require("report"), require("text")
local verbs = {}

--- The plan for one call of the C interface.
function verbs.plan(list)
    local job, operands = { inputs = {}, outputs = {}, values = {}, flags = "" }, nil
    for _, entry in ipairs(list) do
        local key, value = entry[1], entry[2]
        if type(job[key]) == "table" then
            operands = job[key]
            operands[#operands + 1] = { spelling = value }
        elseif key == "counted" or key == "size" or key == "name" then
            operands[#operands][key] = value
        elseif key:find("/") then
            require("library").add(key, value)
        else
            job[key] = value
        end
    end
    return require("plan").write(require("request").new(job))
end

---@param list string[][]
---@return table<string, string|true>
local function given_flags(list)
    local given, options = {}, require("jobs").options()
    for _, entry in ipairs(list) do
        local option = options[entry[1]]
        given[entry[1]] = option and option.kind == "switch" or entry[2]
    end
    return given
end

--- Paths and contents of the files that the command's flags ask for.
function verbs.files(list)
    local answer, seen = {}, {}
    require("jobs").each(given_flags(list), function(request, name)
        local backend = request.target.backend
        local unit = require("unit").expand(request, name .. "_" .. backend)
        require("host").compile(unit)
        for _, file in ipairs(unit:use("dialect/launcher", { stem = name }).files) do
            local path = backend .. "/" .. name .. file.extension
            if seen[path] and seen[path] ~= file.text then
                report.refuse("two different files would be named %s; give --name to one of them at a time", path)
            elseif not seen[path] then
                seen[path], answer[#answer + 1], answer[#answer + 2] = file.text, path, file.text
            end
        end
    end)
    return answer
end

--- A name and a plan for each of the command's jobs.
function verbs.plans(list)
    local answer, given = {}, given_flags(list)
    require("jobs").each(given, function(request, name)
        if not request.target.offline then
            report.refuse("compile needs a GPU architecture, like --arch=sm_90 or --arch=gfx1030")
        end
        local plan = require("plan").write(request)
        answer[#answer + 1] = name
        table.move(plan, 1, #plan, #answer + 1, answer)
    end)
    return answer
end

--- The name of each flag of the command, and whether it takes a value.
function verbs.flags()
    local answer, options = {}, require("jobs").options()
    for _, flag in ipairs(text.concat(require("jobs").flags, text.map(report.keys(options), function(name)
        return options[name]
    end))) do
        answer[#answer + 1], answer[#answer + 2] = flag.name, flag.kind == "switch" and 0 or 1
    end
    return answer
end

--- Refuses a word of the command line, with the nearest of the known words that follow it.
function verbs.unknown(list)
    local known = text.map({ table.unpack(list, 2) }, function(entry) return entry[2] end)
    report.unknown(list[1][1], list[1][2], known, #known > 12 and { "those that --help lists" } or nil)
end

function verbs.help(list)
    local help, topic = require("help"), list[1][2]
    return { list[1][1] == "primitive" and help.primitive(topic) or help[topic]() }
end

local list = {}
for key, value in pairs_in("zz", question) do
    list[#list + 1] = { key, value }
end
local done, answer = pcall(verbs[table.remove(list, 1)[2]], list)
if not done then
    error(type(answer) == "table" and answer.message or tostring(answer), 0)
end
return table.concat(answer, "\0") .. "\0"
