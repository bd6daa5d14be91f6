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

struct function {
    const char *name;
    int length;
    bool is_kernel;
};

// The function whose body this line opens with a lone brace. Any other line gives no name.
static struct function function_opened(const char *source, const char *line)
{
    if (strncmp(line, "{\n", 2) != 0 || line - source < 2 || line[-2] != ')')
        return (struct function){0};
    const char *end = line - 2;
    for (int depth = 1; depth && end > source;) {
        end--;
        depth += (*end == ')') - (*end == '(');
    }
    const char *name = end, *start;
    while (name > source && in_name(name[-1]))
        name--;
    for (start = name; start > source && start[-1] != '\n';)
        start--;
    return (struct function){name, (int)(end - name), after(start, "extern \"C\" __global__ ")};
}

static void export_tallies(FILE *out, const char *source)
{
    int count = 0;
    fputs("\nSIM_EXPORT const sim_tally sim_tallies[] = {", out);
    for (const char *line = source; *line; line = next_line(line)) {
        struct function f = function_opened(source, line);
        if (f.name)
            fprintf(out, "{\"%.*s\", %d, sim_entries + %d}, ", f.length, f.name, f.is_kernel, count++);
    }
    fputs("{}};", out);
}

void rewrite_source(FILE *out, const char *source)
{
    int count = 0;
    for (const char *line = source; *line; line = next_line(line))
        count += function_opened(source, line).name != NULL;
    // With its size known, ASan spends no time on it.
    fprintf(out, "static unsigned long sim_entries[%d];\n#line 1\n", count + 1);
    count = 0;
    for (const char *line = source; *line; line = next_line(line)) {
        struct function f = function_opened(source, line);
        if (f.name) {
            fprintf(out, "{ sim_entries[%d] += %s;\n", count++,
                    f.is_kernel ? "!sim_host->thread && !sim_host->block" : "1");
            continue;
        }
        const char *rest = rewrite_shared(out, line);
        fwrite(rest, 1, (size_t)(next_line(line) - rest), out);
    }
    export_tallies(out, source);
    for (const char *line = source; *line; line = next_line(line))
        export_kernel(out, line);
    fputc('\n', out);
}
