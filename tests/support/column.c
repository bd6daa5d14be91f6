#include "column.h"

#include <math.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

// The poison is no NaN in any type, so it is never taken for one that was expected.
enum { GUARD_ITEMS = 256, POISON = 0xA5, COLUMNS = 256 };

static column columns[COLUMNS];
static int total;

static size_t whole_bytes(const column *c)
{
    return c->whole.count * c->size;
}

column *new_column(prim_type type, int64_t count, layout layout)
{
    CHECK(total < COLUMNS);
    int64_t first = GUARD_ITEMS + layout.shift, span = count;
    if (layout.pitch && count)
        span = (count / layout.row_length - 1) * layout.pitch + layout.row_length;
    column *c = &columns[total];
    *c = (column){.type = type, .size = size_of(type), .count = count, .layout = layout};
    OK(prim_alloc(queue, &c->whole, type, first + span + GUARD_ITEMS));
    total++;
    c->array = prim_slice(c->whole, first, span);
    if (layout.pitch)
        c->array = prim_rows(c->array, layout.row_length, layout.pitch);
    c->image = malloc(whole_bytes(c));
    CHECK(c->image);
    c->items = c->image + first * c->size;
    poison(c);
    return c;
}

column *holding(prim_type type, const number *values, int64_t count)
{
    column *c = new_column(type, count, (layout){0});
    if (values)
        put_list(c, values, count);
    send_column(c);
    return c;
}

column *poisoned(prim_type type, int64_t count)
{
    return holding(type, NULL, count);
}

void *item_at(const column *c, int64_t i)
{
    if (c->layout.pitch)
        i = i / c->layout.row_length * c->layout.pitch + i % c->layout.row_length;
    return c->items + i * c->size;
}

number get(const column *c, int64_t i)
{
    return load(c->type, item_at(c, i));
}

void put(column *c, int64_t i, number value)
{
    store(c->type, item_at(c, i), value);
}

void put_list(column *c, const number *values, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        put(c, i, values[i]);
}

void poison(column *c)
{
    memset(c->image, POISON, whole_bytes(c));
}

void send_column(const column *c)
{
    OK(prim_upload(queue, c->whole, c->image));
}

void accept_first_items(column *c, int64_t count)
{
    const column *found = fetch_column(c);
    for (int64_t i = 0; i < count; i++)
        memcpy(item_at(c, i), item_at(found, i), c->size);
}

void accept_items(column *c)
{
    accept_first_items(c, c->count);
}

static const char *show(const column *c, const char *item)
{
    if (c->type <= SCALARS) {
        uint64_t pattern = 0;
        memcpy(&pattern, item, c->size);
        return text("%.21Lg (0x%lx)", load(c->type, item), pattern);
    }
    const char *bytes = "bytes";
    for (size_t k = 0; k < c->size && k < 12; k++)
        bytes = text("%s %02x", bytes, (unsigned char)item[k]);
    return bytes;
}

static bool differ(const column *c, const char *a, const char *b)
{
    if (memcmp(a, b, c->size) == 0)
        return false;
    return c->exact || !(is_float(c->type) && isnan(load(c->type, a)) && isnan(load(c->type, b)));
}

const column *fetch_column(const column *c)
{
    static column found;
    free(found.image);
    found = *c;
    found.image = malloc(whole_bytes(c));
    CHECK(found.image);
    found.items = found.image + (c->items - c->image);
    OK(prim_download(queue, found.image, c->whole));
    return &found;
}

void verify_column(const column *c)
{
    const char *found = fetch_column(c)->image;
    size_t bytes = whole_bytes(c);
    if (memcmp(found, c->image, bytes) == 0)
        return;
    for (size_t at = 0; at < bytes; at += c->size) {
        if (!differ(c, found + at, c->image + at))
            continue;
        char got[64];
        *stpncpy(got, show(c, found + at), sizeof got - 1) = 0;
        fail_at(__FILE__, __LINE__, "array %d (%ld of %s, shifted by %d, pitch %ld) has %s at %ld, not %s",
                column_number(c), c->count, name_of(c->type), c->layout.shift, c->layout.pitch, got,
                (c->image + at - c->items) / (long)c->size, show(c, c->image + at));
    }
}

void verify(void)
{
    for (int k = 0; k < total; k++)
        verify_column(&columns[k]);
}

static void close_bytes(const char *bytes, size_t count, bool closed)
{
    ASAN_UNPOISON_MEMORY_REGION(bytes, count);
    ASAN_POISON_MEMORY_REGION(bytes, closed ? count : 0);
}

void close_guards(bool closed)
{
    for (const column *c = columns; c < columns + total && target.has & SIMULATOR; c++) {
        size_t guard = GUARD_ITEMS * c->size;
        close_bytes(c->whole.memory, c->items - c->image, closed);
        close_bytes((char *)c->whole.memory + whole_bytes(c) - guard, guard, closed);
    }
}

int column_count(void)
{
    return total;
}

int column_number(const column *c)
{
    return (int)(c - columns);
}

void drop_columns(int kept)
{
    while (total > kept) {
        column *c = &columns[--total];
        prim_free(queue, c->whole);
        free(c->image);
    }
}
