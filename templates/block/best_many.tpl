@-- The steps of a radix selection over a range of `runs`. The first pass can note the top bits of each run's least
@-- ordinal, its summary, so that later ones read only the runs that matter.
@need("bits")
@need("global_barrier")
@local O, RUN, TILE, LOOK = order.O, runs.RUN, BLOCK * runs.RUN, 8
@local PASSES = (order.bits + 10) // 11
@local DIGIT = (order.bits + PASSES - 1) // PASSES
@local BINS, SUMMARY = 1 << DIGIT, order.bits > 8 and types.u16 or types.u8
@self.PASSES, self.BINS, self.LAST_BINS, self.SUMMARY = PASSES, BINS, 1 << order.bits - (PASSES - 1) * DIGIT, SUMMARY
@local count_up = use("thread/count_up", { BLOCK = BLOCK })
@local find = use("block/find_bin", { T = types.u32, BLOCK = BLOCK, BINS = BINS, counts = "SHARED u32 *bins", count = "bins[b]" })
@local scan = find.scan
@self.scan = scan
typedef struct {
    union {
        u32 bins[$BINS + 1];           // the last counts the keys before the first
        u16 chosen[$TILE]; // places in the block's runs
    } use;
    u16 live[${BLOCK * LOOK}];
    ${find}_shared find;
} ${self}_shared;

// The last winner's ordinal starts with the digits of `low`, and `rank` keys with those digits come before it.
typedef struct {
    u64 low, rank;
} ${self}_cut;

DEVICE int ${self}_shift(int pass) { return pass < ${PASSES - 1} ? ${order.bits - DIGIT} - pass * $DIGIT : 0; }
DEVICE $SUMMARY ${self}_summary($O ordinal) { return ($SUMMARY)(ordinal >> ${order.bits - SUMMARY.size * 8}); }

// Lists, in order, those of up to ${BLOCK * LOOK} runs from `first` on that may have an ordinal up to `high`, and counts them.
DEVICE int ${self}_list(SHARED ${self}_shared *s, GLOBAL const $SUMMARY *summaries, int first, int runs, $O high)
{
    const int own = thread_index() * $LOOK;
    u32 set = 0, before;
    UNROLLED for (int k = 0; k < $LOOK; k++) {
        const int run = first + own + k;
        set |= (u32)(run < runs & summaries[run < runs ? run : first] <= ${self}_summary(high)) << k;
    }
    sync_block();
    const u32 count = $scan(&s->find.scan, (u32)count_bits(set), &before);
    ROLLED for (; set; set &= set - 1)
        s->live[before++] = (u16)(own + count_bits(~set & (set - 1)));
    sync_block();
    return (int)count;
}

// Counts the keys by their digit of this pass. There need be no summaries.
DEVICE void ${self}_tally(SHARED ${self}_shared *s, ${runs.handle}inputs, ${runs}_range range, GLOBAL $SUMMARY *summaries, int pass, $O low)
{
    const int runs = ${runs}_count(range), shift = ${self}_shift(pass), sifts = summaries && pass > 0;
    const $O width = pass ? (($O)1 << ${self}_shift(pass - 1)) - 1 : ~($O)0;
    u32 before = 0;
    ROLLED for (int b = thread_index(); b <= $BINS; b += $BLOCK)
        s->use.bins[b] = 0;
    sync_block();
    ROLLED for (int first = 0; first < runs; first += ${BLOCK * LOOK}) {
        const int live = sifts ? ${self}_list(s, summaries, first, runs, low + width) : (int)least(runs - first, ${BLOCK * LOOK});
        ROLLED for (int turn = thread_index(); turn < live; turn += $BLOCK) {
            const int run = first + (sifts ? s->live[turn] : turn);
            $O ordinal[$RUN];
            const u32 set = $runs(inputs, range, run, ordinal);
            if (summaries && pass == 0)
                summaries[run] = ${self}_summary(${runs}_least(ordinal));
            UNROLLED for (int k = 0; k < $RUN; k++) {
                if (set >> k & 1 && ordinal[k] - low <= width)
                    $count_up(&s->use.bins[(ordinal[k] - low) >> shift], 1);
            }
            if (pass == ${PASSES - 1} && low > 0)
                before += (u32)count_bits(set & ${runs}_up_to(ordinal, low - 1));
        }
    }
    if (before)
        $count_up(&s->use.bins[$BINS], before);
    sync_block();
}

