// Runs child.c, the application of the tests that need a process of their own.
#ifndef PROCESS_H
#define PROCESS_H

#include <stdio.h>

typedef struct outcome {
    char output[8192];             // standard output and error
    int generates, compiles, hits; // lines of the log
    int status;
} outcome;

// The folder of this program, and an empty one that lasts until the next call.
const char *program_folder(void);
const char *fresh_folder(void);

// Both are shell words: assignments to variables, then child.c's arguments. The log is on unless they turn it off.
FILE *start_child(const char *variables, const char *arguments);
outcome finish_child(FILE *child);
outcome run_child(const char *variables, const char *arguments);
// The same, and the child must give 6.
outcome require_six(outcome o);
outcome run_six(const char *variables, const char *arguments);

// Runs a shell command that must succeed, and gives the number that it prints, if any.
long shell(const char *command);

#endif
