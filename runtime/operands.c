// Holds a call's arrays against its plan's rules.
#include "runtime/array.h"
#include "runtime/call.h"
#include "runtime/error.h"

// The first array with a size sets it. Later inputs must match it, and later outputs hold at least as much.
// Absent arrays do not count, and a size that only they have is 0.
static int bind_size(const struct call *call, const struct plan *plan, int index, struct word *slots)
{
    const struct rule *rule = &plan->rules[index];
    const int64_t count = call->arrays[index]->count;
    int first = 0;
    while (first < index &&
           (plan->rules[first].size_slot != rule->size_slot || call->arrays[first]->kind == PRIM_KIND_NONE))
        first++;
    int64_t needed = rule->least;
    if (rule->size_slot >= 0) {
        needed = call->arrays[first]->kind == PRIM_KIND_NONE ? 0 : call->arrays[first]->count;
        slots[rule->size_slot] = (struct word){NULL, needed};
    } else if (rule->terms[0] >= 0) {
        needed = slots[rule->terms[0]].number + slots[rule->terms[1]].number;
    }
    if (call->arrays[index]->kind == PRIM_KIND_NONE)
        return PRIM_OK;
    if (index < call->inputs && rule->size_slot >= 0 && count != needed)
        return fail(PRIM_ERROR_ARGUMENT, "%s: the inputs' counts differ: '%s' has %jd items and '%s' has %jd",
                    call->name, plan->rules[first].name, (intmax_t)needed, rule->name, (intmax_t)count);
    if (count < needed)
        return fail(PRIM_ERROR_ARGUMENT, "%s: the %s '%s' is too short: it has %jd items and needs %jd", call->name,
                    index < call->inputs + call->outputs && index >= call->inputs ? "output" : "array", rule->name,
                    (intmax_t)count, (intmax_t)needed);
    return PRIM_OK;
}

int call_bind(const struct call *call, const struct plan *plan, struct word *slots)
{
    int status = PRIM_OK;
    for (int index = 0; !status && index < call->count; index++) {
        const prim_array *array = call->arrays[index];
        const bool constant = array->kind == PRIM_KIND_CONSTANT;
        struct word *own = slots + (ptrdiff_t)index * 4;
        own[0] = (struct word){array->memory, constant ? (int64_t)prim_type_size(array->type) : array->offset};
        own[1] = (struct word){array->count_memory, array->count_offset};
        own[2] = (struct word){NULL, array->row_length};
        own[3] = (struct word){NULL, array->pitch};
        status = bind_size(call, plan, index, slots);
    }
    return status;
}

struct span {
    struct place place;
    uint64_t bytes;
    int operand;
    bool is_count;
};

static int locate(const struct link *link, const prim_array *array, int64_t alignment, const char *name,
                  struct span *span)
{
    span->bytes = (uint64_t)array_extent(array);
    if (!array->memory)
        return fail(PRIM_ERROR_ARGUMENT, "the memory of '%s' is NULL", name);
    const int status = link->backend->locate((struct word){array->memory, array->offset}, &span->place);
    if (!status && span->place.start & (uint64_t)(alignment - 1))
        return fail(PRIM_ERROR_ARGUMENT, "'%s' is not aligned to %jd bytes", name, (intmax_t)alignment);
    if (!status && span->bytes > span->place.room)
        return fail(PRIM_ERROR_ARGUMENT, "'%s' reaches past the end of its buffer", name);
    return status;
}

static bool overlap(const struct span *a, const struct span *b)
{
    return a->place.space == b->place.space && a->place.start < b->place.start + b->bytes &&
           b->place.start < a->place.start + a->bytes;
}

static bool in_place(const struct call *call, const struct plan *plan, const struct span *output,
                     const struct span *other)
{
    const prim_array *a = call->arrays[output->operand], *b = call->arrays[other->operand];
    const bool gaps = array_has_gaps(a) || array_has_gaps(b);
    return plan->rules[output->operand].partners >> other->operand & 1 && !other->is_count &&
           output->place.start == other->place.start && prim_type_size(a->type) == prim_type_size(b->type) &&
           (!gaps || (a->row_length == b->row_length && a->pitch == b->pitch));
}

int call_check_memory(const struct call *call, const struct plan *plan, const struct link *link)
{
    struct span spans[2 * MOST_OPERANDS], *end = spans;
    int status = PRIM_OK;
    for (int index = 0; !status && index < call->count; index++) {
        const prim_array *array = call->arrays[index];
        const struct rule *rule = &plan->rules[index];
        if (array_is_stored(array) && array->count) {
            *end = (struct span){.operand = index};
            status = locate(link, array, rule->alignment, rule->name, end++);
        }
        if (!status && array->count_type && array->kind != PRIM_KIND_NONE) {
            const prim_array count = array_count(array);
            *end = (struct span){.operand = index, .is_count = true};
            status = locate(link, &count, (int64_t)prim_type_size(count.type), "count", end++);
        }
    }
    for (const struct span *output = spans; !status && output < end; output++) {
        if (output->is_count || output->operand < call->inputs || output->operand >= call->inputs + call->outputs)
            continue;
        for (const struct span *other = spans; other < end; other++)
            if (other != output && overlap(output, other) && !in_place(call, plan, output, other))
                return fail(PRIM_ERROR_ARGUMENT, "%s: the output '%s' overlaps %s'%s'", call->name,
                            plan->rules[output->operand].name, other->is_count ? "the count of " : "",
                            plan->rules[other->operand].name);
    }
    return status;
}
