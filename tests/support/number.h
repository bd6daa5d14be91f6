// The twelve scalar types on the host. Shares no code with the library.
#ifndef NUMBER_H
#define NUMBER_H

#include <float.h>
#include <stdbool.h>

#include "primgen.h"

// Holds every value of every type exactly.
typedef long double number;
_Static_assert(LDBL_MANT_DIG >= 64, "the reference needs a long double that holds 64-bit integers");

enum { SCALARS = PRIM_F64 };

bool is_float(prim_type type);
bool is_signed(prim_type type);
size_t size_of(prim_type type);
const char *name_of(prim_type type);
// Infinities for floats.
number lowest(prim_type type);
number highest(prim_type type);

// An integer's two's complement, with any fraction dropped.
uint64_t bits_of(number value);
number load(prim_type type, const void *item);
// Integers wrap, and floats round once, to even.
void store(prim_type type, void *item, number value);
number convert(prim_type type, number value);

#endif
