@-- Deals a tile out so that loads are wide and order is kept: each row of LANES threads takes a stretch of it, LANES
@-- items at a time. A row is a warp where the block has whole warps that can vote.
@local BLOCK, ITEMS, LANES = shape.BLOCK, shape.ITEMS, shape.votes and "WARP" or shape.LANES
@self.LANES = LANES
@-- Writes a loop over the thread's items, with `k` for the item and `i` for its position. In the last row that has any,
@-- i may reach `count` or more.
@function self.each(body)
    @if BLOCK == 1 then
        for (int k = 0; k < count; k++) {
            const int i = k;
            (void)i;
            @body()
        }
    @else
        if (${self.name}_row() * ($LANES * $ITEMS) < count) {
            UNROLLED for (int k = 0; k < $ITEMS; k++) {
                const int i = ${self.name}_position(k);
                (void)i;
                @body()
            }
        }
    @end
@end
DEVICE int ${self}_row(void) { return (int)((u32)thread_index() / $LANES); }
DEVICE int ${self}_lane(void) { return (int)((u32)thread_index() % $LANES); }
DEVICE int ${self}_position(int k) { return ${self}_row() * ($LANES * $ITEMS) + ${self}_lane() + k * $LANES; }
