#include "gen/isolate.h"

#include <dlfcn.h>
#include <locale.h>
#include <unistd.h>

void *isolate_open(const char *path, void *neighbour)
{
    Lmid_t space = LM_ID_NEWLM;
    if (neighbour && dlinfo(neighbour, RTLD_DI_LMID, &space))
        return NULL;
    return dlmopen(space, path, RTLD_NOW);
}

// The namespace has its own libc, which did not see this thread start or the environment change.
void isolate_enter(void *library)
{
    locale_t (*use_locale)(locale_t) = NULL;
    *(void **)&use_locale = dlsym(library, "uselocale");
    char ***environment = dlsym(library, "environ");
    if (use_locale)
        use_locale(LC_GLOBAL_LOCALE);
    if (environment && __atomic_load_n(environment, __ATOMIC_RELAXED) != environ)
        __atomic_store_n(environment, environ, __ATOMIC_RELAXED);
}
