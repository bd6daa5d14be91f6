// Compiles kernels into the cache, for architectures that need not be present.
#include "cli/commands.h"
#include "runtime/devices.h"
#include "runtime/error.h"
#include "runtime/program.h"

#include <stdio.h>
#include <string.h>

static int compile_kernel(const char *name, const struct plan *plan, int kernel)
{
    struct link link = {.backend = backend_named(plan->backend, strlen(plan->backend))};
    snprintf(link.device.arch, sizeof link.device.arch, "%s", plan->arch);
    struct record binary = {0}, log = {0};
    const int status = kernel_compile(&link, plan, kernel, &binary, &log);
    if (!status) {
        int registers = 0, spilled = 0;
        link.backend->compiler->usage(&binary, log.bytes, &registers, &spilled);
        printf("%s: %s, ", name, plan->kernels[kernel].name);
        if (registers < 0)
            puts("left for the driver to finish");
        else
            printf("%d registers, %d spilled bytes\n", registers, spilled);
        for (char *line = strtok(log.bytes, "\n"); line; line = strtok(NULL, "\n"))
            if (strstr(line, "warning"))
                fprintf(stderr, "%s\n", line);
    }
    record_free(&binary);
    record_free(&log);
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
        for (int kernel = 0; !status && kernel < plan.kernel_count; kernel++)
            status = compile_kernel(name, &plan, kernel);
        plan_free(&plan);
    }
    record_free(&plans);
    return refused ? refused : report(status);
}
