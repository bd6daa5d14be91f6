#include "runtime/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNFINISHED ".unfinished-"

bool file_is_unfinished(const char *suffix)
{
    return !strncmp(suffix, UNFINISHED, strlen(UNFINISHED));
}

bool file_replace(const char *path, const void *bytes, size_t size, bool secret)
{
    char draft[PATH_MAX];
    uint64_t random = 0;
    if (getrandom(&random, sizeof random, 0) < 0)
        return false;
    if (snprintf(draft, sizeof draft, "%s" UNFINISHED "%" PRIx64, path, random) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(draft + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(draft, secret ? 0700 : 0777);
        *slash = '/';
    }
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, secret ? 0600 : 0666);
    if (file < 0)
        return false;

    errno = ENOSPC; // what a short write means
    const bool written = write(file, bytes, size) == (ssize_t)size;
    if (!close(file) && written && !rename(draft, path))
        return true;
    const int reason = errno;
    unlink(draft);
    errno = reason;
    return false;
}
