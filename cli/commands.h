#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "gen/record.h"

enum { EXIT_WRONG_CALL = 2 };

// Each returns the exit status. `flags` holds the names and values of the flags that were given.
int command_generate(const struct record *flags, const char *folder);
int command_compile(const struct record *flags);
int command_devices(void);
int command_cache(bool clear);

// Prints the runtime's last message if its status is a failure, and gives the exit status.
int report(int status);
// Asks the generator, and gives the exit status.
int ask(const char *verb, const struct record *pairs, struct record *answer);

#endif
