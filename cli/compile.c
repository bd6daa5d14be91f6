// Compiles kernels into the cache, for architectures that need not be present.
#include "cli/commands.h"
#include "runtime/build.h"
#include "runtime/devices.h"
#include "runtime/error.h"

#include <stdio.h>
#include <string.h>

static void print_usage(const char *name, const char *kernel, const struct compiler *compiler, struct build *build)
{
    int registers = 0, spilled = 0;
    compiler->usage(&build->binary, build->log.bytes, &registers, &spilled);
    printf("%s: %s, ", name, kernel);
    if (registers < 0)
        puts("left for the driver to finish");
    else
        printf("%d registers, %d spilled bytes\n", registers, spilled);
    for (char *line = strtok(build->log.bytes, "\n"); line; line = strtok(NULL, "\n"))
        if (strstr(line, "warning"))
            fprintf(stderr, "%s\n", line);
}

static int compile_plan(const char *name, const struct plan *plan)
{
    struct link link = {.backend = backend_named(plan->backend, strlen(plan->backend))};
    snprintf(link.device.arch, sizeof link.device.arch, "%s", plan->arch);
    struct build builds[MOST_KERNELS];
    int count = 0, status = PRIM_OK;
    for (; !status && count < plan->kernel_count; count++)
        status = build_start(&builds[count], &link, plan, count);
    status = status ? status : builds_compile(builds, count, &link, plan);
    for (int kernel = 0; kernel < count; kernel++) {
        if (!status)
            print_usage(name, plan->kernels[kernel].name, link.backend->compiler, &builds[kernel]);
        build_free(&builds[kernel]);
    }
    return status;
}

int command_compile(const struct record *flags)
{
    struct record plans = {0};
    const int refused = ask("plans", flags, &plans);
    int status = PRIM_OK;
    for (struct reader reader = reader_of(&plans); !refused && !status && reader.at < reader.end;) {
        const char *name = reader_string(&reader);
        struct plan plan = {0};
        status = plan_read(&plan, &reader);
        status = status ? status : compile_plan(name, &plan);
        plan_free(&plan);
    }
    record_free(&plans);
    return refused ? refused : report(status);
}
