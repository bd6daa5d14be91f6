-- Chooses block size, items per thread and variant: the defaults, then the architecture's, then the user's.
local library, report, text = require("library"), require("report"), require("text")

local tuning = {}

---@param request Request
---@param name string a table in the files under templates/tuning
---@param size integer bytes per item
---@return table<string, integer>
local function defaults(request, name, size)
    local chosen = {}
    for _, file in ipairs(text.concat({ "default" }, request.target.tunings)) do
        local tables = library.data("tuning/" .. file) or {}
        for _, entry in ipairs({ tables.all or {}, tables[name] or {} }) do
            for key, value in pairs(type(entry) == "function" and entry(size) or entry) do
                chosen[key] = value
            end
        end
    end
    return chosen
end

--- Makes a default tile smaller until it fits in shared memory. What the user chose stays, or is refused.
---@param request Request
---@param chosen table<string, integer>
---@param size integer
---@param shared fun(block: integer, items: integer, vectors: integer): integer
---@param limit integer
local function fit(request, chosen, size, shared, limit)
    local options = request.options
    while shared(chosen.block, chosen.items, chosen.vectors) > limit do
        if not options.items and chosen.items > 1 then
            -- Small items need a power of two to fill their packs.
            local step = chosen.step or size >= 16 and 1
            chosen.items = step and math.max(1, chosen.items - step) or chosen.items // 2
        elseif not options.block and chosen.block > 1 then
            chosen.block = chosen.block // 2
        else
            report.unsuited("%s with block=%d and items=%d needs %d bytes of shared memory, and %s has %d; "
                .. "use a smaller block or fewer items", request.primitive, chosen.block, chosen.items,
                shared(chosen.block, chosen.items, chosen.vectors), request.target.name, limit)
        end
    end
end

---@param request Request
---@param name string
---@param size integer bytes per item
---@param shared (fun(block: integer, items: integer, vectors: integer): integer)? the shared memory that a tile needs
---@param limit integer? what it may need, if not the target's shared_bytes
---@return table<string, integer>
function tuning.choose(request, name, size, shared, limit)
    local chosen, options = defaults(request, name, size), request.options
    local ranges = library.data("tuning/ranges")
    request.tuned = request.tuned or {}
    for _, setting in ipairs(options.tuning and text.split(options.tuning, ",") or {}) do
        local key, digits = setting:match("^([%w_]+):(%d+)$")
        if not key then
            report.refuse("tuning: cannot read '%s'; write settings like max_blocks:64", report.brief(setting))
        elseif not ranges[key] then
            report.unknown("tuning key", key, report.keys(ranges))
        end
        local value = math.tointeger(tonumber(digits)) or -1
        if chosen[key] and (value < ranges[key][1] or value > ranges[key][2]) then
            report.refuse("tuning: %s goes from %d to %d", key, ranges[key][1], ranges[key][2])
        end
        request.tuned[key], chosen[key] = request.tuned[key] or chosen[key] ~= nil, chosen[key] and value
    end
    chosen.block = options.block or chosen.block
    chosen.items = options.items or math.max(1, chosen.bytes // size)
    if shared then
        fit(request, chosen, size, shared, limit or request.target.shared_bytes)
    end
    chosen.max_blocks = math.min(chosen.max_blocks, request.target.grid_threads // chosen.block)
    return chosen
end

--- Refuses a setting that none of the primitive's tables has.
---@param request Request
function tuning.check(request)
    for _, key in ipairs(report.keys(request.tuned or {})) do
        if not request.tuned[key] then
            report.unsuited("%s has no tuning key '%s'", request.primitive, key)
        end
    end
end

return tuning
