#include "runtime/plan.h"

#include "runtime/error.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_INSTRUCTIONS = 1 << 16 };

static void read_rule(struct rule *rule, struct reader *reader)
{
    rule->name = reader_string(reader);
    rule->size_slot = (int)reader_number(reader, -1, WALK_SLOTS - 1);
    rule->least = reader_number(reader, 0, INT64_MAX);
    for (int term = 0; term < 2; term++)
        rule->terms[term] = (int)reader_number(reader, -1, WALK_SLOTS - 1);
    rule->alignment = reader_number(reader, 1, 16);
    rule->partners = reader_number(reader, 0, (1 << MOST_OF_A_ROLE) - 1);
}

static void read_kernel(struct kernel *kernel, struct reader *reader)
{
    kernel->name = reader_string(reader);
    kernel->text = reader_string(reader);
    kernel->threads = (int)reader_number(reader, 1, 1024);
    kernel->dynamic_bytes = (int)reader_number(reader, 0, INT32_MAX);
    kernel->early_launch = reader_number(reader, 0, 1);
    kernel->kinds = reader_string(reader);
    kernel->parameters = (int)strnlen(kernel->kinds, WALK_STACK);
}

// Reads a list's length, and makes room for its items.
static void *start_list(struct reader *reader, int most, size_t size, int *count)
{
    *count = (int)reader_number(reader, 0, most);
    void *items = calloc((size_t)*count + 1, size);
    *count = items ? *count : 0;
    return items;
}

int plan_read(struct plan *plan, struct reader *reader)
{
    plan->backend = reader_string(reader);
    plan->arch = reader_string(reader);
    plan->pieces = reader_string(reader);
    plan->state_bytes = reader_number(reader, 0, INT32_MAX);
    plan->rule_count = (int)reader_number(reader, 0, MOST_OPERANDS);
    for (int index = 0; index < plan->rule_count; index++)
        read_rule(&plan->rules[index], reader);

    plan->kernels = start_list(reader, MOST_KERNELS, sizeof *plan->kernels, &plan->kernel_count);
    for (int index = 0; index < plan->kernel_count; index++)
        read_kernel(&plan->kernels[index], reader);

    plan->messages = start_list(reader, MOST_INSTRUCTIONS, sizeof *plan->messages, &plan->message_count);
    for (int index = 0; index < plan->message_count; index++)
        plan->messages[index] = reader_string(reader);

    plan->faults = start_list(reader, MOST_INSTRUCTIONS, sizeof *plan->faults, &plan->fault_count);
    for (int index = 0; index < plan->fault_count; index++) {
        plan->faults[index].code = (uint32_t)reader_number(reader, 1, UINT32_MAX);
        plan->faults[index].message = reader_string(reader);
    }

    plan->code = start_list(reader, MOST_INSTRUCTIONS, sizeof *plan->code, &plan->instruction_count);
    for (int index = 0; index < plan->instruction_count; index++) {
        plan->code[index].operation = *reader_string(reader);
        plan->code[index].argument = reader_number(reader, 0, INT64_MAX);
    }

    if (!plan->kernels || !plan->messages || !plan->faults || !plan->code)
        return fail_for_memory();
    if (reader->failed)
        return fail(PRIM_ERROR_REQUEST, "a template can have %d kernels of 1 to 1024 threads, and 2 GiB of state",
                    MOST_KERNELS);
    return PRIM_OK;
}

void plan_free(struct plan *plan)
{
    free(plan->kernels);
    free(plan->messages);
    free(plan->faults);
    free(plan->code);
    *plan = (struct plan){0};
}

void plan_source(const struct plan *plan, int first, int count, struct record *source)
{
    record_append(source, plan->pieces, strlen(plan->pieces));
    for (int index = first; index < first + count; index++)
        record_append(source, plan->kernels[index].text, strlen(plan->kernels[index].text));
    record_string(source, "");
}
