#include "sorting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Items at the end of an output that must be left alone.
enum { SPARE_ITEMS = 3 };

prim_type type_of_size(size_t size)
{
    static const prim_type scalars[] = {[1] = PRIM_U8, [2] = PRIM_F16, [4] = PRIM_I32, [8] = PRIM_F64};
    if (size < COUNT(scalars) && scalars[size])
        return scalars[size];
    prim_type type;
    OK(prim_struct(&type, size % 4 ? text("uint8_t part[%zu];", size) : text("uint32_t part[%zu];", size / 4), size));
    return type;
}

sort_shape any_shape(int64_t count)
{
    bool in_place = random_below(2), mixed = !random_below(4);
    return (sort_shape){count, .keys_in_place = in_place, .values_in_place = in_place != mixed,
                        .misaligned = random_below(2)};
}

static int sample_seed(const sorting *s)
{
    const char *seed = getenv("PRIMGEN_TEST_SEED");
    return s->seed ? s->seed : 1 + (int)(strtoull(seed ? seed : "", NULL, 0) % 1000000);
}

void join_sort_flags(sort_call *c)
{
    const sorting *s = &c->sorting;
    // PoCL takes minutes to compile a sort whose blocks have barriers, so there one thread gets the whole tile.
    int block = is_backend("opencl") && !target.gpu ? 1 : s->block;
    const char *tile = s->block ? text("block=%d items=%d", block, s->block * s->items / block) : "";
    const char *tuning = s->seed < 0 ? "" : text("tuning=seed:%d", sample_seed(s));
    if (s->tuning)
        tuning = *tuning ? text("%s,%s", tuning, s->tuning) : text("tuning=%s", s->tuning);
    snprintf(c->call.flags, sizeof c->call.flags, "%s",
             with("%s %s %s %s", ordering_flags(s->order), tile, tuning, s->flags ? s->flags : "")->flags);
    c->call.options = (prim_options){c->call.flags, s->named, s->named_count};
}

// Names the primitive, and lists its arrays in their order.
static void join_arrays(sort_call *c, prim_array keys, prim_array values, prim_array offsets, prim_array first_output,
                        prim_array second_output)
{
    static const char *const names[2][3] = {{"sort", "sort_pairs", "argsort"},
                                            {"segmented_sort", "segmented_sort_pairs", "segmented_argsort"}};
    const sorting *s = &c->sorting;
    bool segmented = s->offsets || s->by_rows;
    call *k = &c->call;
    k->job.name = names[segmented][s->values ? 1 : s->indices ? 2 : 0];
    k->in_arrays[k->inputs++] = keys;
    k->out_arrays[k->outputs++] = first_output;
    if (s->values) {
        k->in_arrays[k->inputs++] = values;
        k->out_arrays[k->outputs++] = second_output;
    }
    if (segmented)
        k->in_arrays[k->inputs++] = offsets;
    join_sort_flags(c);
}

static column *stage_column(const sort_shape *shape, prim_type type, unsigned kind, int64_t spare)
{
    layout layout = {.shift = shape->misaligned ? (int)random_below(16) : 0};
    if (kind == ROWS) {
        layout.row_length = shape->row_length;
        layout.pitch = shape->row_length + (random_below(4) ? 1 + random_below(9) : 0);
    }
    column *c = new_column(type, shape->count + (kind == ROWS ? 0 : spare), layout);
    c->exact = true;
    return c;
}

static column *stage_output(const sort_call *c, prim_type type, column *input, unsigned kind, bool in_place)
{
    if (in_place && kind == c->sorting.out_kind && input->size == size_of(type))
        return input;
    return stage_column(&c->shape, type, c->sorting.out_kind, SPARE_ITEMS);
}

static prim_array input_array(column *c, unsigned kind)
{
    return c ? input_of_kind(kind, c) : PRIM_NONE;
}

static prim_array output_array(const column *c, prim_type type)
{
    prim_array array = c->array;
    array.type = type;
    return array;
}

