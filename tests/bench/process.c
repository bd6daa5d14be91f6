#include "process.h"

#include "report.h"

#include <errno.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool run_child(char *const arguments[], char *text, size_t capacity)
{
    FILE *output = tmpfile();
    posix_spawn_file_actions_t actions;
    if (!output || posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO))
        fail("cannot redirect a program's output");
    pid_t child;
    int status = posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ);
    if (status)
        fail("cannot run %s: %s", arguments[0], strerror(status));
    posix_spawn_file_actions_destroy(&actions);
    bool succeeded = waitpid(child, &status, 0) == child && status == 0;
    ssize_t length = pread(fileno(output), text, capacity - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    fclose(output);
    return succeeded;
}

void make_temporary_folder(char path[PATH_MAX])
{
    const char *temporary = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/primgen-bench-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(path))
        fail("cannot make %s: %s", path, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_folder(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
