-- Writes the command's help and the reference page from the templates' declarations.
local jobs, library, report, text = require("jobs"), require("library"), require("report"), require("text")

local help = {}

local USAGE = [[
Usage: primgen --type=T [FLAG]... [DIR]            write sources into DIR, by default out
       primgen compile --arch=A --type=T [FLAG]... fill the cache without a GPU; print registers and spills
       primgen list                                the primitives
       primgen help NAME                           one primitive and its options
       primgen devices                             the devices that primgen can run on
       primgen cache [clear]                       show or empty the cache
       primgen --help | --version

Lists give their cross product. Types are spelt like float, f32, half, bfloat16, int, uint8_t or
'struct point { float x, y; }'.
]]

---@param option Option
---@return string flag, string meaning
local function describe(option)
    local value = ({ switch = "", number = "=N", expression = "=EXPR", text = "=TEXT" })[option.kind]
    local range = option.least and (", from %d to %d"):format(option.least, option.most) or ""
    local words = option.values and ": " .. table.concat(option.values, ", ") or ""
    local default = option.default and "; by default " .. option.default or ""
    return option.name .. value, option.help .. range .. words .. default
end

---@param flag string
---@param meaning string
---@return string
local function row(flag, meaning)
    return ("  --%-21s %s\n"):format(flag, meaning)
end

---@return string
function help.usage()
    local options = jobs.options()
    return USAGE .. "\nFlags:\n"
        .. text.join(jobs.flags, function(flag) return row(flag.name .. "=" .. flag.value, flag.help) end, "")
        .. "\nOptions of the primitives:\n"
        .. text.join(report.keys(options), function(name) return row(describe(options[name])) end, "")
end

---@return string
function help.list()
    return text.join(library.primitives(), function(name)
        return ("%-20s %s\n"):format(name, library.declaration(name).summary)
    end, "")
end

---@param ports Port[]
---@return string
local function arrays(ports)
    return text.join(ports, function(port)
        local notes = { port.length .. (port.length == 1 and " item" or " items") }
        notes[#notes + 1] = port.most and ("%d to %d arrays"):format(port.least, port.most)
        notes[#notes + 1] = port.like and "of the type of " .. port.like
        notes[#notes + 1] = port.index and "32- or 64-bit integers"
        notes[#notes + 1] = port.optional and "optional"
        local partner = port.in_place == true and (port.like or "an input") or port.in_place
        notes[#notes + 1] = partner and "may be " .. partner
        return ("%s (%s)"):format(port.name, table.concat(notes, "; "))
    end)
end

---@param name string
---@return string
function help.primitive(name)
    local declaration = library.declaration(name)
    return ("%s: %s\n\n%s\n\nInputs: %s\nOutputs: %s\n\nOptions:\n%s"):format(name, declaration.summary,
        declaration.about, arrays(declaration.inputs), arrays(declaration.outputs),
        text.join(declaration.options, function(option) return row(describe(option)) end, ""))
end

---@return string
function help.reference()
    local pages = text.join(library.primitives(), function(name)
        return ("\n## %s\n\n```\n%s```\n"):format(name, help.primitive(name))
    end, "")
    return "# Primitives\n\n`primgen help reference` writes this page from the templates' declarations. "
        .. "The C interface takes the same\noptions without the dashes.\n" .. pages
end

return help
