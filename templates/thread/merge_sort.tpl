@-- The merge sort of a block of one thread. The tile has room for twice ITEMS items of W.
@local RUN = 4
// Sorts tile[0..count) stably.
DEVICE void $self(SHARED $W *tile, int count)
{
    // The passes go to and fro between the tile's halves, and the last must end in the first.
    SHARED $W *from = tile, *to = tile + $ITEMS;
    ROLLED for (int run = $RUN; run < count; run *= 2) {
        SHARED $W *other = from;
        from = to, to = other;
    }
    ROLLED for (int k = 0; k < count; k++) {
        const $W x = tile[k];
        int at = k;
        ROLLED for (; at % $RUN > 0 && ${order}_before(x, from[at - 1]); at--)
            from[at] = from[at - 1];
        from[at] = x;
    }
    ROLLED for (int run = $RUN; run < count; run *= 2) {
        ROLLED for (int begin = 0; begin < count; begin += 2 * run) {
            const int middle = (int)least(begin + run, count), end = (int)least(middle + run, count);
            int i = begin, j = middle, at = begin;
            // Arithmetic, since a branch would be mispredicted half of the time.
            ROLLED while (i < middle && j < end) {
                const int second = ${order}_before(from[j], from[i]) != 0;
                to[at++] = from[i + ((j - i) & -second)];
                i += 1 - second, j += second;
            }
            ROLLED for (i = i < middle ? i : j; at < end; at++)
                to[at] = from[i++];
        }
        SHARED $W *other = from;
        from = to, to = other;
    }
}
