-- Run at build time: compiles the generator's Lua and the templates, and prints them as a C array's bytes.
local expander = dofile("gen/lua/expander.lua")

local parts = {}
for _, path in ipairs(arg) do
    local source = assert(io.open(path, "rb")):read("a")
    local template = path:match("^templates/(.*)%.tpl$")
    local chunk = assert(load(template and expander.translate(source) or source, "@" .. (template or path)))
    parts[#parts + 1] = string.pack("s4z", string.dump(chunk), path)
end
for line in table.concat(parts):gmatch("..?.?.?.?.?.?.?.?.?.?.?.?.?.?.?") do
    print(table.concat({ line:byte(1, -1) }, ",") .. ",")
end