static void choose_rows(sort_shape *shape)
{
    static const int64_t lengths[] = {1, 7, 16, 100, 1031};
    int64_t length = lengths[random_below(COUNT(lengths))];
    shape->row_length = length <= shape->count ? length : 1;
    shape->count -= shape->count % shape->row_length;
}

void stage_sort(sort_call *c, const sorting *given, sort_shape shape, distribution d)
{
    *c = (sort_call){.sorting = *given, .shape = shape};
    sorting *s = &c->sorting;
    if (s->by_rows)
        s->key_kind = ROWS;
    if (!shape.row_length && (s->key_kind | s->value_kind | s->out_kind) & ROWS)
        choose_rows(&c->shape);

    c->keys = stage_column(&c->shape, s->keys, s->key_kind, 0);
    column *first = stage_output(c, s->indices ? s->indices : s->keys, c->keys, s->key_kind, shape.keys_in_place);
    *(s->indices ? &c->indices : &c->sorted_keys) = first;
    if (s->values) {
        c->values = stage_column(&c->shape, s->values, s->value_kind, 0);
        c->sorted_values = stage_output(c, s->values, c->values, s->value_kind, shape.values_in_place);
    }
    if (s->offsets) {
        CHECK(shape.offsets);
        c->offsets = new_column(s->offsets, shape.segments + 1, (layout){.shift = shape.misaligned});
        for (int64_t k = 0; k <= shape.segments; k++)
            put(c->offsets, k, shape.offsets[k]);
        send_column(c->offsets);
    }
    join_arrays(c, input_array(c->keys, s->key_kind), input_array(c->values, s->value_kind), input_array(c->offsets, 0),
                output_array(first, s->indices ? s->indices : s->keys),
                s->values ? c->sorted_values->array : PRIM_NONE);
    refill_sort(c, d);
}

static void fill_struct_keys(const sorting *s, column *keys, distribution d)
{
    column *fields = new_column(s->field, keys->count, (layout){0});
    fill_keys(fields, d);
    fill_bytes(keys);
    for (int64_t i = 0; i < keys->count; i++) {
        memcpy(item_at(keys, i), item_at(fields, i), fields->size);
        if (s->amend)
            s->amend(item_at(keys, i));
    }
    drop_columns(column_count() - 1);
}

static const char *describe(const column *c, const column *output, unsigned kind)
{
    const char *type = c->type <= SCALARS ? name_of(c->type) : text("%zu bytes", c->size);
    const char *form = kind == CONSTANT ? " constant" : kind == COUNTING ? " counting" : kind == ROWS ? " rows" : "";
    return text("%s%s%s", type, form, c == output ? " in place" : "");
}

void refill_sort(sort_call *c, distribution d)
{
    const sorting *s = &c->sorting;
    column *first = s->indices ? c->indices : c->sorted_keys, *outputs[] = {first, c->sorted_values};
    for (int k = 0; k < COUNT(outputs); k++) {
        if (outputs[k] && outputs[k] != c->keys && outputs[k] != c->values) {
            poison(outputs[k]);
            send_column(outputs[k]);
        }
    }
    if (s->field)
        fill_struct_keys(s, c->keys, d);
    else if (s->key_kind != COUNTING)
        fill_keys(c->keys, d);
    send_of_kind(s->key_kind, c->keys);
    if (c->values && s->value_kind != COUNTING)
        fill_bytes(c->values);
    if (c->values)
        send_of_kind(s->value_kind, c->values);

    const char *segments = s->offsets   ? text(" in %ld segments by %s", c->shape.segments, name_of(s->offsets))
                           : s->by_rows ? text(" in rows of %ld", c->shape.row_length)
                                        : "";
    const char *beside = c->values    ? text(", values of %s", describe(c->values, c->sorted_values, s->value_kind))
                         : s->indices ? text(", indices of %s", name_of(s->indices))
                                      : "";
    note("%s \"%s\" of %ld keys (%s)%s: keys of %s%s; the first output is array %d", c->call.job.name, c->call.flags,
         c->shape.count, distribution_name(d), segments, describe(c->keys, first, s->key_kind), beside,
         column_number(first));
}

