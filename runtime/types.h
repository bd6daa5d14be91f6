#ifndef RUNTIME_TYPES_H
#define RUNTIME_TYPES_H

#include "runtime/primgen.h"

#include <stdbool.h>

// How the generator spells a type, or NULL for an unknown code.
const char *type_spelling(prim_type type);
bool type_is_struct(prim_type type);

#endif
