#include "runtime/rtc.h"

#include "runtime/error.h"

#include <stdio.h>
#include <string.h>

enum { SHOWN_LINES = 4, SHOWN_COLUMNS = 200 };

int fail_to_compile(const char *compiler, const char *log)
{
    const char *line = strstr(log, "error");
    line = line ? line : log;
    while (line > log && line[-1] != '\n')
        line--;
    char shown[SHOWN_LINES * (SHOWN_COLUMNS + 1) + 1] = "";
    for (int count = 0, used = 0; count < SHOWN_LINES && *line; count++) {
        const int length = (int)strcspn(line, "\n");
        used +=
            snprintf(shown + used, SHOWN_COLUMNS + 2, "\n%.*s", length < SHOWN_COLUMNS ? length : SHOWN_COLUMNS, line);
        line += length;
        line += strspn(line, "\n");
    }
    return fail(PRIM_ERROR_COMPILE, "%s cannot compile the kernel:%s", compiler,
                *shown ? shown : " it gives no reason; check that TMPDIR is a folder that can be written");
}

static int take(void *program, int (*measure)(void *, size_t *), int (*copy)(void *, char *), struct record *record)
{
    size_t size = 0;
    const int result = measure(program, &size);
    char *room = record_extend(record, size);
    return result || !room || !size ? result : copy(program, room);
}

int rtc_compile(const struct rtc *rtc, const char *source, const char **options, struct record *binary,
                struct record *log)
{
    int count = 0;
    while (options[count])
        count++;
    void *program = NULL;
    if (rtc->create(&program, source, "primgen", 0, NULL, NULL))
        return fail(PRIM_ERROR_COMPILE, "%s cannot create a program", rtc->path);
    int result = rtc->compile(program, count, options);
    take(program, rtc->log_size, rtc->log, log);
    result = result ? result : take(program, rtc->code_size, rtc->code, binary);
    rtc->destroy(&program);
    if (log->failed || binary->failed)
        return fail_for_memory();
    return result || !binary->size ? fail_to_compile(basename(rtc->path), log->bytes) : PRIM_OK;
}

bool rtc_neighbour(const struct rtc *rtc, const char *name, char path[PATH_MAX])
{
    return snprintf(path, PATH_MAX, "%.*s%s", (int)(basename(rtc->path) - rtc->path), rtc->path, name) < PATH_MAX;
}