// Equal for the same items in any order, and all but certainly not for others.
static uint64_t checksum(const column *c, int64_t first, int64_t end)
{
    uint64_t sum = 0;
    for (int64_t i = first; i < end; i++) {
        uint64_t pattern = 0;
        memcpy(&pattern, item_at(c, i), c->size);
        sum += scramble(1, pattern);
    }
    return sum;
}

// The contract's one waiver: among float keys alone, zeros may come in any order, and so may NaNs.
static void waive_zeros_and_nans(column *wanted, const column *found, int64_t first, int64_t end)
{
    for (int64_t from = first, to; from < end; from = to) {
        number value = get(wanted, from);
        to = from + 1;
        if (value != 0 && !isnan(value))
            continue;
        while (to < end && !compare_keys(wanted->type, (ordering){0}, item_at(wanted, from), item_at(wanted, to)))
            to++;
        if (checksum(wanted, from, to) != checksum(found, from, to))
            continue;
        for (int64_t i = from; i < to; i++)
            memcpy(item_at(wanted, i), item_at(found, i), wanted->size);
    }
}

static int64_t segment_start(const sort_call *c, int64_t k)
{
    return c->offsets ? (int64_t)get(c->offsets, k) : k * (c->sorting.by_rows ? c->shape.row_length : c->shape.count);
}

void expect_sort(sort_call *c)
{
    const sorting *s = &c->sorting;
    bool waived = is_float(s->keys) && !s->values && !s->indices && !s->order.less;
    const column *found = waived ? fetch_column(c->sorted_keys) : NULL;
    int64_t segments = s->offsets ? c->shape.segments : s->by_rows ? c->shape.count / c->shape.row_length : 1;
    for (int64_t k = 0; k < segments; k++) {
        int64_t first = segment_start(c, k), count = segment_start(c, k + 1) - first;
        const int64_t *order = stable_order(c->keys, first, count, s->order);
        for (int64_t i = 0; s->indices && i < count; i++)
            store(s->indices, item_at(c->indices, first + i), order[i]);
        if (c->sorted_keys)
            permute(c->sorted_keys, c->keys, first, count, order);
        if (s->values)
            permute(c->sorted_values, c->values, first, count, order);
        if (waived)
            waive_zeros_and_nans(c->sorted_keys, found, first, first + count);
    }
}

void run_sort(sort_call *c)
{
    OK(prim_run(queue, ARGUMENTS(&c->call)));
    expect_sort(c);
    verify();
}

void run_sort_within_bounds(sort_call *c)
{
    OK(prim_run(queue, ARGUMENTS(&c->call)));
    column *outputs[] = {c->sorted_keys, c->sorted_values, c->indices};
    for (int k = 0; k < COUNT(outputs); k++)
        if (outputs[k])
            accept_first_items(outputs[k], c->shape.count);
    verify();
}

void check_sort(const sorting *s, sort_shape shape, distribution d)
{
    if (!affordable(shape.count))
        return;
    int kept = column_count();
    sort_call c;
    stage_sort(&c, s, shape, d);
    run_sort(&c);
    drop_columns(kept);
    // Most calls meet the scratch that the last one left, and some meet poison.
    if (!random_below(8))
        OK(prim_trim(queue));
}

static prim_array absent(prim_type type, unsigned kind, int64_t count, int64_t row_length)
{
    static const uint64_t zeros[128];
    if (kind == CONSTANT)
        return prim_constant(zeros, type, count);
    if (kind == COUNTING)
        return prim_counting(0, type, count);
    prim_array plain = prim_wrap(NULL, type, count);
    return kind == ROWS ? prim_rows(plain, row_length, row_length) : plain;
}

