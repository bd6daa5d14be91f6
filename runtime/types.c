#include "runtime/types.h"

#include "runtime/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_STRUCT = 0x10000, MOST_STRUCTS = 4096 };

struct type {
    const char *spelling;
    size_t size;
};

static const struct type scalars[] = {
    [PRIM_I8] = {"i8", 1},   [PRIM_I16] = {"i16", 2},   [PRIM_I32] = {"i32", 4}, [PRIM_I64] = {"i64", 8},
    [PRIM_U8] = {"u8", 1},   [PRIM_U16] = {"u16", 2},   [PRIM_U32] = {"u32", 4}, [PRIM_U64] = {"u64", 8},
    [PRIM_F16] = {"f16", 2}, [PRIM_BF16] = {"bf16", 2}, [PRIM_F32] = {"f32", 4}, [PRIM_F64] = {"f64", 8},
};

// Entries are only added, so readers need no lock.
static struct type structs[MOST_STRUCTS];
static _Atomic uint32_t struct_count;

static struct type look_up(prim_type type)
{
    if (type < COUNT_OF(scalars))
        return scalars[type];
    return type - FIRST_STRUCT < struct_count ? structs[type - FIRST_STRUCT] : scalars[0];
}

const char *type_spelling(prim_type type)
{
    return look_up(type).spelling;
}

size_t prim_type_size(prim_type type)
{
    return look_up(type).size;
}

bool type_is_struct(prim_type type)
{
    return type >= FIRST_STRUCT;
}

int prim_struct(prim_type *type, const char *fields, size_t size)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!type || !fields || !size || !strchr(fields, ';'))
        return fail(PRIM_ERROR_ARGUMENT,
                    "a struct needs its size, and fields that end in semicolons, like \"float x;\"");

    pthread_mutex_lock(&lock);
    int status = PRIM_OK;
    uint32_t index = 0;
    while (index < struct_count && (structs[index].size != size || strcmp(structs[index].spelling, fields) != 0))
        index++;
    if (index == MOST_STRUCTS) {
        status = fail(PRIM_ERROR_ARGUMENT, "a process can declare %d structs", MOST_STRUCTS);
    } else if (index == struct_count) {
        structs[index] = (struct type){strdup(fields), size};
        status = structs[index].spelling ? PRIM_OK : fail_for_memory();
        struct_count += !status;
    }
    pthread_mutex_unlock(&lock);
    *type = status ? 0 : FIRST_STRUCT + index;
    return status;
}
