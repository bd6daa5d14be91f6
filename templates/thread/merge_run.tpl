@-- One thread's share of a stable merge of two neighbouring lists of W in shared memory, by `order`.
@-- It works outwards from a centre, so that two chains of loads are in flight.
@local pick = use("thread/pick", { T = W })
@local BEHIND = ITEMS // 2
@self.loop = ITEMS <= 32 and "UNROLLED" or "ROLLED"
// A thread has $ITEMS places of a tile. If the tile ends before their centre, it works from an earlier start.
typedef struct {
    bool any;
    int centre, start, early;
} ${self}_share;

DEVICE ${self}_share ${self}_own(int count)
{
    const int wanted = thread_index() * $ITEMS + $BEHIND, centre = wanted < count ? wanted : count;
    const ${self}_share share = {wanted - $BEHIND < count, centre, centre - $BEHIND, wanted - centre};
    return share;
}

// Whether place `start + k` is the thread's own.
DEVICE bool ${self}_has(${self}_share share, int k) { return k >= $BEHIND || k >= share.early; }

// Places are counted in bytes, which saves a multiplication for each load.
DEVICE $W ${self}_item(SHARED const $W *tile, int at) { return *(SHARED const $W *)((SHARED const char *)tile + at); }

// Gives how far tile[begin..middle) has got when its merge with tile[middle..end) has filled the places before `place`.
DEVICE int ${self}_path(SHARED const $W *tile, int begin, int middle, int end, int place)
{
    const int size = sizeof($W), mirror = (middle + place - 1) * size;
    int low = place - (end - middle) > begin ? place - (end - middle) : begin, high = place < middle ? place : middle;
    ROLLED while (low < high) {
        const int probe = (low + high) >> 1;
        if (${order}_before(${self}_item(tile, mirror - probe * size), tile[probe]))
            high = probe;
        else
            low = probe + 1;
    }
    return low;
}

// Gives the items of the merge from place `centre - $BEHIND` on, and where they come from. Those outside the range mean
// nothing. It needs begin < end and centre <= end, and loads nothing outside the range.
DEVICE void $self(SHARED const $W *tile, int begin, int middle, int end, int centre, $W *x, int *from)
{
    const int size = sizeof($W), split = ${self}_path(tile, begin, middle, end, centre);
    const int border = middle * size, highest = (end - 1) * size;
    int i = split * size, j = (middle + centre - split) * size;
    $W a = ${self}_item(tile, i < highest ? i : highest), b = ${self}_item(tile, j < highest ? j : highest);
@if BEHIND > 0 then
        const int lowest = begin * size;
        int back_i = i - size, back_j = j - size;
        $W back_a = ${self}_item(tile, back_i > lowest ? back_i : lowest);
        $W back_b = ${self}_item(tile, back_j > lowest ? back_j : lowest);
@end
    ${self.loop} for (int k = 0; k < ${ITEMS - BEHIND}; k++) {
        // & and | keep the compilers from branching.
        const bool less = ${order}_before(b, a), second = (j <= highest) & ((i >= border) | less);
        x[$BEHIND + k] = $pick(second, b, a);
        from[$BEHIND + k] = (u32)(second ? j : i) / size;
        i += second ? 0 : size, j = (middle + centre + k + 1) * size - i;
        const int ahead = second ? j : i;
        const $W next = ${self}_item(tile, ahead < highest ? ahead : highest);
        a = $pick(second, a, next), b = $pick(second, next, b);
@if BEHIND > 0 then
            if (k < $BEHIND) {
                const bool more = ${order}_before(back_b, back_a), first = (back_i >= lowest) & ((back_j < border) | more);
                x[${BEHIND - 1} - k] = $pick(first, back_a, back_b);
                from[${BEHIND - 1} - k] = (u32)(first ? back_i : back_j) / size;
                back_i -= first ? size : 0, back_j = (middle + centre - k - 3) * size - back_i;
                const int back = first ? back_i : back_j;
                const $W previous = ${self}_item(tile, back > lowest ? back : lowest);
                back_a = $pick(first, previous, back_a), back_b = $pick(first, back_b, previous);
            }
@end
    }
}