// A call with no memory behind it.
static void outline_sort(sort_call *c, const sorting *s, int64_t count, int64_t segments)
{
    int64_t row = s->by_rows && count > segments ? count / segments : 1;
    *c = (sort_call){.sorting = *s};
    join_arrays(
        c, absent(s->keys, s->by_rows ? ROWS : s->key_kind, count, row), absent(s->values, s->value_kind, count, row),
        s->offsets ? prim_wrap(NULL, s->offsets, segments + 1) : PRIM_NONE,
        absent(s->indices ? s->indices : s->keys, s->out_kind, count, row), absent(s->values, s->out_kind, count, row));
    note("%s \"%s\" of %ld keys of %s in %ld segments", c->call.job.name, c->call.flags, count, name_of(s->keys),
         segments);
}

size_t sort_scratch_size(const sorting *s, int64_t count, int64_t segments)
{
    sort_call c;
    size_t bytes;
    outline_sort(&c, s, count, segments);
    OK(prim_scratch_size(queue, &bytes, ARGUMENTS(&c.call)));
    return bytes;
}

void prepare_sort(const sorting *s, int64_t count, int64_t segments)
{
    sort_call c;
    outline_sort(&c, s, count, segments);
    OK(prim_prepare(queue, ARGUMENTS(&c.call)));
}

// The default depends on the device and the types. It shows as the count past which an unsegmented sort's scratch
// grows.
int64_t tile_of(const sorting *s)
{
    if (s->block)
        return (int64_t)s->block * s->items;
    sorting whole = *s;
    whole.offsets = whole.by_rows = 0;
    whole.tuning = "compare_all:0";
    size_t least = sort_scratch_size(&whole, 2, 1);
    int64_t tile = 0;
    for (int64_t step = 1 << 15; step; step /= 2)
        if (sort_scratch_size(&whole, tile + step, 1) <= least)
            tile += step;
    return tile < 64 ? 8192 : tile;
}

int64_t many_keys(const sorting *s)
{
    size_t bytes = size_of(s->keys) + (s->values ? size_of(s->values) : 0);
    int64_t count = target.small ? 19000 : !target.gpu ? (s->block ? 30000 : 100000) : s->block ? 200000 : 700000;
    return (bytes > 64 ? count * 64 / (int64_t)bytes : count) + random_below(1000);
}

void check_distributions(const sorting *s, int64_t count)
{
    for (int d = 0; d < DISTRIBUTIONS; d++)
        check_sort(s, any_shape(count), d);
}

void check_sorting(const sorting *s)
{
    int64_t t = tile_of(s), many = many_keys(s);
    int64_t sizes[] = {0,     1,     2,         3,         33,    2 + random_below(t),        t - 1,    t,
                       t + 1, 2 * t, 2 * t + 1, 3 * t - 1, t + 2, t + random_below(many / 4), many / 8, many};
    int turn = (int)random_below(DISTRIBUTIONS);
    for (int k = 0; k < COUNT(sizes); k++)
        check_sort(s, any_shape(sizes[k]), (turn + k) % DISTRIBUTIONS);
    // The ends of the order and long ties, at each size class.
    int64_t classes[] = {t - random_below(t / 2), 3 * t + random_below(t), many / 3};
    for (int k = 0; k < COUNT(classes); k++) {
        check_sort(s, any_shape(classes[k]), EXTREMES);
        check_sort(s, any_shape(classes[k]), k % 2 ? TWO_VALUES : ZIPF);
        if (whole_product())
            check_distributions(s, classes[k] / (k == 2 ? 4 : 1));
    }
}

void check_sortings(const sorting *rows, int count, void (*check)(const sorting *))
{
    // Counted across tables, so that short ones do not all fall to one target.
    static int row;
    for (int k = 0; k < count; k++)
        if (my_turn(row++))
            check(&rows[k]);
}
