@-- One thread's share of a stable merge of two neighbouring lists of W in shared memory, by `order`.
@-- It works outwards from a centre, so that two chains of loads are in flight.
@local pick = use("thread/pick", { T = W })
@local BEHIND = ITEMS // 2
@self.loop = ITEMS <= 32 and "UNROLLED" or "ROLLED"
// A thread has $ITEMS places of a tile. If the tile ends before their centre, it works only forwards from the first.
typedef struct {
    bool any, behind;
    int centre, start;
} ${self}_share;

DEVICE ${self}_share ${self}_own(int thread, int count)
{
    const int first = thread * $ITEMS, centre = first + $BEHIND < count ? first + $BEHIND : first;
    const ${self}_share share = {first < count, centre > first, centre, centre - $BEHIND};
    return share;
}

// Whether place `start + k` is the thread's own.
DEVICE bool ${self}_has(${self}_share share, int k) { return k >= $BEHIND || share.behind; }

// How far the first list has got before a share and after it. Under a true order, neighbouring shares meet.
typedef struct {
    u32 before, after;
} ${self}_reach;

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

// Gives the items of the merge from place `share.start` on, and where they come from. Those outside the range mean
// nothing. It needs the centre in the range, and loads nothing outside the range.
DEVICE ${self}_reach $self(SHARED const $W *tile, int begin, int middle, int end, ${self}_share share, $W *x, int *from)
{
    const int size = sizeof($W), centre = share.centre, split = ${self}_path(tile, begin, middle, end, centre);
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
        const int step = second ? size : 0;
        j += step, i += size - step;
        const int ahead = second ? j : i;
        const $W next = ${self}_item(tile, ahead < highest ? ahead : highest);
        a = $pick(second, a, next), b = $pick(second, next, b);
@if BEHIND > 0 then
            if (k < $BEHIND) {
                const bool more = ${order}_before(back_b, back_a), first = (back_i >= lowest) & ((back_j < border) | more);
                x[${BEHIND - 1} - k] = $pick(first, back_a, back_b);
                from[${BEHIND - 1} - k] = (u32)(first ? back_i : back_j) / size;
                const int back_step = first ? size : 0;
                back_i -= back_step, back_j -= size - back_step;
                const int back = first ? back_i : back_j;
                const $W previous = ${self}_item(tile, back > lowest ? back : lowest);
                back_a = $pick(first, previous, back_a), back_b = $pick(first, back_b, previous);
            }
@end
    }
    const ${self}_reach reach = {(u32)(${BEHIND > 0 and "share.behind ? back_i + size : " or ""}split * size), (u32)i};
    return reach;
}
