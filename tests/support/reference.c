#include "reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COMPOSED(a, b) "(" a " * " b " & 0xFFFF) | ((" a " >> 16) * " b " + (" b " >> 16)) << 16"

static prim_type part_of(size_t size)
{
    return size % 4 ? PRIM_U8 : PRIM_U32;
}

static const char *fieldwise_flag(size_t size)
{
    const char *parts = "a.part[0]";
    for (size_t k = 1; k < size / size_of(part_of(size)); k++)
        parts = text("%s,a.part[%zu]+b.part[%zu]", parts, k, k);
    return text("op={{%s}}", parts);
}

const char *operation_flag(const job *j)
{
    static const char *const flags[] = {
        [SUM] = "",
        [PRODUCT] = "op=product",
        [MIN] = "op=min",
        [MAX] = "op=max",
        [AND] = "op=and",
        [OR] = "op=or",
        [XOR] = "op=xor",
        [AFFINE] = "op=" COMPOSED("a", "b"),
        [TAGGED] =
            "op=(u64)(" COMPOSED("(u32)(a >> 32)", "(u32)(b >> 32)") ") << 32 | tag + " CHECKED(a) " + " CHECKED(b),
    };
    // The struct is that of the totals, which follow any keys.
    return j->op == FIELDWISE ? fieldwise_flag(size_of(type_of(j->out[j->out[1] != 0]))) : flags[j->op];
}

static bool is_named(const job *j, const char *name)
{
    return strcmp(j->name, name) == 0;
}

static bool finds_index(const job *j)
{
    return strstr(j->name, "argm");
}

bool is_reduction(const job *j)
{
    return strstr(j->name, "reduce") || finds_index(j);
}

static operation operation_of(const job *j)
{
    return strstr(j->name, "argmin") ? MIN : strstr(j->name, "argmax") ? MAX : j->op;
}

static number identity(operation op, prim_type type)
{
    if (op == MIN || op == MAX)
        return op == MIN ? highest(type) : lowest(type);
    return convert(type, op == AND ? -1 : op == PRODUCT || op == AFFINE);
}

// Whether the later item takes the place of the earlier.
static bool beats(operation op, number later, number earlier)
{
    return !isnan(earlier) && (isnan(later) || (op == MIN ? later < earlier : later > earlier));
}

static uint64_t combine_bits(operation op, uint64_t a, uint64_t b)
{
    switch (op) {
    case SUM:
        return a + b;
    case PRODUCT:
        return a * b;
    case AND:
        return a & b;
    case OR:
        return a | b;
    case XOR:
        return a ^ b;
    case TAGGED:
        return combine_bits(AFFINE, a >> 32, b >> 32) << 32 | (uint32_t)b;
    default:
        return (uint16_t)(a * b) + 0x10000 * ((a / 0x10000) * (uint16_t)b + b / 0x10000);
    }
}

static number combine(operation op, prim_type type, number a, number b)
{
    if (op == MIN || op == MAX)
        return beats(op, b, a) ? b : a;
    if (is_float(type))
        return op == SUM ? a + b : a * b;
    return convert(type, combine_bits(op, bits_of(a), bits_of(b)));
}

void read_item(const call *c, int64_t i, number *x)
{
    for (int k = 0; k < c->sources; k++) {
        const column *in = c->in[c->source + k];
        x[k] = load(in->type <= SCALARS ? in->type : PRIM_U8, item_at(in, i));
    }
}

void map_item(const call *c, int64_t i, number *y)
{
    number x[OPERANDS];
    read_item(c, i, x);
    memcpy(y, x, c->sources * sizeof *x);
    if (c->job.map)
        c->job.map(x, i, y);
}

static bool has_room(call *c, int k, int64_t i)
{
    c->needed[k] = i < c->needed[k] ? c->needed[k] : i + 1;
    return c->out[k] && i < c->out[k]->count;
}

// Goes by the output's own type, which in place may differ from the column's.
void put_output(call *c, int k, int64_t i, number value)
{
    if (has_room(c, k, i))
        store(c->job.out[k] & TYPE_BITS, item_at(c->out[k], i), value);
}

void copy_output(call *c, int k, int64_t i, const void *item)
{
    if (has_room(c, k, i))
        memcpy(item_at(c->out[k], i), item, c->out[k]->size);
}

static void expect_transform(call *c)
{
    number y[OPERANDS] = {0};
    for (int64_t i = 0; i < c->length; i++) {
        map_item(c, i, y);
        for (int k = 0; k < c->outputs; k++)
            put_output(c, k, i, y[k]);
    }
}

void expect_index(call *c, int64_t first, int64_t end, int64_t at)
{
    operation op = operation_of(&c->job);
    number y[OPERANDS] = {0}, best = identity(op, c->job.out[0] & TYPE_BITS);
    int64_t index = -1;
    for (int64_t i = first; i < end; i++) {
        map_item(c, i, y);
        if (index < 0 || beats(op, y[0], best)) {
            best = y[0];
            index = i - first;
        }
    }
    put_output(c, 0, at, best);
    put_output(c, 1, at, index);
}

