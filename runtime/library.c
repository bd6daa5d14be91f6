#include "runtime/library.h"

#include "runtime/error.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool find_in(const struct library *library, const char *folder, const char *below, char *path)
{
    for (const char *const *name = library->names; folder && *name; name++)
        if (snprintf(path, PATH_MAX, "%s%s/%s", folder, below, *name) < PATH_MAX && !access(path, R_OK))
            return true;
    return false;
}

// The program's run path, LD_LIBRARY_PATH and the system's folders.
static bool find_in_loader_folders(const struct library *library, char *path)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo size;
    Dl_serinfo *folders = dlinfo(program, RTLD_DI_SERINFOSIZE, &size) ? NULL : malloc(size.dls_size);
    bool found = false;
    if (folders) {
        *folders = size;
        const Dl_serpath *list = dlinfo(program, RTLD_DI_SERINFO, folders) ? NULL : folders->dls_serpath;
        for (unsigned index = 0; list && !found && index < size.dls_cnt; index++)
            found = find_in(library, list[index].dls_name, "", path);
    }
    free(folders);
    dlclose(program);
    return found;
}

// The loader's cache ends in plain strings, among them the path of each library that ldconfig saw.
static bool find_in_loader_cache(const struct library *library, char *path)
{
    struct record cache = {0};
    const int file = open("/etc/ld.so.cache", O_RDONLY | O_CLOEXEC);
    const bool read = file >= 0 && record_read(&cache, file);
    bool found = false;
    for (const char *const *name = library->names; read && !found && *name; name++) {
        const char *at = cache.bytes, *end = cache.bytes + cache.size;
        while (!found && (at = memmem(at, (size_t)(end - at), *name, strlen(*name) + 1))) {
            const char *before = memrchr(cache.bytes, 0, (size_t)(at - cache.bytes));
            found = before && before[1] == '/' && at[-1] == '/' && !strstr(before + 1, "i386") &&
                    snprintf(path, PATH_MAX, "%s", before + 1) < PATH_MAX && !access(path, R_OK);
            at++;
        }
    }
    if (file >= 0)
        close(file);
    record_free(&cache);
    return found;
}

int library_find(const struct library *library, char path[PATH_MAX])
{
    const char *chosen = getenv(library->variable);
    if (chosen && *chosen) {
        if (!realpath(chosen, path))
            return fail(PRIM_ERROR_MISSING, "cannot find %s at %s, which %s names", library->names[0], chosen,
                        library->variable);
        return PRIM_OK;
    }
    const char *toolkit = library->toolkit_variable ? getenv(library->toolkit_variable) : NULL;
    if (find_in_loader_folders(library, path) || find_in_loader_cache(library, path) ||
        find_in(library, toolkit, library->toolkit_folder, path) ||
        find_in(library, library->usual_toolkit, library->toolkit_folder, path))
        return PRIM_OK;
    return fail(PRIM_ERROR_MISSING, "cannot find %s%s; install it, or set %s to its path", library->names[0],
                library->names[1] ? " or another version" : "", library->variable);
}

void library_identify(const char *path, struct record *key)
{
    char real[PATH_MAX];
    struct stat status = {0};
    path = realpath(path, real) ? real : path;
    stat(path, &status);
    record_format(key, "%s %jd %jd.%ld", path, (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                  status.st_mtim.tv_nsec);
}

int library_symbols(void *handle, const char *path, const struct symbol *symbols, int count)
{
    if (!handle)
        return fail(PRIM_ERROR_MISSING, "cannot load %s: %s", path, dlerror());
    for (const struct symbol *symbol = symbols; symbol < symbols + count; symbol++) {
        void *address = symbol->name ? dlsym(handle, symbol->name) : NULL;
        if (symbol->name && !address && !symbol->optional)
            return fail(PRIM_ERROR_MISSING, "%s has no %s; it is too old or another library", path, symbol->name);
        memcpy(symbol->place, &address, sizeof address);
    }
    return PRIM_OK;
}

int library_open(const struct library *library, const struct symbol *symbols, int count)
{
    // The application's streams mean something only to the copy that it has loaded, or would load.
    const char *chosen = getenv(library->variable);
    const int modes[] = {RTLD_NOW | RTLD_NOLOAD, RTLD_NOW};
    for (int mode = 0; !(chosen && *chosen) && mode < COUNT_OF(modes); mode++) {
        for (const char *const *name = library->names; *name; name++) {
            void *handle = dlopen(*name, modes[mode]);
            if (handle)
                return library_symbols(handle, *name, symbols, count);
        }
    }
    char path[PATH_MAX];
    const int status = library_find(library, path);
    return status ? status : library_symbols(dlopen(path, RTLD_NOW), path, symbols, count);
}
