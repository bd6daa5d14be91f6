@-- Finds the bins of samples of type T among the call's `edges`, up to WIDTH samples at a time. Shared memory keeps the
@-- edges, or every 2^shift-th, and a table of cells that narrows the search. Samples and edges get their cells from
@-- one function that never decreases, so its rounding cannot misplace a sample.
@local E, CELLS, BLOCK = edges.type.math, tuning.cells, tuning.block
@local F, KEPT = (T.size == 8 or E.size == 8) and types.double or types.float, CELLS * 2 // math.max(4, E.size) + 1
@local below, operand = use("thread/exact_less", { A = T, B = E }), use("thread/operand")
@local given = bundle("given", { edges })
@need("bits")
@self.arguments, self.bytes = given, 4 * CELLS + (KEPT * E.size + 7) // 8 * 8
typedef struct __attribute__((aligned(4))) {
    u16 from, to; // the kept edges before this cell, and before the next
} ${self}_cell_t;

typedef struct {
    $E edge[$KEPT];
    ${self}_cell_t cell[$CELLS];
} ${self}_shared;

// It holds no pointers: with a shared and a global one in a struct, NVRTC 13 has taken both for shared.
typedef struct {
    $F origin, scale;
    float last_cell;
    u32 borders;
    int shift, logarithmic;
} ${self}_t;

DEVICE $E ${self}_edge(const $given given, i64 number)
{
    return ${convert(operand.item(edges, "given.edges", "number"), edges.type, E)};
}

// A positive float's bits grow with its logarithm.
DEVICE $F ${self}_logarithm($F x) { return ($F)(i32)bits_of_float((float)x); }

DEVICE u32 ${self}_cell(const ${self}_t *f, $F x)
{
    const float place = (float)(((f->logarithmic ? ${self}_logarithm(x) : x) - f->origin) * f->scale);
    return bits_of_float(${unit.dialect.math("fmin", types.float)}(${unit.dialect.math("fmax", types.float)}(place, 0.0f), f->last_cell) + 8388608.0f) & 0xffff;
}

// The outer edges are often far out or infinite, so the cells span the others.
DEVICE void ${self}_fit(${self}_t *f, SHARED const $E *edge, int kept)
{
    $F first = ($F)edge[kept > 3], middle = ($F)edge[kept / 2], last = ($F)edge[kept - 1 - (kept > 3)];
    f->logarithmic = (float)first > 0 && (middle - first) * 8 < last - first;
    if (f->logarithmic)
        first = ${self}_logarithm(first), last = ${self}_logarithm(last);
    const $F scale = f->last_cell / (last - first);
    const int usable = scale > 0 && scale - scale == 0;
    f->origin = usable || f->logarithmic ? first : 0, f->scale = usable ? scale : 1;
}

// A block that has few `samples` makes few cells. Put a barrier after it.
DEVICE ${self}_t ${self}_open(SHARED ${self}_shared *s, const $given given, const ${faults.bundle} faults, i64 bins, i64 samples)
{
    ${self}_t f;
    f.borders = (u32)bins + 1;
    f.shift = bins < $KEPT ? 0 : highest_bit((u32)bins / $KEPT) + 1;
    const int kept = (int)(bins >> f.shift) + 1, cells = (int)least($CELLS, most(samples / 8, ${math.max(2, BLOCK)}));
    ROLLED for (int k = thread_index(); k < kept; k += $BLOCK)
        s->edge[k] = ${self}_edge(given, (i64)k << f.shift);
    ROLLED for (i64 k = block_index() * $BLOCK + thread_index(); k < bins; k += block_count() * $BLOCK) {
        if (!(${self}_edge(given, k) <= ${self}_edge(given, k + 1))) {
            @faults.report("the edges decrease, or one is NaN")
        }
    }
    sync_block();

    f.last_cell = (float)(cells - 1);
    ${self}_fit(&f, s->edge, kept);
    ROLLED for (int cell = thread_index(); cell < cells; cell += $BLOCK) {
        int from = 0, to = kept;
        ROLLED while (from < to) {
            const int middle = (from + to) / 2;
            if (${self}_cell(&f, ($F)s->edge[middle]) < (u32)cell)
                from = middle + 1;
            else
                to = middle;
        }
        s->cell[cell].from = (u16)from;
        s->cell[(cell ? cell : cells) - 1].to = (u16)(cell ? from : kept);
    }
    return f;
}
@-- Closes each sample's range on the number of edges that are not above it. The samples' loads overlap.
@local function search(edge)
    ROLLED for (int open = 1; open;) {
        open = 0;
        UNROLLED for (int k = 0; k < count; k++) {
            if (from[k] < to[k]) {
                const u32 middle = (from[k] + to[k]) / 2;
                const int earlier = $below(x[k], $edge);
                from[k] = earlier ? from[k] : middle + 1, to[k] = earlier ? middle : to[k];
            }
            open |= from[k] < to[k];
        }
    }
@end

// Gives `bins` or more for a sample that is in none.
DEVICE void $self(const ${self}_t *f, SHARED ${self}_shared *s, const $given given, int count, const $T *x, u32 *bin)
{
    u32 from[$WIDTH], to[$WIDTH];
    UNROLLED for (int k = 0; k < count; k++) {
        const ${self}_cell_t cell = s->cell[${self}_cell(f, ($F)x[k])];
        from[k] = cell.from, to[k] = cell.to;
    }
    @search("s->edge[middle]")
    if (f->shift) {
        UNROLLED for (int k = 0; k < count; k++) {
            to[k] = (u32)least((i64)from[k] << f->shift, f->borders);
            from[k] = from[k] ? ((from[k] - 1) << f->shift) + 1 : 0;
        }
        @search(self.name .. "_edge(given, middle)")
    }
    UNROLLED for (int k = 0; k < count; k++)
        bin[k] = ${T.class == "float" and "x[k] != x[k] ? ~0u : " or ""}from[k] - 1;
}

DEVICE u32 ${self}_one(const ${self}_t *f, SHARED ${self}_shared *s, const $given given, $T x)
{
    u32 bin;
    $self(f, s, given, 1, &x, &bin);
    return bin;
}
@-- Declares the `handle` in a kernel whose block looks up about so many `samples`.
@self.handle = "&finder, &s->finder, given"
@function self.open(samples)
    const ${self}_t finder = ${self}_open(&s->finder, given, faults, bins, $samples);
@end
