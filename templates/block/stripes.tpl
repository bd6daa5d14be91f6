@-- Deals a tile out so that loads are wide and order is kept: each row of LANES threads takes a stretch of it, LANES
@-- items at a time. A row is a warp where the block has whole warps that can vote.
@local BLOCK, ITEMS, LANES = shape.BLOCK, shape.ITEMS, shape.votes and "WARP" or shape.LANES
@self.LANES = LANES
@need("fresh_index")
@-- Declares an array for the thread's items. Left undefined, its registers would be kept all round the kernel's loop.
@function self.declare(T, name)
    $T $name[$ITEMS]${BLOCK > 1 and (" = {%s}"):format(types.zero(T)) or ""};
@end
@-- Reads a thread's item from such an array, in a way that keeps it in registers.
@function self.held(T, name)
@    return (T.fields and BLOCK > 1 and use("thread/in_words", { T = T }).name .. "(%s)" or "%s"):format(name)
@end
@-- Writes a loop over the thread's items. The body is given the test that item `k` exists, which can fail only in the
@-- last row that has any. The item's position is `first + step`.
@function self.each(body)
    @if BLOCK == 1 then
        for (int k = 0; k < count; k++) {
            __attribute__((unused)) const int first = 0, step = k;
            @body("k < count")
        }
    @else
        if (${self.name}_row() * ($LANES * $ITEMS) < count) {
            __attribute__((unused)) const int first = ${self.name}_first(), left = count - first;
            UNROLLED for (int k = 0; k < $ITEMS; k++) {
                __attribute__((unused)) const int step = k * $LANES;
                @body("step < left")
            }
        }
    @end
@end
@-- A loop over the tile for storing it from item `start` on, which it shifts so that each store fills whole cache lines.
@-- The body may read the position `at` even if the item does not exist.
@function self.each_aligned(start, body)
    @if shape.votes then
        const int skew = (int)$start & 31, row = ${self.name}_row();
        if (row * ($LANES * $ITEMS) - skew < count) {
            const int first = ${self.name}_first() - skew, left = count - first;
            UNROLLED for (int k = 0; k <= $ITEMS; k++) {
                const int step = k * $LANES, exists = step < left && (k > 0 || first >= 0) && (k < $ITEMS || row == $BLOCK / $LANES - 1);
                const int at = (k == 0 || k == $ITEMS) && !exists ? 0 : first + step;
                @body("exists")
            }
        }
    @else
        @self.each(function(exists)
            const int at = first + step;
            @body(exists)
        @end)
    @end
@end
@-- Gives the items that do not exist a value, so that later loops need not ask.
@function self.fill(array, value)
    @if BLOCK > 1 then
        if ((${self.name}_row() + 1) * ($LANES * $ITEMS) > count) {
            @self.each(function(exists)
                $array[k] = $exists ? $array[k] : $value;
            @end)
        }
    @end
@end
DEVICE int ${self}_row(void) { return (int)((u32)fresh_thread_index() / $LANES); }
@if shape.votes then
    @need("shuffle")
    // The same, in a way that shows compilers that a branch on it keeps the warp together.
@end
DEVICE int ${self}_even_row(void) { return ${shape.votes and ("(int)shuffle_word((u32)%s_row(), 0)"):format(self.name) or self.name .. "_row()"}; }
DEVICE int ${self}_lane(void) { return (int)((u32)fresh_thread_index() % $LANES); }

DEVICE int ${self}_first(void)
{
    const u32 thread = (u32)fresh_thread_index();
    return (int)(thread + thread / $LANES * ($LANES * ${ITEMS - 1}));
}
