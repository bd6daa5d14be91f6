// An application for the tests that need a process of their own: `child SCENARIO [FLAGS]`. It prints "result 6", or the
// negated error code and the message. It stands between the library and the file system to stage faults there.
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "six.h"

static const char *scenario = "", *flags;

static bool in_scenario(const char *name)
{
    return strcmp(scenario, name) == 0;
}

static bool in_cache(const char *path)
{
    const char *folder = getenv("PRIMGEN_CACHE_DIR");
    return folder && strncmp(path, folder, strlen(folder)) == 0;
}

int rename(const char *from, const char *to)
{
    // The compiler has run, and nothing has been cleaned up.
    if (in_scenario("killed") && in_cache(to) && strstr(to, ".kernel"))
        raise(SIGKILL);
    if (in_scenario("vanishing") && in_cache(to)) {
        puts("staged");
        return unlink(from);
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

// A disk that takes the start of each file and is then full.
ssize_t write(int file, const void *bytes, size_t size)
{
    enum { ROOM = 100 };
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (in_scenario("full") && readlink(link, path, sizeof path - 1) > 0 && in_cache(path)) {
        puts("staged");
        if (lseek(file, 0, SEEK_CUR) >= ROOM) {
            errno = ENOSPC;
            return -1;
        }
        size = size < ROOM ? size : ROOM;
    }
    return syscall(SYS_write, file, bytes, size);
}

static int report(int result)
{
    printf("result %d\n%s\n", result, result < 0 ? prim_error() : "");
    return fflush(stdout);
}

// The child tries the inherited queue, if there is one, and a new one. The parent must still work afterwards.
static int fork_and_sum(prim_queue *q)
{
    int status;
    pid_t child = fork();
    if (child == 0) {
        if (q)
            report(sum_to_six(q, flags));
        _exit(report(open_and_sum_to_six(flags)));
    }
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        return 1;
    printf("parent %d\n", q ? sum_to_six(q, flags) : open_and_sum_to_six(flags));
    return 0;
}

static int print_source(prim_queue *q)
{
    const char *source;
    prim_array in = prim_wrap(NULL, PRIM_F32, 3);
    unsigned hash = 0;
    if (!setlocale(LC_NUMERIC, ""))
        return 1;
    int status = prim_source(q, &source, "reduce", &in, 1, &in, 1, PRIM_OPTS(flags));
    if (status)
        return report(-status);
    while (*source)
        hash = hash * 31 + *source++;
    printf("source %u, half %.1f\n", hash, 0.5);
    return 0;
}

// Named values and sizes change; the request does not.
static int vary_values(prim_queue *q)
{
    int32_t step = 0, init = 0, sum = 0;
    prim_array result;
    prim_value values[] = {{"step", prim_constant(&step, PRIM_I32, 1)}, {"init", prim_constant(&init, PRIM_I32, 1)}};
    prim_options o = {"map=x + step", values, 2};
    int status = prim_alloc(q, &result, PRIM_I32, 1);
    if (status)
        return report(-status);
    prim_array largest = prim_counting(0, PRIM_I32, 1 << 20);
    status = prim_prepare(q, "reduce", &largest, 1, &result, 1, &o);
    fprintf(stderr, "prepared\n");
    for (int count = 1 << 20; count >= 3 && !status; count = count > 12 ? count / 4 : count - 1) {
        step = count - 2;
        init = count - 3;
        status = prim_reduce(q, prim_counting(count - 3, PRIM_I32, count), result, &o);
    }
    if (!status)
        status = prim_download(q, &sum, result);
    prim_free(q, result);
    return report(status ? -status : sum);
}

// Plans are entries too, and cost far less than kernels.
static int store_many(prim_queue *q)
{
    static char request[8192];
    for (int k = 0; k < 200; k++) {
        size_t bytes;
        prim_array in = prim_wrap(NULL, PRIM_I32, 3);
        snprintf(request, sizeof request, "init=%d prelude=/* %06000d */", k, 0);
        int status = prim_scratch_size(q, &bytes, "reduce", &in, 1, &in, 1, PRIM_OPTS(request));
        if (status)
            return report(-status);
    }
    return report(sum_to_six(q, flags));
}

static int sum_on(prim_queue *q)
{
    return report(sum_to_six(q, flags));
}

// Replaces reduce. The second argument is the expression for its result.
static int sum_by_template(prim_queue *q)
{
    char text[1024];
    snprintf(text, sizeof text,
             "@primitive { inputs = { { name = 'in', length = 'n' } }, outputs = { { name = 'out', length = 1 } } }\n"
             "@local sum = kernel('sum', 1, { 'const i32 *x', 'i32 *y' }, function()\n"
             "    y[0] = %s;\n"
             "@end)\n"
             "@host(function()\n"
             "    launch($sum, 1, in, out);\n"
             "@end)\n",
             flags);
    int status = prim_add_template(q, "device/reduce", text);
    return report(status ? -status : sum_to_six(q, NULL));
}

static int sum_on_two_queues(prim_queue *q)
{
    prim_native native;
    prim_queue *second;
    int sum = sum_to_six(q, flags);
    fprintf(stderr, "first %d\n", sum);
    if (prim_get_native(q, &native) || prim_attach(&second, native.backend, native.stream))
        return 1;
    int status = sum_on(second);
    prim_close(second);
    return status;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(prim_queue *q);
    } scenarios[] = {
        {"fork-after", fork_and_sum}, {"source", print_source},          {"values", vary_values},
        {"many", store_many},         {"two-queues", sum_on_two_queues}, {"template", sum_by_template},
    };
    if (argc < 2)
        return 2;
    scenario = argv[1];
    flags = argv[2];
    if (in_scenario("fork-before"))
        return fork_and_sum(NULL);

    int (*run)(prim_queue *) = sum_on;
    for (size_t k = 0; k < sizeof scenarios / sizeof *scenarios; k++)
        if (in_scenario(scenarios[k].name))
            run = scenarios[k].run;
    prim_queue *q;
    int status = prim_open(&q, NULL);
    if (status)
        return report(-status);
    status = run(q);
    prim_close(q);
    return status;
}
