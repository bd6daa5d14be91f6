-- Writes the plan that runtime/plan.c reads: source, operands, kernels and host logic, as a list of strings.
local host, text, Unit = require("host"), require("text"), require("unit")

local plan = {}

---@param request Request
---@return (string|integer)[]
function plan.write(request)
    local unit, record = Unit.expand(request), {}
    local function add(...)
        table.move({ ... }, 1, select("#", ...), #record + 1, record)
    end
    local function add_list(list, write)
        add(#list)
        for _, item in ipairs(list) do
            write(item)
        end
    end

    add(request.target.backend, request.target.arch, Unit.join(unit.chunks, "primgen"), unit.state_bytes)
    add_list(text.concat(request.inputs, request.outputs, request.values), function(operand)
        local port = operand.port or { length = operand.kind == "array" and operand.given == "init" and 1 or 0 }
        local size, terms = operand.size, operand.terms
        add(operand.given or operand.name, size and size.slot or -1, (size or terms) and 0 or port.length)
        add(terms and terms[1].slot or -1, terms and terms[2].slot or -1)
        local partners = 0
        for index, input in ipairs(operand.partners and request.inputs or {}) do
            partners = partners | (operand.partners[input] and 1 << index - 1 or 0)
        end
        add(operand.type and operand.type.align or 1, partners)
    end)
    add_list(unit.kernels, function(kernel)
        local kinds = text.join(kernel.fields, function(field) return field.kind:sub(1, 1) end, "")
        add(kernel.name, "\n" .. kernel.text .. "\n", kernel.threads, kernel.dynamic_bytes)
        add(request.target.early_launch and 1 or 0, kinds)
    end)
    local code, messages = host.compile(unit)
    add_list(messages, function(message) add(request.primitive .. ": " .. message) end)
    add_list(unit.faults, function(fault) add(fault.code, fault.message) end)
    add_list(code, function(instruction) add(instruction[1], instruction[2]) end)
    return record
end

return plan
