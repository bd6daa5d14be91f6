// The block's merge sort, through a template that gives it one tile.
#include <string.h>

#include "distribution.h"
#include "harness.h"
#include "order.h"

static const char by_less[] = "@local W = request.type\n"
                              "@local variables = { a = { code = 'a', type = W }, b = { code = 'b', type = W } }\n"
                              "@local less = translate('less', options.less, variables, { types.i32 })[1].code\n"
                              "DEVICE int ${self}_before($W a, $W b) { return $less; }\n";

// The tile starts out full of bytes 0xFF.
static const char sort_tile[] =
    "@primitive { summary = 'Sorts one tile.', options = { 'less' },\n"
    "@    inputs = { { name = 'in', length = 'n' } }, outputs = { { name = 'out', length = 'n' } } }\n"
    "@local W, BLOCK = request.type, options.block\n"
    "@local sort = use('block/merge_sort', { W = W, order = use('thread/by_less'), BLOCK = BLOCK,\n"
    "@                                       ITEMS = options.items })\n"
    "typedef struct { $W tile[${sort.room}]; ${sort}_shared sort; } ${self}_shared;\n"
    "@local main = kernel('tile', BLOCK, { request.inputs[1], request.outputs[1], 'i64 n' }, function()\n"
    "    BLOCK_SHARED ${self}_shared s;\n"
    "    SHARED $W *tile = s.tile;\n"
    "    for (int k = thread_index(); k < ${sort.room * W.size}; k += $BLOCK)\n"
    "        ((SHARED u8 *)tile)[k] = 0xFF;\n"
    "    sync_block();\n"
    "    for (int k = thread_index(); k < n; k += $BLOCK)\n"
    "        tile[k] = in[k];\n"
    "    sync_block();\n"
    "    $sort(&s.sort, tile, (int)n);\n"
    "    for (int k = thread_index(); k < n; k += $BLOCK)\n"
    "        out[k] = tile[k];\n"
    "@end)\n"
    "@host(function()\n"
    "    launch($main, 1, in, out, n);\n"
    "@end)\n";

typedef struct shape {
    int block, items, words;
    const char *flags;
} shape;

static const shape shapes[] = {
    {1, 1, 2, ""},   {1, 1500, 2, ""}, {2, 40, 2, ""},   {7, 1, 3, ""},    {33, 2, 2, ""},
    {64, 3, 10, ""}, {100, 5, 2, ""},  {192, 17, 2, ""}, {1024, 3, 2, ""}, {96, 4, 3, "without=shuffles"},
};

static uint32_t *words_at(const column *c, int64_t i)
{
    return item_at(c, i);
}

static bool by_key(const void *a, const void *b)
{
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

// Records with keys below `keys`, numbered in their second word.
static column *records(const shape *s, int64_t count, int64_t keys)
{
    prim_type type;
    OK(prim_struct(&type, text("uint32_t key, rest[%d];", s->words - 1), s->words * sizeof(uint32_t)));
    column *c = new_column(type, count, (layout){0});
    fill_bytes(c);
    for (int64_t i = 0; i < count; i++)
        words_at(c, i)[0] = (uint32_t)random_below(keys), words_at(c, i)[1] = (uint32_t)i;
    send_column(c);
    return c;
}

static column *sort_records(const shape *s, const column *in, const char *less, const prim_value *named)
{
    column *out = poisoned(in->type, in->count);
    prim_options o = {with("%s block=%d items=%d less=%s", s->flags, s->block, s->items, less)->flags, named, !!named};
    note("%ld records, \"%s\"", in->count, o.flags);
    OK(prim_run(queue, "sort_tile", &in->array, 1, &out->array, 1, &o));
    return out;
}

static void add_templates(void)
{
    OK(prim_add_template(queue, "thread/by_less", by_less));
    OK(prim_add_template(queue, "device/sort_tile", sort_tile));
}

static void sorts_stably(void)
{
    add_templates();
    for (const shape *s = shapes; s < shapes + COUNT(shapes); s++) {
        int64_t tile = (int64_t)s->block * s->items,
                edges[] = {tile, tile - 1, 0, 1, s->items, s->items + 1, tile / 2 + 1};
        for (int k = 0; k < COUNT(edges) + 12; k++) {
            int64_t count = k < COUNT(edges) ? edges[k] : random_below(tile);
            column *in = records(s, count < tile ? count : tile, k % 2 ? 5 : UINT32_MAX);
            column *out = sort_records(s, in, "a.key < b.key", NULL);
            memcpy(out->items, in->items, in->count * in->size);
            sort_image(out, 0, out->count, (ordering){.less = by_key});
            verify();
            drop_columns(0);
        }
    }
}

static bool by_number(const void *a, const void *b)
{
    return ((const uint32_t *)a)[1] < ((const uint32_t *)b)[1];
}

// Padding would index far outside the table. The comparator is no order: all its answers are random, or only a few.
static void any_comparator_permutes_the_items(void)
{
    add_templates();
    for (const shape *s = shapes; s < shapes + COUNT(shapes); s++) {
        for (int k = 0; k < 8 && my_turn((int)(s - shapes)); k++) {
            column *in = records(s, 1 + random_below((int64_t)s->block * s->items), 64);
            column *table = new_column(PRIM_U8, 64L * 64, (layout){0});
            for (int i = 0; i < table->count; i++)
                put(table, i, (i / 64 < i % 64) != !random_below(2 << k));
            send_column(table);
            column *out = sort_records(s, in, "table[a.key * 64L + b.key]", &(prim_value){"table", table->array});
            accept_items(out);
            verify();
            sort_image(out, 0, out->count, (ordering){.less = by_number});
            CHECK(memcmp(out->items, in->items, in->count * in->size) == 0);
            drop_columns(0);
        }
    }
}

int main(void)
{
    static const test tests[] = {
        TEST(sorts_stably, ANYWHERE),
        TEST(any_comparator_permutes_the_items, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
