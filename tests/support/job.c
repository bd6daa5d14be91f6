#include "job.h"

#include <stdio.h>
#include <string.h>

#include "reference.h"
#include "sorting.h"

// Items at the end of an output that must be left alone.
enum { SPARE_ITEMS = 3 };

static int operand_count(const unsigned *operands)
{
    int count = 0;
    while (count < OPERANDS && operands[count])
        count++;
    return count;
}

prim_type type_of(unsigned operand)
{
    static const size_t sizes[] = {3, 12, 16, 200, 1024};
    prim_type type = operand & TYPE_BITS;
    return type < BYTES_3 ? type : type_of_size(sizes[type - BYTES_3]);
}

bool any_operand(const job *j, unsigned kind)
{
    for (int k = 0; k < OPERANDS; k++)
        if ((j->in[k] | j->out[k]) & kind)
            return true;
    return false;
}

static void join_flags(call *c)
{
    const job *j = &c->job;
    const char *init = j->init ? text("init=%s", j->init) : "";
    for (int k = 0; k < j->value_count; k++)
        if (strcmp(j->values[k].name, "init") == 0)
            init = "";
    const char *exclusive = j->exclusive ? "exclusive" : "", *rest = j->flags ? j->flags : "";
    snprintf(c->flags, sizeof c->flags, "%s", with("%s %s %s %s", exclusive, init, operation_flag(j), rest)->flags);
    c->options = (prim_options){c->flags, j->values, j->value_count};
}

void start_call(call *c, const job *j, int64_t count)
{
    int inputs = operand_count(j->in);
    *c = (call){.job = *j, .inputs = inputs, .outputs = operand_count(j->out), .sources = inputs, .count = count};
    join_flags(c);
}

int64_t cut_to_rows(int64_t *count)
{
    static const int64_t row_lengths[] = {1, 7, 16, 100, 1031};
    int64_t row_length = row_lengths[random_below(COUNT(row_lengths))];
    row_length = row_length <= *count ? row_length : 1;
    *count -= *count % row_length;
    return row_length;
}

int any_shift(bool misaligned)
{
    return !misaligned ? 0 : random_below(2) ? 1 + (int)random_below(15) : -1;
}

column *stage_operand(unsigned operand, int64_t count, int shift, int64_t row_length)
{
    layout layout = {.shift = shift < 0 ? (int)random_below(16) : shift};
    if (operand & ROWS) {
        layout.row_length = row_length;
        layout.pitch = row_length + 1 + random_below(9);
    }
    return new_column(type_of(operand), count, layout);
}

static prim_array stage_length(call *c, int slot, unsigned operand, prim_array array)
{
    if (!(operand >> COUNTED_SHIFT))
        return array;
    c->lengths[slot] = new_column(operand >> COUNTED_SHIFT, 1, (layout){.shift = slot});
    return prim_counted(array, c->lengths[slot]->array);
}

prim_array input_of_kind(unsigned operand, column *in)
{
    if (operand & CONSTANT)
        return prim_constant(in->items, in->type, in->count);
    if (!(operand & COUNTING))
        return in->array;
    // Wide integers cross 2^32, and narrow ones wrap.
    int64_t first = is_float(in->type) ? -in->count / 2 : (INT64_C(1) << 32) - random_below(in->count + 1);
    for (int64_t i = 0; i < in->count; i++)
        put(in, i, first + i);
    return prim_counting(first, in->type, in->count);
}

void send_of_kind(unsigned operand, column *in)
{
    for (int64_t i = 1; operand & CONSTANT && i < in->count; i++)
        memcpy(item_at(in, i), in->items, in->size);
    send_column(in);
}

void stage_input(call *c, int k, int64_t count, int shift, int64_t row_length)
{
    unsigned operand = c->job.in[k];
    c->in[k] = stage_operand(operand, count, shift, row_length);
    c->in_arrays[k] = stage_length(c, k, operand, input_of_kind(operand, c->in[k]));
}

void stage_call(call *c, const job *j, int64_t count, bool misaligned)
{
    int64_t row_length = any_operand(j, ROWS) ? cut_to_rows(&count) : 0;
    int shift = any_shift(misaligned);
    start_call(c, j, count);

    for (int k = 0; k < c->inputs; k++)
        stage_input(c, k, count, shift, row_length);
    for (int k = 0; k < c->outputs; k++) {
        unsigned out = j->out[k];
        if (out & UNWANTED)
            continue;
        int64_t room = (is_reduction(j) ? 1 : count) + (c->inputs && !(out & ROWS) ? SPARE_ITEMS : 0);
        c->out[k] = out & IN_PLACE ? c->in[k] : stage_operand(out, room, shift, row_length);
        prim_array array = c->out[k]->array;
        array.type = out & TYPE_BITS;
        c->out_arrays[k] = stage_length(c, OPERANDS + k, out, array);
    }
    refill_call(c);
}

