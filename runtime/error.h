#ifndef RUNTIME_ERROR_H
#define RUNTIME_ERROR_H

#include "gen/record.h"
#include "runtime/primgen.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

__attribute__((format(printf, 1, 2), cold)) void set_message(const char *format, ...);
// Sets the thread's message, and gives the code.
#define fail(code, ...) (set_message(__VA_ARGS__), (code))
#define fail_for_memory() fail(PRIM_ERROR_MEMORY, "out of host memory")

// Prints a line if PRIMGEN_LOG asks for it.
void log_event(const char *event, const char *subject);

// Asks the generator, and turns its refusal into the thread's message.
int ask_generator(const struct record *question, struct record *answer);

#endif
