#include "rewrite.h"

#include <stdbool.h>
#include <string.h>

// Not isalnum: a libc in a second namespace has no ctype tables on the application's other threads.
static bool in_name(char c)
{
    return c != '\0' && strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", c);
}

// What follows the line's indentation and the prefix, or NULL if it starts otherwise.
static const char *after(const char *line, const char *prefix)
{
    line += strspn(line, " \t");
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

// Rewrites "__shared__ TYPE name[N]" up to its semicolon, and returns the part of the line that is left.
static const char *rewrite_shared(FILE *out, const char *line)
{
    const char *declaration = after(line, "__shared__ ");
    if (!declaration)
        declaration = after(line, "BLOCK_SHARED "); // the dialect's macro for it
    if (!declaration)
        return line;
    const char *name_end = declaration + strcspn(declaration, "[;\n"), *name = name_end;
    while (in_name(name[-1]))
        name--;
    int length = (int)strcspn(declaration, ";\n");
    fprintf(out, "SIM_SHARED(%.*s, %.*s)", (int)(name_end - name), name, length, declaration);
    return declaration + length;
}

static void export_kernel(FILE *out, const char *line)
{
    static const char middle[] = ") void ";
    const char *bounds = after(line, "extern \"C\" __global__ __launch_bounds__(");
    const char *bounds_end = bounds ? strstr(bounds, middle) : NULL;
    if (!bounds_end)
        return;
    const char *name = bounds_end + strlen(middle);
    fprintf(out, "\nSIM_KERNEL(%.*s, %.*s);", (int)strcspn(name, "("), name, (int)(bounds_end - bounds), bounds);
}

void rewrite_source(FILE *out, const char *source)
{
    for (const char *line = source; *line; line = next_line(line)) {
        const char *rest = rewrite_shared(out, line);
        fwrite(rest, 1, (size_t)(next_line(line) - rest), out);
    }
    for (const char *line = source; *line; line = next_line(line))
        export_kernel(out, line);
    fputc('\n', out);
}
