// Shows the devices and the cache.
#include "cli/commands.h"
#include "runtime/cache.h"
#include "runtime/error.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DEVICES = 256 };

int command_devices(void)
{
    static prim_device devices[MOST_DEVICES];
    const int count = prim_devices(devices, MOST_DEVICES);
    for (int index = 0; index < count && index < MOST_DEVICES; index++)
        printf("%-9s %-8s %s, %d processors\n", devices[index].id, devices[index].arch, devices[index].name,
               devices[index].processors);
    if (count)
        return EXIT_SUCCESS;
    // Trying to open one says what each back end lacks.
    prim_queue *q = NULL;
    unsetenv("PRIMGEN_DEVICE");
    const int status = prim_open(&q, NULL);
    prim_close(q);
    return report(status);
}

int command_cache(bool clear)
{
    struct cache_summary cache;
    cache_shrink(clear ? 0 : INT64_MAX, &cache);
    if (!*cache.folder)
        return report(fail(PRIM_ERROR_MISSING, "there is no cache; set PRIMGEN_CACHE_DIR or HOME"));
    printf("%s: %jd kernels, %jd plans, %jd of %jd bytes\n", cache.folder, (intmax_t)cache.entries[ENTRY_KERNEL],
           (intmax_t)cache.entries[ENTRY_PLAN], (intmax_t)cache.bytes, (intmax_t)cache.limit);
    if (clear && cache.bytes)
        return report(fail(PRIM_ERROR_DEVICE, "some entries in %s cannot be removed", cache.folder));
    return EXIT_SUCCESS;
}
