#include "report.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <primgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { NARROWEST_COLUMN = 7 };

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void check_prim(int status)
{
    if (status)
        fail("%s", prim_error());
}

const char *program_folder(void)
{
    static char path[PATH_MAX];
    if (!realpath("/proc/self/exe", path))
        fail("cannot find this program's folder: %s", strerror(errno));
    return dirname(path);
}

const char *toolkit_folder(void)
{
    const char *home = getenv("CUDA_HOME");
    return home ? home : TOOLKIT;
}

// Gives the length of the field at *text, and moves *text to the next one.
static int take_field(const char **text, const char *separator)
{
    size_t length = strcspn(*text, separator);
    *text += length + ((*text)[length] != '\0');
    return (int)length;
}

static bool contains(const char *name, const char *text, int length)
{
    for (; strlen(name) >= (size_t)length; name++) {
        int i = 0;
        while (i < length && (text[i] == name[i] || text[i] == '?'))
            i++;
        if (i == length)
            return true;
    }
    return false;
}

bool selected(const char *name, const char *filter)
{
    do {
        const char *part = filter;
        int length = take_field(&filter, ",");
        bool whole = *part == '=';
        if (whole && strlen(name) != (size_t)length - 1)
            continue;
        if (contains(name, part + whole, length - whole))
            return true;
    } while (*filter);
    return false;
}

static void print_aligned(const table *t, const char *row)
{
    const char *header = t->header;
    for (bool label = true; *row; label = false) {
        const char *cell = row;
        int length = take_field(&row, "\t");
        int width = take_field(&header, "\t");
        if (label)
            printf("%-*.*s", t->label_width, length, cell);
        else
            printf("  %*.*s", width > NARROWEST_COLUMN ? width : NARROWEST_COLUMN, length, cell);
    }
    putchar('\n');
}

table table_open(const char *name, int label_width, const char *header)
{
    const char *folder = getenv("BENCH_OUT");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.tsv", folder && *folder ? folder : program_folder(), name);
    table t = {fopen(path, "w"), header, label_width, true};
    if (!t.tsv)
        fail("cannot write %s: %s", path, strerror(errno));
    putchar('\n');
    table_row(&t, "%s", header);
    return t;
}

void table_row(const table *t, const char *format, ...)
{
    char row[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row, sizeof row, format, arguments);
    va_end(arguments);
    fprintf(t->tsv, "%s\n", row);
    if (t->shown)
        print_aligned(t, row);
    fflush(NULL); // a run that is cut short keeps its rows
}

void table_close(table *t)
{
    if (fclose(t->tsv))
        fail("cannot write a table: %s", strerror(errno));
    t->tsv = NULL;
}