// Takes all passes over a range of more than k keys.
DEVICE ${self}_cut ${self}_search(SHARED ${self}_shared *s, ${runs.handle}inputs, ${runs}_range range, i64 k)
{
    ${self}_cut cut = {0, (u64)k - 1};
    ROLLED for (int pass = 0; pass < $PASSES; pass++) {
        ${self}_tally(s, inputs, range, 0, pass, ($O)cut.low);
        const ${find}_found found = $find(&s->find, s->use.bins, (u32)cut.rank);
        cut.low += (u64)found.bin << ${self}_shift(pass);
        cut.rank -= found.before;
    }
    return cut;
}

// Writes the $TILE keys from position `start` on as if all won, and counts this thread's: those before `last` in the low
// half, and those that equal it in the high half.
DEVICE u32 ${self}_copy(${runs.handle}inputs, ${runs}_range range, int start, $O last, ${winners.handle}${winners.variable}, i64 place,
    i64 skipped)
{
@local BATCH = math.min(RUN & -RUN, order.T.size > 4 and 4 or 8) -- more would spill
    // The tile is turned round so that each store fills whole cache lines.
    const u32 skew = (u32)-place % 32;
    u32 counts = 0;
    ROLLED for (u32 first = (u32)thread_index(); first < $TILE; first += ${BLOCK * BATCH}) {
        ${order.T} keys[$BATCH];
        int at[$BATCH];
        UNROLLED for (int k = 0; k < $BATCH; k++) {
            at[k] = (int)((first + k * $BLOCK + skew) % $TILE);
            keys[k] = ${runs}_key(inputs, range, start + at[k]);
        }
        UNROLLED for (int k = 0; k < $BATCH; k++) {
            const $O ordinal = $order(keys[k]);
            counts += ordinal < last ? 1 : ordinal == last ? 1 << 16 : 0;
            $winners(${winners.variable}, place + at[k], keys[k], skipped + start + at[k]);
        }
    }
    return counts;
}

// Writes `wanted` winners from `place` on, in the range's order: the keys before `last`, and the first `ties` that equal
// it. `skipped` items of the segment come before the range.
DEVICE void $self(SHARED ${self}_shared *s, ${runs.handle}inputs, ${runs}_range range, GLOBAL const $SUMMARY *summaries, $O last,
    int ties, ${winners.handle}${winners.variable}, i64 place, int wanted, i64 skipped)
{
    const int runs = ${runs}_count(range);
    int is_dense = wanted == range.count;
    ROLLED for (int first = 0; first < runs && wanted > 0; first += ${BLOCK * LOOK}) {
        const $O high = ties || !last ? last : last - 1;
        const int live = summaries ? ${self}_list(s, summaries, first, runs, high) : (int)least(runs - first, ${BLOCK * LOOK});
        ROLLED for (int round = 0; round < live && wanted > 0;) {
            // Where nearly all keys won, the next ones are copied on the guess that all do. A wrong guess is written over.
            const int turn = round + thread_index(), start = (first + (summaries ? s->live[round] : round)) * $RUN - range.lead;
            const int guesses = is_dense && wanted >= $TILE && start >= 0 && start + $TILE <= range.count && round + $BLOCK <= live;
            u32 sure = 0, set = 0, counts = 0, before;
            if (guesses) {
                counts = ${self}_copy(inputs, range, start, last, ${winners.variable}, place, skipped);
            } else if (turn < live) {
                $O ordinal[$RUN];
                set = $runs(inputs, range, first + (summaries ? s->live[turn] : turn), ordinal);
                set &= ${runs}_up_to(ordinal, high);
                sure = last ? set & ${runs}_up_to(ordinal, last - 1) : 0;
                counts = (u32)count_bits(sure) | (u32)count_bits(set ^ sure) << 16;
            }

            // One scan counts the sure ones in its low half and the ties in its high half.
            const u32 total = $scan(&s->find.scan, counts, &before);
            int tie = (int)(before >> 16), to = (int)(before & 0xffff) + (tie < ties ? tie : ties);
            ROLLED for (; set; set &= set - 1) {
                const int k = count_bits(~set & (set - 1));
                if (sure >> k & 1 || tie++ < ties)
                    s->use.chosen[to++] = (u16)(thread_index() * $RUN + k);
            }
            sync_block();

            const int tied = (int)least(total >> 16, ties), count = (int)least((int)(total & 0xffff) + tied, wanted);
            for (int k = thread_index(); k < count && !guesses; k += $BLOCK) {
                const int chosen = s->use.chosen[k], from = round + chosen / $RUN;
                const int position = (first + (summaries ? s->live[from] : from)) * $RUN + chosen % $RUN - range.lead;
                $winners(${winners.variable}, place + k, ${runs}_key(inputs, range, position), skipped + position);
            }
            is_dense = count > (guesses ? ${TILE - 1} : ${TILE - RUN});
            if (is_dense || !guesses)
                ties -= tied, place += count, wanted -= count, round += $BLOCK;
            sync_block_global();
        }
    }
}
