// What the jobs of grouping.h should give, by plain loops.
#include <math.h>
#include <string.h>

#include "grouping.h"
#include "reference.h"

static bool mentions(const job *j, const char *word)
{
    return strstr(j->name, word);
}

int parts_of(const job *j)
{
    return mentions(j, "three") ? 3 : mentions(j, "partition") ? 2 : 1;
}

int part_of_item(const group_call *g, int64_t i)
{
    const call *c = &g->call;
    number x[OPERANDS];
    read_item(c, i, x);
    return c->job.where ? c->job.where(x, i) : x[c->inputs - 1] == 0;
}

// Item i of input `from` goes to item `at` of output k, with all its bits unless it is converted.
static void pass_on(call *c, int from, int64_t i, int k, int64_t at)
{
    if ((c->job.in[from] & TYPE_BITS) != (c->job.out[k] & TYPE_BITS) && c->out[k]) {
        put_output(c, k, at, get(c->in[from], i));
        return;
    }
    copy_output(c, k, at, item_at(c->in[from], i));
    if (c->out[k])
        c->out[k]->exact = true;
}

static void expect_selection(group_call *g)
{
    call *c = &g->call;
    int parts = parts_of(&c->job), each = (c->outputs - 1) / parts;
    int64_t counts[3] = {0};
    for (int64_t i = 0; i < c->length; i++) {
        int part = part_of_item(g, i);
        if (part >= parts)
            continue;
        number y[OPERANDS];
        map_item(c, i, y);
        for (int k = 0; k < each; k++) {
            if (mentions(&c->job, "indices"))
                put_output(c, k, counts[part], i);
            else if (c->job.map)
                put_output(c, part * each + k, counts[part], y[k]);
            else
                pass_on(c, k, i, part * each + k, counts[part]);
        }
        counts[part]++;
    }
    for (int part = 0; part < parts; part++)
        put_output(c, c->outputs - 1, part, counts[part]);
}

static bool continues_run(const call *c, int64_t i)
{
    const column *keys = c->in[0];
    if (keys->type > SCALARS)
        return memcmp(item_at(keys, i - 1), item_at(keys, i), keys->size) == 0;
    number a = get(keys, i - 1), b = get(keys, i);
    if (c->job.step)
        return convert(keys->type, bits_of(b) - bits_of(a)) == c->job.step;
    return a == b || (isnan(a) && isnan(b));
}

static void expect_runs(call *c)
{
    const job *j = &c->job;
    bool scans = mentions(j, "scan");
    int64_t runs = 0;
    for (int64_t first = 0, end = 1; first < c->length; first = end++, runs++) {
        while (end < c->length && continues_run(c, end))
            end++;
        if (!scans)
            pass_on(c, 0, first, 0, runs);
        if (scans || mentions(j, "reduce"))
            expect_fold(c, first, end, !scans, runs);
        else if (mentions(j, "encode"))
            put_output(c, 1, runs, end - first);
        else if (mentions(j, "by_key"))
            pass_on(c, 1, first, 1, runs);
    }
    if (!scans)
        put_output(c, c->outputs - 1, 0, runs);
}

static void expect_decoding(call *c)
{
    int64_t total = 0;
    for (int64_t run = 0; run < c->length; run++)
        for (int64_t left = (int64_t)get(c->in[1], run); left > 0; left--)
            pass_on(c, 0, run, 0, total++);
    put_output(c, 1, 0, total);
}

static int64_t offset(const group_call *g, int64_t k)
{
    if (g->bounds)
        return (int64_t)get(g->bounds, k);
    // A counted length may end inside a row.
    return k < g->segments ? k * g->shape.row_length : g->call.length;
}

static void expect_segments(group_call *g)
{
    for (int64_t k = 0; k < g->segments; k++) {
        if (mentions(&g->call.job, "argm"))
            expect_index(&g->call, offset(g, k), offset(g, k + 1), k);
        else
            expect_fold(&g->call, offset(g, k), offset(g, k + 1), 0, k);
    }
}

void expect_groups(group_call *g)
{
    if (g->family == SELECTS)
        expect_selection(g);
    else if (g->family == FINDS_RUNS)
        expect_runs(&g->call);
    else if (g->family == DECODES)
        expect_decoding(&g->call);
    else
        expect_segments(g);
}
