// The inputs of the jobs of grouping.h. The reference finds the groups anew, so they need not all come out as planned.
#include <math.h>
#include <string.h>

#include "grouping.h"
#include "reference.h"

enum { ATTEMPTS = 20 };

static bool is_stored(unsigned operand)
{
    return !(operand & (COUNTING | CONSTANT));
}

// Often zero, at an end of the type's range, or zero apart from one bit. Only the first word of a struct changes.
static void draw_item(column *c, int64_t i)
{
    uint64_t pattern = random_bits();
    size_t size = c->size < sizeof pattern ? c->size : sizeof pattern;
    if (pattern % 5 == 0)
        pattern = 0;
    else if (pattern % 5 == 1)
        pattern = UINT64_C(1) << random_below(8 * (int64_t)size);
    else if (pattern % 5 == 2 && c->type <= SCALARS)
        pattern = extreme(c->type);
    memcpy(item_at(c, i), &pattern, size);
}

static void tag_item(const group_call *g, int k, int64_t i)
{
    if (g->call.job.in[k] & TAGS)
        memcpy(item_at(g->call.in[k], i), &g->tag, sizeof g->tag);
}

static void fill_selected(group_call *g, int64_t first, int64_t end)
{
    call *c = &g->call;
    int part = random_below(100) < g->shape.percent ? 0 : parts_of(&c->job) < 3 ? 1 : 1 + (int)random_below(2);
    for (int64_t i = first; i < end; i++) {
        for (int attempt = 0; attempt < ATTEMPTS && (!attempt || part_of_item(g, i) != part); attempt++)
            for (int k = 0; k < c->inputs; k++)
                if (is_stored(c->job.in[k]))
                    draw_item(c->in[k], i);
    }
}

static void flip_bit(column *c, int64_t i, int64_t bit)
{
    ((unsigned char *)item_at(c, i))[bit / 8] ^= 1 << bit % 8;
}

// A run's key often differs from the last in one bit. Within a run, zeros and NaNs differ in sign, and NaNs in payload.
static void fill_run(const job *j, column *keys, int64_t first, int64_t end)
{
    int64_t bits = 8 * (int64_t)keys->size;
    if (first && random_below(2)) {
        memcpy(item_at(keys, first), item_at(keys, first - 1), keys->size);
        flip_bit(keys, first, random_below(bits));
    } else {
        draw_item(keys, first);
    }
    bool nan = is_float(keys->type) && isnan(get(keys, first)), zero = is_float(keys->type) && get(keys, first) == 0;
    for (int64_t i = first + 1; i < end; i++) {
        memcpy(item_at(keys, i), item_at(keys, i - 1), keys->size);
        if (j->step)
            put(keys, i, bits_of(get(keys, i)) + bits_of(j->step));
        if ((nan || zero) && random_below(2))
            flip_bit(keys, i, bits - 1);
        if (nan)
            *(unsigned char *)item_at(keys, i) |= 1 << random_below(4);
    }
}

static void fill_group(group_call *g, int64_t first, int64_t end)
{
    call *c = &g->call;
    if (g->family == SELECTS)
        fill_selected(g, first, end);
    if (g->family == FINDS_RUNS && is_stored(c->job.in[0]))
        fill_run(&c->job, c->in[0], first, end);
    if (!is_reduction(&c->job) && !strstr(c->job.name, "scan"))
        return;
    for (int k = c->source; k < c->source + c->sources; k++)
        if (c->in[k]->type <= SCALARS && !(c->job.in[k] & COUNTING))
            make_data(&c->job, c->in[k], first, end);
}

void fill_groups(group_call *g, const int64_t *bounds, int64_t groups)
{
    call *c = &g->call;
    int inputs = c->source + c->sources;
    for (int k = 0; k < inputs; k++)
        if (!(c->job.in[k] & COUNTING))
            fill_bytes(c->in[k]);
    if (g->family == DECODES)
        return;
    for (int64_t k = 0; k < groups; k++)
        if (bounds[k] < bounds[k + 1])
            fill_group(g, bounds[k], bounds[k + 1]);
    int64_t end = g->bounds ? bounds[g->segments] : c->length;
    for (int64_t i = bounds[0]; i < end; i++) {
        for (int k = 0; k < inputs; k++)
            tag_item(g, k, i);
        // An even factor would soon wipe out what came before it.
        if (c->job.op == TAGGED)
            *(uint64_t *)item_at(c->in[c->source], i) |= UINT64_C(1) << 32;
    }
}
