#include "grouping.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reference.h"

// Items at the end of an output that must be left alone.
enum { SPARE_ITEMS = 3 };

static const int percents[] = {0, 1, 50, 99, 100};

static family family_of(const job *j)
{
    if (strstr(j->name, "select") || strstr(j->name, "partition"))
        return SELECTS;
    return strstr(j->name, "segmented") ? TAKES_SEGMENTS : strstr(j->name, "decode") ? DECODES : FINDS_RUNS;
}

static bool takes_rows(const job *j)
{
    for (int k = 0; k < OPERANDS; k++)
        if (j->in[k] & UNWANTED)
            return true;
    return false;
}

static bool may_be_short(const group_call *g, int k)
{
    return g->family != TAKES_SEGMENTS && k < g->call.outputs - 1;
}

// Outputs that are filled side by side all end where the first does.
static bool shares_room(const group_call *g, int k)
{
    return may_be_short(g, k) && parts_of(&g->call.job) == 1;
}

static int64_t at_least(int64_t least, int64_t value)
{
    return value < least ? least : value;
}

static int64_t at_most(int64_t most, int64_t value)
{
    return value > most ? most : value;
}

// The row length is that of the pattern's first segment.
group_shape any_groups(const job *j, int64_t count, lengths pattern)
{
    int64_t row_length = segment_length(pattern, 0, at_least(4, guess_tile(j)), at_least(4, count));
    return (group_shape){
        .count = count,
        .pattern = pattern,
        .percent = random_below(2) ? 50 : percents[random_below(COUNT(percents))],
        .row_length = at_least(1, at_most(count, row_length)),
        .room = random_below(2) ? AMPLE : random_below(ROOMS),
        .misaligned = random_below(2),
    };
}

// Cuts the items into groups, and gives their number. Segments may start late and end early. The bounds last until the
// next call.
static int64_t draw_bounds(const group_call *g, const int64_t **result)
{
    static int64_t *bounds;
    const job *j = &g->call.job;
    int64_t count = g->shape.count, tile = at_least(4, guess_tile(j)), first = 0, end = count, m = 0;
    int64_t most = 4 * count + 8;
    bool by_rows = takes_rows(j), by_offsets = g->family == TAKES_SEGMENTS && !by_rows;
    lengths pattern = g->shape.pattern;
    if (by_offsets && !random_below(3))
        first = random_below(at_most(2 * tile, count / 2) + 1);
    if (by_offsets && !random_below(3))
        end -= random_below(at_most(2 * tile, count / 2) + 1);
    if (pattern == EMPTY && (by_offsets || g->family == DECODES)) {
        most = count;
        end = first;
    }
    free(bounds);
    *result = bounds = calloc(most + 2, sizeof *bounds);
    CHECK(bounds);
    for (bounds[0] = first; m < most && (bounds[m] < end || (!by_rows && pattern == EMPTY)); m++) {
        int64_t length = by_rows ? g->shape.row_length : segment_length(pattern, m, tile, at_least(4, count));
        bounds[m + 1] = at_most(end, bounds[m] + length);
    }
    // The last group takes what is left, and may be empty.
    if (!by_rows && (bounds[m] < end || !random_below(4)))
        bounds[++m] = end;
    return m;
}

// An init that is a struct or has a tag is passed as a value.
static void name_values(group_call *g, job *j)
{
    int count = 0;
    g->tag = 1 + (uint32_t)random_below(UINT32_MAX - 1);
    if (j->init && (j->op == TAGGED || j->op == FIELDWISE)) {
        for (int k = 0; k < MOST_ITEM_WORDS; k++)
            g->init[k] = (random_bits() | 1) << 32 | g->tag;
        snprintf(g->init_text, sizeof g->init_text, "%lu", g->init[0]);
        j->init = g->init_text;
        g->values[count++] = (prim_value){"init", prim_constant(g->init, type_of(j->out[j->out[1] != 0]), 1)};
    }
    if (any_operand(j, TAGS)) {
        g->values[count++] = (prim_value){"tag", prim_constant(&g->tag, PRIM_U32, 1)};
        g->values[count++] = (prim_value){"zero", holding(PRIM_I32, LIST(0))->array};
    }
    for (int k = 0; k < j->value_count; k++)
        g->values[count++] = j->values[k];
    j->values = g->values;
    j->value_count = count;
}

