#include "runtime/error.h"

#include "gen/generate.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char message[1024];

const char *prim_error(void)
{
    return message;
}

const char *prim_version(void)
{
    return PRIM_VERSION;
}

void set_message(const char *format, ...)
{
    char text[sizeof message]; // the last message may be among the arguments
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, sizeof text);
}

void log_event(const char *event, const char *subject)
{
    const char *wanted = getenv("PRIMGEN_LOG");
    if (wanted && *wanted && strcmp(wanted, "0") != 0)
        fprintf(stderr, "primgen: %s %s\n", event, subject);
}

int ask_generator(const struct record *question, struct record *answer)
{
    const enum outcome outcome = generate(question, answer);
    if (outcome == GENERATED)
        return PRIM_OK;
    if (outcome == WITHOUT_MEMORY)
        return fail_for_memory();
    return fail(outcome == REFUSED ? PRIM_ERROR_REQUEST : PRIM_ERROR_MISSING, "%s", answer->bytes);
}
