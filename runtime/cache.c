#include "runtime/cache.h"

#include "runtime/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { HASH_DIGITS = 32, ABANDONED_SECONDS = 3600 };
static const char *const extensions[ENTRY_KINDS] = {".plan", ".kernel"};

// An entry is this header, its whole key and its value.
struct header {
    uint64_t checksum; // of all that follows it
    uint64_t key_size;
};

static bool find_folder(char *folder)
{
    static const char *const places[][2] = {
        {"PRIMGEN_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/primgen"}, {"HOME", "/.cache/primgen"}};
    for (size_t index = 0; index < sizeof places / sizeof *places; index++) {
        const char *base = getenv(places[index][0]);
        if (base && *base)
            return snprintf(folder, PATH_MAX, "%s%s", base, places[index][1]) < PATH_MAX;
    }
    *folder = 0;
    return false;
}

static int64_t size_limit(void)
{
    static const char units[] = "KMGTkmgt";
    const char *text = getenv("PRIMGEN_CACHE_SIZE");
    char *rest = NULL;
    const int64_t number = strtoll(text ? text : "", &rest, 10);
    const char *unit = rest[*rest == ' '] ? strchr(units, rest[*rest == ' ']) : NULL;
    if (!text || rest == text || number < 0 || (*rest && !unit))
        return INT64_C(1) << 30;
    const int shift = unit ? (int)(unit - units) % 4 * 10 + 10 : 0;
    return number > INT64_MAX >> shift ? INT64_MAX : number << shift;
}

static bool entry_path(enum entry_kind kind, const struct record *key, char *path)
{
    char folder[PATH_MAX];
    if (key->failed || !find_folder(folder))
        return false;
    const XXH128_hash_t hash = XXH3_128bits(key->bytes, key->size);
    return snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 "%s", folder, hash.high64, hash.low64,
                    extensions[kind]) < PATH_MAX;
}

static uint64_t checksum_of(const struct record *entry)
{
    return XXH3_64bits(entry->bytes + sizeof(uint64_t), entry->size - sizeof(uint64_t));
}

bool cache_load(enum entry_kind kind, const struct record *key, struct record *value)
{
    char path[PATH_MAX];
    const int file = entry_path(kind, key, path) ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (file < 0)
        return false;

    // Entries are code that gets run, so only those that nobody else could have written count.
    struct stat status;
    struct record entry = {0};
    struct header header;
    const size_t start = sizeof header + key->size;
    bool found = !fstat(file, &status) && (status.st_uid == geteuid() || status.st_uid == 0) &&
                 !(status.st_mode & (S_IWGRP | S_IWOTH)) && record_read(&entry, file) && entry.size >= start;
    if (found) {
        memcpy(&header, entry.bytes, sizeof header);
        found = header.checksum == checksum_of(&entry) && header.key_size == key->size &&
                !memcmp(entry.bytes + sizeof header, key->bytes, key->size);
    }
    if (found) {
        record_append(value, entry.bytes + start, entry.size - start);
        futimens(file, NULL);
    }
    close(file);
    record_free(&entry);
    return found && !value->failed;
}

void cache_store(enum entry_kind kind, const struct record *key, const struct record *value)
{
    char path[PATH_MAX];
    struct record entry = {0};
    struct header header = {0, key->size};
    record_append(&entry, &header, sizeof header);
    record_append(&entry, key->bytes, key->size);
    record_append(&entry, value->bytes, value->size);
    if (!entry.failed && (int64_t)entry.size <= size_limit() && entry_path(kind, key, path)) {
        header.checksum = checksum_of(&entry);
        memcpy(entry.bytes, &header, sizeof header);
        struct cache_summary summary;
        if (file_replace(path, entry.bytes, entry.size, true))
            cache_shrink(size_limit(), &summary);
    }
    record_free(&entry);
}

struct listed {
    char name[HASH_DIGITS + 16];
    enum entry_kind kind;
    int64_t size, nanoseconds;
};

static int newest_first(const void *left, const void *right)
{
    const struct listed *a = left, *b = right;
    return (a->nanoseconds < b->nanoseconds) - (a->nanoseconds > b->nanoseconds);
}

// Lists a file if it is an entry, and removes it if it is one that a killed process left unfinished.
static void list_file(int folder, const char *name, struct record *list)
{
    struct stat status;
    if (strspn(name, "0123456789abcdef") != HASH_DIGITS || fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW))
        return;
    for (enum entry_kind kind = 0; kind < ENTRY_KINDS; kind++) {
        const size_t length = strlen(extensions[kind]);
        if (strncmp(name + HASH_DIGITS, extensions[kind], length) != 0)
            continue;
        const char *rest = name + HASH_DIGITS + length;
        if (!*rest) {
            struct listed entry = {"", kind, status.st_size, status.st_mtime * 1000000000 + status.st_mtim.tv_nsec};
            memcpy(entry.name, name, HASH_DIGITS + length);
            record_append(list, &entry, sizeof entry);
        } else if (file_is_unfinished(rest) && time(NULL) - status.st_mtime > ABANDONED_SECONDS) {
            unlinkat(folder, name, 0);
        }
    }
}

void cache_shrink(int64_t bytes, struct cache_summary *summary)
{
    *summary = (struct cache_summary){.limit = size_limit()};
    DIR *folder = find_folder(summary->folder) ? opendir(summary->folder) : NULL;
    if (!folder)
        return;
    struct record list = {0};
    for (const struct dirent *file; (file = readdir(folder));)
        list_file(dirfd(folder), file->d_name, &list);

    struct listed *entries = (void *)list.bytes;
    const size_t count = list.size / sizeof *entries;
    if (count)
        qsort(entries, count, sizeof *entries, newest_first);
    for (size_t index = 0; index < count; index++) {
        if ((bytes && summary->bytes + entries[index].size <= bytes) ||
            unlinkat(dirfd(folder), entries[index].name, 0)) {
            summary->entries[entries[index].kind]++;
            summary->bytes += entries[index].size;
        }
    }
    record_free(&list);
    closedir(folder);
}