static void stage_offsets(group_call *g, const int64_t *bounds, int64_t groups, int shift)
{
    call *c = &g->call;
    int k = c->inputs - 1;
    g->segments = groups;
    if (takes_rows(&c->job)) {
        if (!(c->job.in[0] & ROWS))
            c->in_arrays[0] = prim_rows(c->in_arrays[0], g->shape.row_length, g->shape.row_length);
        return;
    }
    stage_input(c, k, groups + 1, shift, 1);
    g->bounds = c->in[k];
    for (int64_t at = 0; at <= groups; at++)
        put(g->bounds, at, bounds[at]);
    g->segments = at_least(0, refill_length(c->lengths[k], 0, groups + 1) - 1);
}

static void stage_inputs(group_call *g, int shift)
{
    call *c = &g->call;
    int64_t row_length = g->shape.row_length;
    if (takes_rows(&c->job))
        g->shape.count -= g->shape.count % row_length;
    else if (any_operand(&c->job, ROWS) && g->family != DECODES)
        row_length = cut_to_rows(&g->shape.count);
    const int64_t *bounds;
    int64_t groups = draw_bounds(g, &bounds);
    if (any_operand(&c->job, ROWS) && g->family == DECODES)
        row_length = cut_to_rows(&groups);

    c->length = c->count = g->family == DECODES ? groups : g->shape.count;
    int items = c->inputs - (g->family == TAKES_SEGMENTS);
    for (int k = 0; k < items; k++)
        stage_input(c, k, c->count, shift, row_length);
    if (g->family == TAKES_SEGMENTS)
        stage_offsets(g, bounds, groups, shift);
    int64_t least = g->bounds && g->segments ? bounds[g->segments] : 0;
    for (int k = 0; k < items; k++)
        c->length = at_most(c->length, refill_length(c->lengths[k], least, c->count));
    if (takes_rows(&c->job))
        g->segments = (c->length + row_length - 1) / row_length;

    fill_groups(g, bounds, groups);
    if (g->family == DECODES) {
        g->bounds = c->in[1];
        for (int64_t k = 0; k < groups; k++)
            put(g->bounds, k, k < c->length ? bounds[k + 1] - bounds[k] : -1);
    }
    for (int k = 0; k < c->inputs; k++)
        if (c->in[k])
            send_of_kind(c->job.in[k], c->in[k]);
}

static int64_t room_of(const group_call *g, int k, bool cut)
{
    const call *c = &g->call;
    int64_t needed = c->needed[k];
    if (strstr(c->job.name, "scan"))
        needed = c->count;
    else if (g->family == TAKES_SEGMENTS)
        needed = g->bounds ? g->bounds->count - 1 : c->count / g->shape.row_length;
    if (g->shape.room == AMPLE)
        return (may_be_short(g, k) ? at_least(needed, c->count) : needed) + SPARE_ITEMS;
    if (!cut || !needed || g->shape.room == EXACT || !may_be_short(g, k))
        return needed;
    return g->shape.room == ONE_SHORT ? needed - 1 : random_below(needed) >> random_below(4);
}

static void stage_outputs(group_call *g, int shift)
{
    call *c = &g->call;
    // Without outputs, the reference only finds their lengths.
    expect_groups(g);
    int cut = (int)random_below(at_least(1, c->outputs - 1));
    int64_t row_length = any_operand(&c->job, ROWS) ? 1 + random_below(40) : 1, count = -1;
    for (int k = 0; k < c->outputs; k++) {
        unsigned out = c->job.out[k];
        if (out & IN_PLACE) {
            c->out[k] = c->in[c->source];
        } else if (!(out & UNWANTED)) {
            if (count < 0 || !shares_room(g, k))
                count = room_of(g, k, k == cut || shares_room(g, k));
            if (out & ROWS || shares_room(g, k))
                count = (count + row_length - 1) / row_length * row_length;
            c->out[k] = stage_operand(out, count, shift, row_length);
            send_column(c->out[k]);
        }
        if (c->out[k]) {
            c->out_arrays[k] = c->out[k]->array;
            c->out_arrays[k].type = type_of(out);
        }
    }
}

