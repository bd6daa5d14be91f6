#include "process.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness.h"

static char root[PATH_MAX];

const char *program_folder(void)
{
    static char path[PATH_MAX];
    CHECK(realpath("/proc/self/exe", path));
    *strrchr(path, '/') = 0;
    return path;
}

static void remove_root(void)
{
    shell(text("rm -rf '%s'", root));
}

const char *fresh_folder(void)
{
    if (!*root) {
        snprintf(root, sizeof root, "%s/primgen-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        CHECK(mkdtemp(root));
        atexit(remove_root);
    }
    shell(text("find '%s' -mindepth 1 -delete", root));
    return root;
}

static FILE *start(const char *command)
{
    FILE *pipe = popen(text("{ %s; } 2>&1", command), "r");
    CHECK(pipe);
    return pipe;
}

FILE *start_child(const char *variables, const char *arguments)
{
    note("%s child %s", variables, arguments);
    // A child that waits for a dead one's lock should fail, not hang.
    return start(text("PRIMGEN_LOG=1 %s timeout 200 '%s/child' %s", variables, program_folder(), arguments));
}

static int occurrences(const char *in, const char *word)
{
    int count = 0;
    for (; (in = strstr(in, word)); in++)
        count++;
    return count;
}

outcome finish_child(FILE *child)
{
    outcome o = {0};
    size_t length = 0;
    for (int c; (c = fgetc(child)) != EOF;)
        if (length < sizeof o.output - 1)
            o.output[length++] = (char)c;
    o.status = pclose(child);
    o.generates = occurrences(o.output, "primgen: generate");
    o.compiles = occurrences(o.output, "primgen: compile");
    o.hits = occurrences(o.output, "primgen: hit");
    return o;
}

outcome run_child(const char *variables, const char *arguments)
{
    return finish_child(start_child(variables, arguments));
}

outcome require_six(outcome o)
{
    REQUIRE(o.status == 0 && strstr(o.output, "result 6\n"), "status %d: %s", o.status, o.output);
    return o;
}

outcome run_six(const char *variables, const char *arguments)
{
    return require_six(run_child(variables, arguments));
}

long shell(const char *command)
{
    outcome o = finish_child(start(command));
    REQUIRE(o.status == 0, "%s: %s", command, o.output);
    return strtol(o.output, NULL, 10);
}
