// What the generator makes of a request: source, rules for the arrays, kernels and host logic. gen/lua/plan.lua
// writes it.
#ifndef RUNTIME_PLAN_H
#define RUNTIME_PLAN_H

#include "gen/record.h"

enum { MOST_OF_A_ROLE = 16, MOST_OPERANDS = 3 * MOST_OF_A_ROLE, MOST_KERNELS = 64, WALK_SLOTS = 320, WALK_STACK = 256 };

struct rule {
    const char *name;
    int size_slot; // the size that its count gives or must match, or -1
    int64_t least; // items
    int terms[2];  // the sizes whose sum it must reach, or -1
    int64_t alignment;
    int64_t partners; // a bit for each input that this output may be
};

struct kernel {
    const char *name, *text;
    int threads;
    int dynamic_bytes; // shared memory that each launch asks for, beyond what CUDA allows to be static
    bool early_launch; // it waits by itself for the kernel before
    const char *kinds; // a letter for each parameter: buffer, number or value
    int parameters;
};

// What a kernel can report. The code stands for the message in every plan.
struct fault {
    uint32_t code;
    const char *message;
};

struct instruction {
    char operation;
    int64_t argument;
};

// Its strings point into the record that it was read from.
struct plan {
    const char *backend, *arch, *pieces;
    int64_t state_bytes;
    int rule_count, kernel_count, message_count, fault_count, instruction_count;
    struct rule rules[MOST_OPERANDS];
    struct kernel *kernels;
    const char **messages;
    struct fault *faults;
    struct instruction *code;
};

int plan_read(struct plan *plan, struct reader *reader);
void plan_free(struct plan *plan);
// Appends the source of `count` kernels, from `first` on, as one string.
void plan_source(const struct plan *plan, int first, int count, struct record *source);

#endif