void stage_groups(group_call *g, const job *j, group_shape shape)
{
    call *c = &g->call;
    job named = *j;
    *g = (group_call){.family = family_of(j), .shape = shape};
    name_values(g, &named);
    start_call(c, &named, shape.count);
    c->source = g->family == FINDS_RUNS;
    c->sources = c->inputs - (g->family != SELECTS);
    int shift = any_shift(shape.misaligned);
    stage_inputs(g, shift);
    stage_outputs(g, shift);
    note("%s of %ld %s (length %ld), pattern %d, %d%%, %ld segments, rows of %ld, room %d, \"%s\"", j->name, c->count,
         name_of(c->in[0]->type), c->length, shape.pattern, shape.percent, g->segments,
         takes_rows(j) ? shape.row_length : 0, shape.room, c->flags);
}

void require_fault(const char *primitive, const char *cause)
{
    REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, cause);
    REQUIRE(strstr(prim_error(), primitive), "the message does not name %s: %s", primitive, prim_error());
    OK(prim_finish(queue));
}

static void run_between_guards(call *c)
{
    close_guards(true);
    int status = prim_run(queue, ARGUMENTS(c));
    close_guards(false);
    OK(status);
}

void run_groups(group_call *g)
{
    call *c = &g->call;
    run_between_guards(c);
    expect_groups(g);
    bool overflows = false;
    for (int k = 0; k < c->outputs; k++)
        overflows |= c->out[k] && c->needed[k] > c->out[k]->count;
    if (overflows)
        require_fault(c->job.name, "too short");
    verify();
}

static void accept_outputs(call *c)
{
    for (int k = 0; k < c->outputs; k++)
        if (c->out[k])
            accept_items(c->out[k]);
}

void run_faulty_groups(group_call *g, const char *cause)
{
    run_between_guards(&g->call);
    require_fault(g->call.job.name, cause);
    accept_outputs(&g->call);
    verify();
}

void check_groups(const job *j, group_shape shape)
{
    if (!affordable(shape.count))
        return;
    int kept = column_count();
    group_call g;
    stage_groups(&g, j, shape);
    run_groups(&g);
    drop_columns(kept);
    // Most calls meet the state and scratch that the last one left, and some meet poison.
    if (!random_below(8))
        OK(prim_trim(queue));
}

void check_grouping(const job *j)
{
    int64_t t = guess_tile(j), many = j->tile ? (t < 500 ? 70 : 9) * t : 70000, several = at_most(many, 6 * t + 200);
    int64_t sizes[] = {0, 1, 2, 33, 2 + random_below(t), t - 1, t, t + 1, 2 * t - 1, 2 * t, 2 * t + 1, 3};
    int rounds = target.small ? 1 : whole_product() ? 4 : 2;
    for (int k = 0; k < rounds * COUNT(sizes); k++)
        check_groups(
            j, any_groups(j, sizes[k % COUNT(sizes)], k < COUNT(sizes) ? random_below(ALL_PATTERNS) : SINGLE + k % 2));

    // A selection's patterns matter less than its density.
    bool selects = family_of(j) == SELECTS;
    int longest = (int)random_below(4);
    for (int k = 0; k < ALL_PATTERNS; k++) {
        int64_t count = k % 4 == longest || whole_product() ? many + random_below(t) : several - random_below(t);
        group_shape shape = any_groups(j, count, selects && k < COUNT(percents) ? SINGLE : k);
        if (k < COUNT(percents))
            shape.percent = percents[k];
        check_groups(j, shape);
    }
    for (int k = 0; j->longest && k < 3; k++)
        check_groups(j, any_groups(j, j->longest, (lengths[]){TINY, ONE_HUGE, MIXED}[k]));
}

void check_random_groupings(const job *const *jobs, int count)
{
    static const int blocks[] = {1, 7, 32, 40, 64, 96, 128};
    static const char *const extras[] = {"", "", "without=progress", "without=shuffles", "tuning=max_blocks:3"};
    static const unsigned kinds[] = {0, 0, ROWS, COUNTED(PRIM_I32), COUNTED(PRIM_U64)};
    uint64_t salt = random_bits();
    for (int k = 0; k < (whole_product() ? 6 : 2); k++) {
        // A case must not depend on whether this target ran the one before.
        seed_random(scramble(salt, k));
        if (my_turn(k + 1)) {
            job j = *jobs[random_below(count)];
            int block = blocks[random_below(COUNT(blocks))], items = 1 + (int)random_below(12);
            char flags[256];
            snprintf(flags, sizeof flags, "%s block=%d items=%d %s", j.flags ? j.flags : "", block, items,
                     extras[random_below(COUNT(extras))]);
            j.flags = flags;
            j.tile = (int64_t)block * items;
            j.longest = 0;
            j.in[0] |= kinds[random_below(COUNT(kinds))];
            check_grouping(&j);
        }
    }
}

