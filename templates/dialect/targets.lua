-- What each architecture can do. Templates ask for these capabilities, never for a vendor.
local targets = { backends = { "cuda", "hip", "opencl" } }

local SM = "50 52 53 60 61 62 70 72 75 80 86 87 88 89 90 100 101 103 110 120 121"
local GFX = "801 802 803 805 810 900 902 904 906 908 909 90a 90c 940 941 942 950 1010 1011 1012 1013 "
    .. "1030 1031 1032 1033 1034 1035 1036 1100 1101 1102 1103 1150 1151 1152 1153 1200 1201"
-- By compute capability: the KB of shared memory that a block may opt in to, and the threads of a multiprocessor.
local SM_LIMITS = {
    ["50 52 53 60 61 62"] = { 48, 2048 }, ["70 72"] = { 96, 2048 }, ["75"] = { 64, 1024 }, ["80"] = { 163, 2048 },
    ["86 89 120 121"] = { 99, 1536 }, ["87"] = { 163, 1536 }, ["90 100 103"] = { 227, 2048 },
    ["101 110"] = { 227, 1536 },
}
local OPTIONAL = { "early_launch", "prefetch", "progress", "shuffles", "warp_totals" }

local known = { "cpu", "gpu" }
for _, family in ipairs({ { "sm_", SM }, { "gfx", GFX } }) do
    for number in family[2]:gmatch("%S+") do
        known[#known + 1] = family[1] .. number
    end
end

local function is_in(list, word)
    return (" " .. list .. " "):find(" " .. word .. " ", 1, true) ~= nil
end

-- A GPU that is newer than these lists is taken on trust.
local function backend_of(arch)
    local sm, gfx = arch:match("^sm_(%d%d%d?)a?$"), arch:gsub(":xnack[-+]", ""):gsub(":sramecc[-+]", "")
    gfx = gfx:match("^gfx(%d%d?%x%x)$")
    if sm and (is_in(SM, sm) or tonumber(sm) > 121 and tonumber(sm) < 300) then
        return "cuda"
    elseif gfx and (is_in(GFX, gfx) or gfx:find("^1[2-9]%x%x$")) then
        return "hip"
    end
    return (arch == "cpu" or arch == "gpu") and "opencl"
        or unknown("architecture", arch, known, { "sm_50 to sm_121", "gfx801 to gfx1201", "cpu", "gpu" })
end

local describe = {}

function describe.cuda(arch)
    local hopper = arch ~= nil and tonumber(arch:match("%d+")) >= 90
    local limits = { 48, 1024 }
    for _, numbers in ipairs(keys(SM_LIMITS)) do
        limits = arch and is_in(numbers, arch:match("%d+")) and SM_LIMITS[numbers] or limits
    end
    return {
        most_shared_bytes = limits[1] * 1024, resident_threads = limits[2],
        warp = 32, shuffles = true, progress = true, denormals = true, early_launch = hopper, prefetch = hopper,
        warp_totals = arch ~= nil and tonumber(arch:match("%d+")) >= 80,
        shared_bytes = 48 * 1024, grid_threads = 1 << 41, tunings = { hopper and "sm_90" or nil },
    }
end

-- Without an architecture, the device compiler knows the width.
function describe.hip(arch)
    return {
        warp = arch and (arch:find("^gfx1%x%x%x") and 32 or 64), shuffles = true, progress = true, denormals = true,
        shared_bytes = 64 * 1024, grid_threads = (1 << 32) - 1, tunings = {},
    }
end

function describe.opencl(arch)
    return { warp = 1, shared_bytes = 32 * 1024, grid_threads = (1 << 31) - 1, tunings = { arch } }
end

function targets.target(backend, arch, without)
    backend = arch and backend_of(arch) or backend
    local target = (describe[backend] or unknown("back end", backend, targets.backends))(arch)
    target.backend, target.arch, target.name = backend, arch, arch or backend
    target.most_shared_bytes = target.most_shared_bytes or target.shared_bytes
    target.offline = arch ~= nil and backend ~= "opencl"
    for capability in (without or ""):gmatch("[^,%s]+") do
        if not is_in(table.concat(OPTIONAL, " "), capability) then
            unknown("capability", capability, OPTIONAL)
        end
        target[capability] = false
    end
    -- Without an architecture, a block must suit the widest warp.
    function target.votes(block)
        return target.shuffles and block % (target.warp or 64) == 0
    end
    return target
end

return targets
