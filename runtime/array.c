#include "runtime/array.h"

static prim_array invalid(const char *reason)
{
    return (prim_array){.memory = (void *)reason, .kind = PRIM_KIND_INVALID};
}

static bool counts(prim_type type)
{
    return type == PRIM_I32 || type == PRIM_U32 || type == PRIM_I64 || type == PRIM_U64;
}

const char *array_fault(const prim_array *a)
{
    if (a->kind == PRIM_KIND_NONE)
        return NULL;
    if (a->kind >= PRIM_KIND_INVALID)
        return a->kind == PRIM_KIND_INVALID && a->memory ? a->memory : "its kind is unknown";
    const int64_t size = (int64_t)prim_type_size(a->type);
    if (!size)
        return "its type is unknown";
    if (a->count < 0)
        return "its count is negative";
    if (a->row_length < 0 || a->pitch < a->row_length || (a->row_length ? a->count % a->row_length : a->pitch))
        return "its rows do not match its count and pitch";
    int64_t items = a->count, bytes = 0;
    if ((a->row_length && __builtin_mul_overflow(a->count / a->row_length, a->pitch, &items)) ||
        __builtin_mul_overflow(items, size, &bytes) || bytes >> 60)
        return "its count is too large";
    if (a->count_type && !counts(a->count_type))
        return "its length on the device must be a 32- or 64-bit integer";
    return a->kind == PRIM_KIND_CONSTANT && !a->memory ? "its constant is NULL" : NULL;
}

int64_t array_extent(const prim_array *a)
{
    const int64_t gaps = a->row_length && a->count ? (a->count / a->row_length - 1) * (a->pitch - a->row_length) : 0;
    return (a->count + gaps) * (int64_t)prim_type_size(a->type);
}

prim_array array_count(const prim_array *a)
{
    prim_array count = prim_wrap(a->count_memory, a->count_type, 1);
    count.offset = a->count_offset;
    return count;
}

prim_array prim_wrap(const void *memory, prim_type type, int64_t count)
{
    return (prim_array){.memory = (void *)memory, .type = type, .kind = PRIM_KIND_WRAPPED, .count = count};
}

prim_array prim_constant(const void *value, prim_type type, int64_t count)
{
    return (prim_array){.memory = (void *)value, .type = type, .kind = PRIM_KIND_CONSTANT, .count = count};
}

prim_array prim_counting(int64_t first, prim_type type, int64_t count)
{
    return (prim_array){.offset = first, .type = type, .kind = PRIM_KIND_COUNTING, .count = count};
}

prim_array prim_slice(prim_array a, int64_t first, int64_t count)
{
    if (array_fault(&a))
        return invalid(array_fault(&a));
    if (first < 0 || count < 0 || count > a.count - first)
        return invalid("the slice lies outside the array");
    if (a.count_type)
        return invalid("a counted array cannot be sliced; slice before prim_counted");
    if (a.row_length && (first % a.row_length || count % a.row_length))
        return invalid("a slice of rows must hold whole rows");

    const int64_t skipped = a.row_length ? first / a.row_length * a.pitch : first;
    if (array_is_stored(&a))
        a.offset += skipped * (int64_t)prim_type_size(a.type);
    else if (a.kind == PRIM_KIND_COUNTING)
        a.offset = (int64_t)((uint64_t)a.offset + (uint64_t)skipped);
    a.count = count;
    return a;
}

prim_array prim_rows(prim_array a, int64_t length, int64_t pitch)
{
    if (array_fault(&a))
        return invalid(array_fault(&a));
    if (length < 1 || pitch < length)
        return invalid("rows need a length of at least 1 and a pitch of at least their length");
    if (array_has_gaps(&a) || (pitch > length && !array_is_stored(&a)))
        return invalid("only plain device memory can be cut into rows with a larger pitch");
    a.count = a.count < length ? 0 : ((a.count - length) / pitch + 1) * length;
    a.row_length = length;
    a.pitch = pitch;
    return a;
}

prim_array prim_counted(prim_array a, prim_array count)
{
    if (array_fault(&a) || array_fault(&count))
        return invalid(array_fault(&a) ? array_fault(&a) : array_fault(&count));
    if (!array_is_stored(&count) || count.count < 1 || !counts(count.type))
        return invalid("its count must be a 32- or 64-bit integer in device memory");
    a.count_memory = count.memory;
    a.count_offset = count.offset;
    a.count_type = count.type;
    return a;
}