static number inexact(prim_type type, int64_t i)
{
    static const number cycle[] = {1e8, 0.3, -1e8, 0.7};
    (void)type;
    return cycle[i % 4] * (1 + random_below(1000));
}

void check_repeats(const job *j)
{
    static const lengths patterns[] = {ONE_HUGE, LONG_ONES, PARETO};
    job rounding = *j;
    rounding.data = inexact;
    for (int k = 0; k < COUNT(patterns); k++) {
        group_shape shape = any_groups(j, target.gpu ? 1 << 21 : j->tile ? 100 * j->tile : 1 << 16, patterns[k]);
        shape.room = EXACT;
        group_call g;
        stage_groups(&g, &rounding, shape);
        for (int run = 0; run < (target.gpu ? 60 : 4); run++) {
            OK(prim_run(queue, ARGUMENTS(&g.call)));
            if (run == 0)
                accept_outputs(&g.call);
            for (int out = 0; out < g.call.outputs; out++)
                verify_column(g.call.out[out]);
        }
        verify();
        drop_columns(0);
    }
}

// Runs the call with one of its arrays replaced.
static void require_refusal(call *c, prim_array *place, prim_array wrong, const char *cause)
{
    prim_array right = *place;
    *place = wrong;
    REFUSED(prim_run(queue, ARGUMENTS(c)), PRIM_ERROR_ARGUMENT, cause);
    *place = right;
}

// As many items as `like` has, at the start of a column of bytes.
static prim_array laid_over(const column *bytes, prim_array like)
{
    prim_array result = bytes->array;
    result.type = like.type;
    result.count = like.count;
    return result;
}

void check_refusals(const job *j)
{
    group_call g;
    call *c = &g.call;
    stage_groups(&g, j, (group_shape){100, TINY, .percent = 50, .row_length = 10, .room = EXACT});
    bool scans = strstr(j->name, "scan");
    column *shared = poisoned(PRIM_U8, 8000);
    for (int k = 0; k < c->outputs; k++) {
        for (int other = 0; other < c->inputs + k; other++) {
            note("%s: output %d on top of array %d", j->name, k, other);
            prim_array *place = other < c->inputs ? &c->in_arrays[other] : &c->out_arrays[other - c->inputs];
            prim_array right = *place, wrong = laid_over(shared, c->out_arrays[k]);
            *place = laid_over(shared, right);
            // A scan may be exactly in place.
            wrong.offset += scans && other == c->source ? 8 : 0;
            require_refusal(c, &c->out_arrays[k], wrong, "overlap");
            *place = right;
        }
        note("%s: output %d is short", j->name, k);
        if (!may_be_short(&g, k) || (k > 0 && shares_room(&g, k)))
            require_refusal(c, &c->out_arrays[k], prim_slice(c->out_arrays[k], 0, c->out[k]->count - 1), "output");
    }
    note("%s: inputs of the wrong length", j->name);
    prim_array *last = &c->in_arrays[c->inputs - 1];
    if (g.family == TAKES_SEGMENTS)
        require_refusal(c, last, prim_slice(*last, 0, 0), "offsets");
    else if (c->inputs > 1)
        require_refusal(c, last, prim_slice(*last, 0, c->count - 1), text("%ld", c->count - 1));
    verify();
    drop_columns(0);
}

void check_scratch_size(const job *j)
{
    call c;
    start_call(&c, j, INT32_MAX);
    for (int k = 0; k < c.inputs; k++)
        c.in_arrays[k] = prim_wrap(NULL, type_of(j->in[k]), c.count);
    for (int k = 0; k < c.outputs; k++)
        c.out_arrays[k] = prim_wrap(NULL, type_of(j->out[k]), c.count);
    size_t bytes;
    OK(prim_scratch_size(queue, &bytes, ARGUMENTS(&c)));
    REQUIRE(bytes < (size_t)c.count / 16, "%s takes %zu bytes", j->name, bytes);
}
