#include "runtime/call.h"

#include "runtime/array.h"
#include "runtime/error.h"
#include "runtime/types.h"

#include <string.h>

static int gather(struct call *call, int first, const prim_array *arrays, int count, const char *role)
{
    for (int index = 0; index < count; index++) {
        const char *fault = array_fault(&arrays[index]);
        if (fault)
            return fail(PRIM_ERROR_ARGUMENT, "%s: %s %d is invalid: %s", call->name, role, index, fault);
        call->arrays[first + index] = &arrays[index];
    }
    return PRIM_OK;
}

int call_gather(struct call *call, const char *name, const prim_array *in, int inputs, const prim_array *out,
                int outputs, const prim_options *options)
{
    const int values = options ? options->value_count : 0;
    if (!name || (inputs && !in) || (outputs && !out) || (values && !options->values))
        return fail(PRIM_ERROR_ARGUMENT, "the primitive's name or a list of arrays is NULL");
    if ((unsigned)inputs > MOST_OF_A_ROLE || (unsigned)outputs > MOST_OF_A_ROLE || (unsigned)values > MOST_OF_A_ROLE)
        return fail(PRIM_ERROR_ARGUMENT, "a call takes 0 to %d each of inputs, outputs and named values",
                    MOST_OF_A_ROLE);
    call->name = name;
    call->flags = options && options->flags ? options->flags : "";
    call->inputs = inputs;
    call->outputs = outputs;
    call->count = inputs + outputs + values;
    call->values = values ? options->values : NULL;

    int status = gather(call, 0, in, inputs, "input");
    status = status ? status : gather(call, inputs, out, outputs, "output");
    for (int index = 0; !status && index < values; index++) {
        const prim_value *value = &options->values[index];
        const char *fault = value->name ? array_fault(&value->array) : "it needs a name";
        call->arrays[inputs + outputs + index] = &value->array;
        if (fault)
            status = fail(PRIM_ERROR_ARGUMENT, "%s: the value '%s' is invalid: %s", name,
                          value->name ? value->name : "", fault);
    }
    return status;
}

static const char *kind_of(const prim_array *array)
{
    if (array_is_stored(array))
        return array_has_gaps(array) ? "rows" : "array";
    return array->kind == PRIM_KIND_CONSTANT ? "constant" : array->kind == PRIM_KIND_COUNTING ? "counting" : NULL;
}

void call_key(const struct call *call, struct record *key)
{
    struct {
        const char *kind;
        prim_type type, count_type;
    } shapes[MOST_OPERANDS];
    for (int index = 0; index < call->count; index++) {
        shapes[index].kind = kind_of(call->arrays[index]);
        shapes[index].type = call->arrays[index]->type;
        shapes[index].count_type = call->arrays[index]->count_type;
    }
    record_append(key, (int[]){call->inputs, call->outputs, call->count}, 3 * sizeof(int));
    record_append(key, shapes, (size_t)call->count * sizeof *shapes);
    record_pair(key, call->name, call->flags);
    for (int value = 0; value < call->count - call->inputs - call->outputs; value++)
        record_string(key, call->values[value].name);
}

void call_request(const struct call *call, const struct link *link, struct record *request)
{
    record_pair(request, "verb", "plan");
    record_pair(request, "primitive", call->name);
    record_pair(request, "backend", link->backend->name);
    record_pair(request, "arch", link->device.arch);
    record_pair(request, "flags", call->flags);
    for (int index = 0; index < call->count; index++) {
        const prim_array *array = call->arrays[index];
        const int value = index - call->inputs - call->outputs;
        record_string(request, index < call->inputs ? "inputs" : value < 0 ? "outputs" : "values");
        if (kind_of(array))
            record_format(request, "%s:%s", kind_of(array), type_spelling(array->type));
        else
            record_string(request, "none");
        if (value >= 0)
            record_pair(request, "name", call->values[value].name);
        if (kind_of(array) && array->count_type)
            record_pair(request, "counted", type_spelling(array->count_type));
        if (kind_of(array) && type_is_struct(array->type)) {
            record_string(request, "size");
            record_format(request, "%zu", prim_type_size(array->type));
        }
    }
}
