-- Finds templates, built in or added by the application, and runs them where they can reach nothing else.
local report, text = require("report"), require("text")

local library = {}
---@type table<string, string>
local files = require("files")
local added = {}

local BASICS = {
    assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, tostring = tostring,
    type = type, math = math, string = string, table = table,
    concat = text.concat, join = text.join, map = text.map, keys = report.keys,
    refuse = report.refuse, unknown = report.unknown, unsuited = report.unsuited, comment = report.comment,
    types = require("types"),
}

--- Compiles an application's template as the build compiles ours.
---@param path string
---@param source string
function library.add(path, source)
    added[path] = true
    local chunk, problem = load(require("expander").translate(source), "@" .. path, "t")
    files["templates/" .. path .. ".tpl"] = chunk and string.dump(chunk) or function() error(problem, 0) end
end

---@param pattern string captures a name from a file's path
---@return string[]
local function names(pattern)
    return text.map(report.keys(files), function(path) return path:match(pattern) end)
end

--- Makes globals out of several tables. Reading a name that none has is an error, as it is most likely misspelt.
---@param ... table
---@return table
function library.environment(...)
    local tables = text.concat({ ... }, { BASICS })
    return setmetatable({}, {
        __index = function(globals, name)
            for _, candidate in ipairs(tables) do
                if candidate[name] ~= nil then
                    globals[name] = candidate[name]
                    return candidate[name]
                end
            end
            error(("'%s' is not defined"):format(name), 2)
        end,
    })
end

--- Runs a template.
---@param path string
---@param environment table
function library.run(path, environment)
    local file = files["templates/" .. path .. ".tpl"]
        or report.unknown("template", path, names("^templates/(.*)%.tpl$"))
    local chunk = type(file) == "function" and file or assert(load(file, path, "b", environment))
    chunk()
end

--- Runs a Lua file under templates/, if there is one.
---@param path string
---@return any
function library.data(path)
    local source = files["templates/" .. path .. ".lua"]
    return source and assert(load(source, path, "b", library.environment()))()
end

---@class Option
---@field name string
---@field kind "switch"|"number"|"expression"|"text"
---@field help string
---@field default any
---@field values string[]? the words that it takes, beside expressions if that is its kind
---@field least integer?
---@field most integer?
---@field label string? its form in a file's name, before the value

---@class Port
---@field name string
---@field length string|integer a size's name, the sum of two earlier sizes, or a number of items
---@field least integer? how many arrays it takes, if not exactly one
---@field most integer?
---@field optional boolean?
---@field index boolean?
---@field value boolean? the command gives it the value type
---@field main boolean? expressions call its type X or T, instead of the first port's
---@field like string? an input, whose type it must have
---@field rows boolean? host logic can read the length of its rows
---@field in_place boolean|string? an output that may be an input, or only the one of this name
---@field edge boolean? the command gives it the edge type
---@field usual string? its type, unless the command is given one

---@class Declaration
---@field summary string
---@field about string?
---@field inputs Port[]
---@field outputs Port[]
---@field options Option[]

--- Runs a template as far as its declaration.
---@param name string
---@return Declaration?, any problem
local function declared(name)
    local found
    local function primitive(declaration)
        found = declaration
        error(declaration)
    end
    local environment = library.environment({ primitive = primitive, _write = function() end })
    local _, problem = pcall(library.run, "device/" .. name, environment)
    return found, problem
end

---@return string[]
function library.primitives()
    return text.map(names("^templates/device/(.*)%.tpl$"), function(name) return declared(name) and name end)
end

---@param name string
---@return Declaration
function library.declaration(name)
    local declaration, problem = declared(name)
    if not declaration and added["device/" .. name] then
        report.refuse("the template device/%s must start with @primitive {...}%s", name,
            type(problem) == "string" and ": " .. problem or "")
    end
    declaration = declaration or report.unknown("primitive", name, library.primitives())
    local shared = library.data("options")
    declaration.inputs, declaration.outputs = declaration.inputs or {}, declaration.outputs or {}
    declaration.options = text.map(text.concat(declaration.options or {}, shared.everywhere), function(option)
        return type(option) == "table" and option or shared.named[option]
            or report.unknown("shared option", option, report.keys(shared.named))
    end)
    return declaration
end

return library
