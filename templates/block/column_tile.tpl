@-- A tile in shared memory with an array for each field of the struct R. Each thread has a run of ITEMS neighbouring items.
@local V = shapes.vector.width
@self.handle, self.BLOCK, self.ITEMS, self.fields = ("SHARED %s_shared *"):format(self.name), BLOCK, ITEMS, R.fields
@self.LOOP = BLOCK > 1 and ITEMS <= 128 and R.size <= 32 and "UNROLLED" or "ROLLED"
@function self.pack(field, shape)
@    local T = field.type
@    return use("thread/pack", { name = ("shared_%s_x%d"):format(T.name, shape.width), T = T, space = "SHARED", shape = shape })
@end
@function self.sink(shape) return { name = self.name .. "_put_" .. shape.label, handle = self.handle, in_tile = true } end
@-- Writes a pass over this thread's run, in a `tile` of `held` items. `step(items, place)` gets the code for an item of each
@-- of the `fields`, which it may change if `changes`, and whether it is of a whole pack. `after_word()` follows each 32 places.
@function self.walk(fields, step, more)
    const int base = thread_index() * $ITEMS, length = (int)least($ITEMS, held - base);
    ${self.LOOP} for (int at = 0; at < $ITEMS; at += $V) {
        if (at + $V <= length) {
    @for _, field in ipairs(fields) do
                ${self.pack(field, shapes.vector)} $field = ${self.pack(field, shapes.vector)}_load(tile->$field + base + at);
    @end
            UNROLLED for (int k = 0; k < $V; k++) {
                @step(map(fields, function(field) return field.name .. ".item[k]" end), "(at + k)", true)
            }
    @for _, field in ipairs(more.changes and fields or {}) do
                ${self.pack(field, shapes.vector)}_store(tile->$field + base + at, $field);
    @end
        }
    @if more.after_word then
            if ((at + $V) % 32 == 0 || at + $V == $ITEMS) {
                @more.after_word()
            }
    @end
    }
    @if V > 1 then
        ROLLED for (int at = length & -$V; at < length && length > 0; at++) {
            @step(map(fields, function(field) return ("tile->%s[base + at]"):format(field.name) end), "at", false)
        }
    @end
@end
typedef struct {
@for _, field in ipairs(R.fields) do
        __attribute__((aligned(16))) ${field.type} $field[${BLOCK * ITEMS}];
@end
@if parameters.bulk then
        u64 arrival;
@end
} ${self}_shared;

// The threads that have items, and thread 0 in any case.
DEVICE int ${self}_runs(int held) { return held > 0 ? (int)((u32)(held - 1) / $ITEMS) + 1 : 1; }
@for _, shape in ipairs({ shapes.scalar, shapes.vector ~= shapes.scalar and shapes.vector or nil }) do

    DEVICE void ${self.sink(shape)}(${self.handle}tile, int at, int ahead, const $R *x)
    {
    @for _, field in ipairs(R.fields) do
            ${self.pack(field, shape)} $field;
            UNROLLED for (int k = 0; k < ${shape.width}; k++)
                $field.item[k] = x[k].$field;
            ${self.pack(field, shape)}_store(tile->$field + at + ahead, $field);
    @end
    }
@end
