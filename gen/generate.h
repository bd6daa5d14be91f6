// The generator: a request in, text out. It never touches a GPU. gen/lua/main.lua lists the verbs.
#ifndef GEN_GENERATE_H
#define GEN_GENERATE_H

#include "gen/record.h"

enum outcome { GENERATED, REFUSED, WITHOUT_LUA, WITHOUT_MEMORY };

// `question` is pairs of strings, of which the first is "verb" and its name. Unless the outcome is GENERATED or
// WITHOUT_MEMORY, `answer` is a message.
enum outcome generate(const struct record *question, struct record *answer);

// Changes with any change to the generator or the templates.
uint64_t generator_identity(void);

#endif