// Goes round lengths inside and outside the array. The last has low bits that look like a short length.
static number next_length(prim_type type, int64_t count)
{
    static unsigned next;
    number wide = size_of(type) == 8 ? 0x1p32L + 1 : 0x1p30L;
    number lengths[] = {count,     -1,           random_below(count + 1), count + 7, 0,   highest(type),
                        count - 1, lowest(type), random_below(count + 1), 1,         wide};
    return lengths[next++ % COUNT(lengths)];
}

int64_t refill_length(column *length, int64_t least, int64_t count)
{
    if (!length)
        return count;
    number drawn = convert(length->type, next_length(length->type, count));
    if (least && drawn < least)
        drawn = least;
    put(length, 0, drawn);
    send_column(length);
    return drawn < 0 ? 0 : drawn < count ? (int64_t)drawn : count;
}

void refill_call(call *c)
{
    for (int k = 0; k < c->outputs; k++) {
        if (c->out[k] && !(c->job.out[k] & IN_PLACE)) {
            poison(c->out[k]);
            send_column(c->out[k]);
        }
    }
    for (int k = 0; k < c->inputs; k++) {
        column *in = c->in[k];
        if (!(c->job.in[k] & COUNTING))
            make_data(&c->job, in, 0, in->count);
        send_of_kind(c->job.in[k], in);
    }
    c->length = c->count;
    for (int k = 0; k < COUNT(c->lengths); k++) {
        int64_t length = refill_length(c->lengths[k], 0, c->count);
        c->length = length < c->length ? length : c->length;
    }
    note("%s of %ld items (length %ld), %s to %s, \"%s\"", c->job.name, c->count, c->length,
         c->inputs ? name_of(c->in[0]->type) : "nothing", c->outputs ? name_of(c->job.out[0] & TYPE_BITS) : "nothing",
         c->flags);
}

void check_size(const job *j, int64_t count, bool misaligned)
{
    if (!affordable(count))
        return;
    int kept = column_count();
    call c;
    stage_call(&c, j, count, misaligned);
    OK(prim_run(queue, ARGUMENTS(&c)));
    expect_call(&c);
    verify();
    drop_columns(kept);
    // Most calls meet the state and scratch that the last one left, and some meet poison.
    if (!random_below(8))
        OK(prim_trim(queue));
}

// The default tile depends on the device, so try each power of two that it may be.
int64_t guess_tile(const job *j)
{
    return j->tile ? j->tile : INT64_C(1024) << random_below(3);
}

void check_job(const job *j)
{
    int64_t t = guess_tile(j), u = j->tile ? 2 * t : 16384;
    int64_t many = j->tile ? (t < 1000 ? 70 : 9) * t : 70000;
    int64_t sizes[] = {0,
                       1,
                       2,
                       33,
                       2 + random_below(t),
                       t - 1,
                       t,
                       t + 1,
                       u,
                       u - 1,
                       u + 1,
                       many + random_below(t),
                       1 + random_below(many),
                       3};
    for (int k = 0; k < COUNT(sizes); k++) {
        bool misaligned = random_below(2);
        check_size(j, sizes[k], misaligned);
        if (!target.small && (target.stress || sizes[k] < 5000))
            check_size(j, sizes[k], !misaligned);
    }
    if (j->longest) {
        check_size(j, j->longest, false);
        check_size(j, j->longest, true);
    }
}

void check_jobs(const job *jobs, int count, void (*check)(const job *))
{
    // Counted across tables, so that short ones do not all fall to one target.
    static int row;
    for (int k = 0; k < count; k++)
        if (my_turn(row++))
            check(&jobs[k]);
}

void check_types_and_operators(job j)
{
    for (int type = 1; type <= SCALARS; type++) {
        int operations = is_float(type) ? MAX + 1 : XOR + 1;
        for (int op = 0; op < operations; op++) {
            j.in[0] = j.out[0] = type;
            j.op = op;
            if (whole_product() || (op == type % operations && my_turn(type)))
                check_job(&j);
        }
    }
}
