#include "runtime/devices.h"

#include "runtime/error.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DISCRETE = 2 };

static struct loaded {
    const struct backend *backend;
    bool started;
    int status, devices;
    char problem[256];
} backends[] = {{.backend = &cuda_backend}, {.backend = &hip_backend}, {.backend = &opencl_backend}};

static bool forked;

static void note_fork(void)
{
    forked = true;
}

int check_process(void)
{
    if (forked)
        return fail(PRIM_ERROR_DEVICE, "this process was forked after primgen opened a device; fork first, or exec");
    return PRIM_OK;
}

static struct loaded *find(const char *name, size_t length)
{
    for (struct loaded *one = backends; one < backends + COUNT_OF(backends); one++)
        if (strlen(one->backend->name) == length && !strncmp(one->backend->name, name, length))
            return one;
    return NULL;
}

const struct backend *backend_named(const char *name, size_t length)
{
    const struct loaded *one = find(name, length);
    return one ? one->backend : NULL;
}

static int start(struct loaded *one)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (forked)
        return check_process();
    pthread_mutex_lock(&lock);
    if (!one->started) {
        one->status = one->backend->start(&one->devices);
        one->started = true;
        if (one->status)
            snprintf(one->problem, sizeof one->problem, "%s: %.240s", one->backend->name, prim_error());
        else
            pthread_atfork(NULL, NULL, note_fork);
    }
    pthread_mutex_unlock(&lock);
    return one->status ? fail(one->status, "%s", one->problem) : PRIM_OK;
}

static int name_device(struct link *link, int status)
{
    snprintf(link->device.id, sizeof link->device.id, "%s:%d", link->backend->name, link->ordinal);
    return status;
}

static int describe(struct link *link, const struct backend *backend, int ordinal)
{
    *link = (struct link){.backend = backend};
    return name_device(link, backend->describe(link, ordinal));
}

// Keeps in `best` the first device of the highest rank.
static void consider(struct loaded *one, struct link *best)
{
    struct link link;
    for (int ordinal = 0; !start(one) && ordinal < one->devices; ordinal++)
        if (!describe(&link, one->backend, ordinal) && (!best->backend || link.device.rank > best->device.rank))
            *best = link;
}

static int choose_best(struct link *link)
{
    for (int index = 0; index < COUNT_OF(backends) && !(link->backend && link->device.rank == DISCRETE); index++)
        consider(&backends[index], link);
    if (link->backend || forked)
        return check_process();
    return fail(PRIM_ERROR_MISSING, "there is no device\n%s\n%s\n%s", backends[0].problem, backends[1].problem,
                backends[2].problem);
}

static int choose(struct link *link, const char *device)
{
    const size_t length = strcspn(device, ":");
    const char *digits = device[length] ? device + length + 1 : NULL;
    struct loaded *one = find(device, length);
    if (!one || (digits && (!*digits || digits[strspn(digits, "0123456789")])))
        return fail(PRIM_ERROR_ARGUMENT, "unknown device '%.80s'; use cuda, hip or opencl, or a name like cuda:1",
                    device);
    const int status = start(one);
    if (status)
        return status;
    const long ordinal = digits ? strtol(digits, NULL, 10) : 0;
    if (ordinal >= one->devices)
        return fail(PRIM_ERROR_MISSING, "there is no device %.80s: %s has %d", device, one->backend->name,
                    one->devices);
    if (!digits)
        consider(one, link);
    return link->backend ? PRIM_OK : describe(link, one->backend, (int)ordinal);
}

static int detach_on_failure(struct link *link, int status)
{
    if (status)
        link->backend->detach(link);
    return status;
}

int link_open(struct link *link, const char *device)
{
    *link = (struct link){0};
    device = device && *device ? device : getenv("PRIMGEN_DEVICE");
    const int status = device && *device ? choose(link, device) : choose_best(link);
    return status ? status : detach_on_failure(link, link->backend->open(link));
}

int link_attach(struct link *link, const char *backend, void *stream)
{
    struct loaded *one = backend ? find(backend, strlen(backend)) : NULL;
    if (!one)
        return fail(PRIM_ERROR_ARGUMENT, "unknown back end '%.80s'; use cuda, hip or opencl", backend ? backend : "");
    *link = (struct link){.backend = one->backend};
    const int status = start(one);
    return status ? status : detach_on_failure(link, name_device(link, one->backend->attach(link, stream)));
}

int prim_devices(prim_device *devices, int capacity)
{
    int count = 0;
    struct link link;
    for (struct loaded *one = backends; one < backends + COUNT_OF(backends); one++)
        for (int ordinal = 0; !start(one) && ordinal < one->devices; ordinal++)
            if (!describe(&link, one->backend, ordinal) && count++ < capacity && devices)
                devices[count - 1] = link.device;
    return count;
}
