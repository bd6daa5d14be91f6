@-- Takes a block through one of several slices of the call's only input, in no set order, as aligned packs and then as
@-- the items that those leave over. Unlike block/sweep it aligns each row by itself, and its first loads go out before
@-- the kernel sets itself up.
@local one, BLOCK = request.inputs[1], tuning.block
@local BATCH -- of the kernel that is being written
@local size, rows = one.type.size, one.kind == "rows"
@local WIDTH = one.stored and tuning.vectors > 0 and one.type.align == size and 16 % size == 0 and 16 // size or 1
@local inputs = use("thread/arrays", { role = "inputs", operands = { one } })
@local pack = one.stored and inputs.pack(one, { width = WIDTH, align = WIDTH > 1 and 16 or 1 })
@local item = use("thread/operand").item(one, "inputs.samples", "i")
@self.arguments, self.WIDTH = inputs, WIDTH
@-- In `steps.pack`, unrolled: the condition that a pack of bytes is its first four over and over.
@self.repeats = WIDTH == 16 and not options.map
@    and ("((@.x ^ @.y) | (@.x ^ @.z) | (@.x ^ @.w)) == 0"):gsub("@", "loaded[j].chunk[0]")
@if pack then
    // Where the packs of a row begin, and how many there are.
    typedef struct {
        GLOBAL const ${one.type} *items;
        i64 first, length, head, packs;
    } ${self}_row_t;

    DEVICE ${self}_row_t ${self}_row(${inputs.handle}inputs, i64 n, i64 number)
    {
        ${self}_row_t row;
    @if rows then
            row.items = inputs.samples + number * inputs.samples_pitch;
            row.first = number * inputs.samples_length;
            row.length = ${one.count and "least(inputs.samples_length, n - row.first)" or "((void)n, inputs.samples_length)"};
    @else
            row.items = inputs.samples, row.first = number, row.length = n;
    @end
        row.head = least(row.length, (i64)((0 - (size_t)row.items) % ${pack.align} / $size));
        row.packs = (i64)((u64)(row.length - row.head) / $WIDTH);
        return row;
    }
@end
@-- A slice's tasks, which are a whole number of cache lines. Host logic works it out, and a kernel again if n shrinks.
@self.span = ("div_up(n, slices * %d) * 32"):format(32 * WIDTH)
@local inside = "thread_index() < left - j * " .. BLOCK
@-- Loads the batch whose first pack is `at`. A row has a task for each pack that it could have.
@local function load()
    UNROLLED for (int j = 0; j < $BATCH; j++) {
    @if rows then
            index[j] = -1;
            if ($inside) {
                const ${self}_row_t row = ${self}_row(inputs, n, next_row);
                if (next_column < row.packs) {
                    index[j] = row.first + row.head + next_column * $WIDTH;
                    loaded[j] = ${pack}_load(row.items + row.head + next_column * $WIDTH);
                }
            }
            next_row += row_step, next_column += column_step;
            if (next_column >= across)
                next_row++, next_column -= across;
    @else
            if ($inside)
                loaded[j] = ${pack}_load(whole.items + whole.head + (at + thread_index() + j * $BLOCK) * $WIDTH);
    @end
    }
@end
@-- Opens a kernel that has `n`, `slice`, `slices` and a `span` of at most 2^30.
@-- A thread loads the option's `items` at a time, in at most so many `loads`.
@function self.start(loads)
    @local wanted = options.items and (options.items + WIDTH - 1) // WIDTH or tuning.vectors
    @BATCH = math.max(1, math.min(wanted, loads or 32))
    @if rows then
        const i64 rows = n ? div_up(n, inputs.samples_length) : 0, across = inputs.samples_length / $WIDTH, tasks = rows * across;
    @elseif pack then
        const ${self}_row_t whole = ${self}_row(inputs, n, 0);
        const i64 tasks = whole.packs;
    @else
        const i64 tasks = n;
    @end
    @if one.count then
        span = ${self.span};
    @end
    i64 at = slice * span;
    int left = (int)least(span, most(tasks - at, 0));
    @if rows then
        // The thread's next task, and the step to the one after it.
        const i64 divisor = most(across, 1), row_step = (u32)$BLOCK / (u32)least(divisor, ${BLOCK + 1}), column_step = $BLOCK - row_step * divisor;
        i64 next_row = (i64)((u64)(at + thread_index()) / (u64)divisor), next_column = at + thread_index() - next_row * divisor;
        i64 index[$BATCH];
    @end
    @if pack then
        $pack loaded[$BATCH];
        @load()
    @end
@end
@-- The items that no pack has, or all of them unless `packed`.
@local function leftovers(packed, single)
    @if rows then
        i64 spare = least(inputs.samples_length, ${2 * WIDTH - 2});
        @if not one.count then
            if (inputs.samples_pitch % $WIDTH == 0)
                spare = inputs.samples_length - ${self}_row(inputs, inputs.samples_length, 0).packs * $WIDTH;
        @end
        @if packed then
            spare = $packed ? spare : inputs.samples_length;
        @end
    @end
    @local all = rows and "rows * spare" or pack and ("n - %stasks * %d"):format(packed and packed .. " * " or "", WIDTH) or packed .. " ? 0 : n"
    ROLLED for (i64 task = slice * $BLOCK + thread_index(); task < ($all); task += slices * $BLOCK) {
    @if pack then
        @if rows then
                const i64 number = (i64)((u64)task / (u64)spare), k = task - number * spare;
                const ${self}_row_t row = ${self}_row(inputs, n, number);
        @else
                const i64 k = task;
                const ${self}_row_t row = whole;
        @end
            const i64 column = k < row.head${packed and " || !" .. packed or ""} ? k : k + row.packs * $WIDTH, i = row.first + column;
            if (column < row.length) {
                const ${mapper.T} x = $mapper(row.items[column], i);
                @single()
            }
    @else
            const i64 i = task;
            const ${mapper.T} x = $mapper($item, i);
            @single()
    @end
    }
@end
@-- `steps.pack` writes the code for the WIDTH items `x` from item `i` on, and `steps.single` that for one. All threads
@-- reach `steps.pause` after each batch. Where the condition `steps.packed` fails, every item is taken singly.
@-- With `steps.rolled` the packs queue for one copy of their code, which is slower and much shorter.
@function self.finish(steps)
    @local turn = steps.rolled and "0" or "j"
    ROLLED while (${steps.packed and steps.packed .. " && " or ""}left > 0) {
        ${steps.rolled and "ROLLED" or "UNROLLED"} for (int j = 0; j < $BATCH; j++) {
            if (${rows and "index[" .. turn .. "] >= 0" or inside}) {
                const i64 i = ${rows and "index[" .. turn .. "]" or ("%s(at + thread_index() + j * %d) * %d"):format(pack and "whole.head + " or "", BLOCK, WIDTH)};
                ${mapper.T} x[$WIDTH];
                UNROLLED for (int k = 0; k < $WIDTH; k++)
                    x[k] = $mapper(${pack and "loaded[" .. turn .. "].item[k]" or item}, i + k);
                @steps.pack()
            }
    @if steps.rolled and pack then
                UNROLLED for (int k = 1; k < $BATCH; k++)
                    loaded[k - 1] = loaded[k]${rows and ", index[k - 1] = index[k]" or ""};
    @end
        }
        at += ${BATCH * BLOCK}, left -= ${BATCH * BLOCK};
    @if steps.pause then
            @steps.pause()
    @end
    @if pack then
            @load()
    @end
    }
    @if WIDTH > 1 or steps.packed then
        @leftovers(steps.packed, steps.single)
    @else
        (void)slices;
    @end
@end
