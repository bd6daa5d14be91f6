#include "order.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

typedef struct keyed {
    ordering ordering;
    const char *items; // without gaps
    size_t size;
    number *values; // unless there is a comparator
} keyed;

bool ints_ascend(const void *a, const void *b)
{
    return *(const int32_t *)a < *(const int32_t *)b;
}

const char *ordering_flags(ordering o)
{
    const char *direction = o.descending ? "descending" : "";
    return o.has_bits ? text("%s bits=%d:%d", direction, o.first_bit, o.end_bit) : direction;
}

static number value_of(prim_type type, ordering o, const void *key)
{
    number value = load(type, key);
    if (!o.has_bits)
        return value;
    int width = o.end_bit - o.first_bit;
    return width ? bits_of(value) << (64 - o.end_bit) >> (64 - width) : 0;
}

static int compare_values(number a, number b)
{
    return isunordered(a, b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
}

int compare_keys(prim_type type, ordering o, const void *a, const void *b)
{
    int sign = o.less ? o.less(b, a) - o.less(a, b) : compare_values(value_of(type, o, a), value_of(type, o, b));
    return o.descending ? -sign : sign;
}

static bool goes_before(const keyed *k, int64_t i, int64_t j)
{
    int64_t low = k->ordering.descending ? j : i, high = k->ordering.descending ? i : j;
    if (k->ordering.less)
        return k->ordering.less(k->items + low * k->size, k->items + high * k->size);
    return compare_values(k->values[low], k->values[high]) < 0;
}

static void merge_sort(const keyed *k, int64_t *indices, int64_t *spare, int64_t count)
{
    int64_t half = count / 2;
    if (!half)
        return;
    merge_sort(k, indices, spare, half);
    merge_sort(k, indices + half, spare, count - half);
    memcpy(spare, indices, half * sizeof *spare);
    for (int64_t left = 0, right = half, to = 0; left < half; to++)
        indices[to] = right < count && goes_before(k, indices[right], spare[left]) ? indices[right++] : spare[left++];
}

static void *room_for(int64_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    CHECK(memory);
    return memory;
}

static char *gather(const column *keys, int64_t first, int64_t count)
{
    char *items = room_for(count, keys->size);
    for (int64_t i = 0; i < count; i++)
        memcpy(items + i * keys->size, item_at(keys, first + i), keys->size);
    return items;
}

const int64_t *stable_order(const column *keys, int64_t first, int64_t count, ordering o)
{
    static int64_t *indices;
    free(indices);
    indices = room_for(count, sizeof *indices);
    int64_t *spare = room_for(count / 2, sizeof *spare);
    char *items = gather(keys, first, count);
    keyed k = {o, items, keys->size, room_for(o.less ? 0 : count, sizeof(number))};
    for (int64_t i = 0; i < count; i++) {
        indices[i] = i;
        if (!o.less)
            k.values[i] = value_of(keys->type, o, items + i * keys->size);
    }
    merge_sort(&k, indices, spare, count);
    free(k.values);
    free(items);
    free(spare);
    return indices;
}

void permute(column *to, const column *from, int64_t first, int64_t count, const int64_t *order)
{
    char *items = gather(from, first, count);
    for (int64_t i = 0; i < count; i++)
        memcpy(item_at(to, first + i), items + order[i] * from->size, from->size);
    free(items);
}

void sort_image(column *keys, int64_t first, int64_t count, ordering o)
{
    permute(keys, keys, first, count, stable_order(keys, first, count, o));
}
