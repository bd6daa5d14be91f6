@-- Compaction: lists the places of a tile's marked items, so that neighbouring threads can write neighbouring outputs.
@local BLOCK, ITEMS, WORDS = tile.BLOCK, tile.ITEMS, marks.WORDS
@if BLOCK * ITEMS > 1 << 16 then unsuited("%s takes tiles of up to 65536 items; use a smaller block or fewer items", request.primitive) end
@-- Writes a loop over `count` entries from entry `from` on, which go to the outputs from item `start` on. The body sees
@-- the entry's number `j` among them, and its place `at` in the tile.
@function self.each(list, from, count, start, body)
    UNROLLED_BY_4 for (int j = thread_index()${BLOCK % 32 == 0 and (" - (int)((u32)%s %% 32)"):format(start) or ""}; j < $count; j += $BLOCK) {
        if (j >= 0) {
            const int at = $list.place[${from and from .. " + " or ""}j];
            @body()
        }
    }
@end
typedef struct {
    u16 place[${BLOCK * ITEMS}];
} ${self}_shared;

// Lists this thread's `count` marked items from entry `first` on. The whole tile has `total`.
DEVICE void $self(SHARED ${self}_shared *list, ${marks.handle}marks, int first, int count, int total)
{
    const int base = thread_index() * $ITEMS;
@if tile.LOOP == "UNROLLED" then
        if (total > ${BLOCK * ITEMS // 6}) {
            SHARED u16 *next = list->place + first;
            UNROLLED for (int k = 0; k < $WORDS; k++) {
                const u32 word = ${marks}_own(marks)[k];
                UNROLLED for (int bit = 0; bit < 32; bit++)
                    if (32 * k + bit < $ITEMS && word >> bit & 1)
                        *next++ = (u16)(base + 32 * k + bit);
            }
            return;
        }
@else
        (void)total;
@end
    ROLLED for (int k = ${WORDS - 1}, next = first + count; k >= 0; k--) {
        ROLLED for (u32 word = ${marks}_own(marks)[k]; word; word ^= 1u << highest_bit(word))
            list->place[--next] = (u16)(base + 32 * k + highest_bit(word));
    }
}
