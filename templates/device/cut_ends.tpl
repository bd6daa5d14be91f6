@-- Finishes the segments that were cut between the blocks of device/segment_fold. Each block posts its two ends, and one
@-- scans them: the last to start, or else that of a second kernel.
@local P = stretch.T
@self.T = types.struct("ends_t", {
@    { name = "ended", type = types.i64 }, { name = "opening", type = op.T }, { name = "closing", type = op.T },
@})
@local E = self.T
@use("thread/type", { T = E })
@self.MOST = math.min(tuning.max_blocks, 2048, 32768 // use("thread/words", { T = E }).count)
@local board = target.progress and use("device/board", { T = E, tuning = tuning, PLACES = self.MOST })
@self.board = board
@local declared = board and "GLOBAL u64 *state, u64 ticket" or ("GLOBAL %s *posted"):format(E.name)
@local read = board and ("%s_await(state + %d, k, ticket)"):format(board.name, board.FIRST) or "posted[k]"
// `ended` is one more than the cut segment that the block ends, 0 for none, and -1 if the block lies within a segment.
DEVICE $P ${self}_closing($E ends)
{
    const $P closing = {ends.ended >= 0, ends.closing};
    return closing;
}

DEVICE void $self(SHARED ${scan}_shared *s, $declared, int blocks, ${store.declared})
{
    const int each = (blocks + ${BLOCK - 1}) / $BLOCK, first = thread_index() * each, last = (int)least(first + each, blocks);
    const ${use("thread/words", { T = P })} nothing = {{0}};
    $P sum = nothing.value;
    ${use("thread/words", { T = E })} latest = {{0}};
    int finishes = 0;
    ROLLED for (int k = first; k < last; k++) {
        const $E ends = latest.value = $read;
        sum = k == first ? ${self}_closing(ends) : $stretch(sum, ${self}_closing(ends));
        finishes |= ends.ended > 0;
    }
    $scan(s, sum, (blocks + each - 1) / each, &sum);
    ROLLED for (int k = first; k < last && finishes; k++) {
        $E ends = latest.value;
        if (k < last - 1)
            ends = $read;
        if (ends.ended > 0)
            $store(${store.passed}, ends.ended - 1, ${store.segments}_offset(cuts, ends.ended - 1), 1, $op(sum.value, ends.opening));
        sum = $stretch(sum, ${self}_closing(ends));
    }
}