// The init of a struct is the call's first named value.
static void expect_fieldwise(call *c, int64_t first, int64_t end, int k, int64_t at)
{
    const job *j = &c->job;
    const column *in = c->in[c->source];
    bool scans = !is_reduction(j);
    prim_type part = part_of(in->size);
    uint64_t total[MOST_ITEM_WORDS], item[MOST_ITEM_WORDS];
    memcpy(total, j->init ? j->values[0].array.memory : item_at(in, first), in->size);
    for (int64_t i = first; i < end; i++) {
        memcpy(item, item_at(in, i), in->size);
        if (j->exclusive)
            copy_output(c, k, i, total);
        for (size_t p = size_of(part); p < in->size && (j->init || i > first); p += size_of(part))
            store(part, (char *)total + p, load(part, (char *)total + p) + load(part, (char *)item + p));
        if (scans && !j->exclusive)
            copy_output(c, k, i, total);
    }
    if (!scans)
        copy_output(c, k, at, total);
}

void expect_fold(call *c, int64_t first, int64_t end, int k, int64_t at)
{
    const job *j = &c->job;
    if (j->op == FIELDWISE) {
        expect_fieldwise(c, first, end, k, at);
        return;
    }
    bool scans = !is_reduction(j);
    prim_type type = j->out[k] & TYPE_BITS;
    if (type == PRIM_F16 || type == PRIM_BF16)
        type = PRIM_F32;
    number y[OPERANDS] = {0}, total = j->init ? convert(type, strtold(j->init, NULL)) : identity(j->op, type);
    for (int64_t i = first; i < end; i++) {
        map_item(c, i, y);
        number next = convert(type, y[0]);
        if (j->init || i > first)
            next = combine(j->op, type, total, next);
        if (scans)
            put_output(c, k, i, j->exclusive ? total : next);
        total = next;
    }
    if (!scans)
        put_output(c, k, at, total);
}

void expect_call(call *c)
{
    if (is_named(&c->job, "transform"))
        expect_transform(c);
    else if (finds_index(&c->job))
        expect_index(c, 0, c->length, 0);
    else
        expect_fold(c, 0, c->length, 0, 0);
}

static bool has_floats(const job *j)
{
    for (int k = 0; k < OPERANDS; k++)
        if (is_float(j->in[k] & TYPE_BITS) || is_float(j->out[k] & TYPE_BITS))
            return true;
    return false;
}

// Beside floats, values are whole and small, so that sums are exact.
static number any_value(prim_type type, bool small)
{
    if (!small)
        return convert(type, random_bits());
    return is_signed(type) ? random_below(201) - 100 : random_below(8);
}

// Random items would settle min, max, and and or at once, and overflow a product. So these get neutral items, and a
// handful that matter, anywhere and often last. Equal ones make ties, and in some arrays there are none.
static void make_sparse_data(operation op, column *c, int64_t first, int64_t end, bool small)
{
    static const number specials[] = {NAN, INFINITY, -INFINITY};
    bool extreme = op == MIN || op == MAX, any = random_below(8), special = is_float(c->type) && !random_below(3);
    number neutral = identity(op, c->type), rare = any_value(c->type, small);
    if (extreme && random_below(2))
        neutral = is_float(c->type) ? copysignl(120, neutral) : neutral + (op == MIN ? -1 : 1);
    for (int64_t i = first; i < end; i++) {
        bool matters = any && (i == end - 1 ? random_below(2) : random_below(end - first + 8) < 6);
        if (op == PRODUCT)
            put(c, i, matters ? (random_below(2) ? 2 : 0.5) : random_below(2) ? 1 : -1);
        else if (!matters)
            put(c, i, neutral);
        else if (!extreme)
            put(c, i, bits_of(neutral) ^ UINT64_C(1) << random_below(8 * (int64_t)c->size));
        else if (special && !random_below(3))
            put(c, i, specials[random_below(COUNT(specials))]);
        else
            put(c, i, rare = random_below(2) ? rare : any_value(c->type, small));
    }
}

void make_data(const job *j, column *c, int64_t first, int64_t end)
{
    operation op = operation_of(j);
    bool small = has_floats(j), multiplies = op == PRODUCT || op == AFFINE;
    if (!j->data && (op == MIN || op == MAX || op == AND || op == OR || (op == PRODUCT && small))) {
        make_sparse_data(op, c, first, end, small);
        return;
    }
    // Odd factors keep a wrapping product from reaching zero.
    for (int64_t i = first; i < end; i++)
        put(c, i, j->data ? j->data(c->type, i) : multiplies ? (number)(random_bits() | 1) : any_value(c->type, small));
}
