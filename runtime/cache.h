// The disk cache. It is disposable, so nothing here fails: trouble means a miss.
#ifndef RUNTIME_CACHE_H
#define RUNTIME_CACHE_H

#include "gen/record.h"

#include <limits.h>

enum entry_kind { ENTRY_PLAN, ENTRY_KERNEL, ENTRY_KINDS };

struct cache_summary {
    char folder[PATH_MAX]; // empty if there is none
    int64_t entries[ENTRY_KINDS], bytes, limit;
};

bool cache_load(enum entry_kind kind, const struct record *key, struct record *value);
void cache_store(enum entry_kind kind, const struct record *key, const struct record *value);
// Removes the entries used longest ago until at most `bytes` are left, and describes the rest.
void cache_shrink(int64_t bytes, struct cache_summary *summary);

#endif
