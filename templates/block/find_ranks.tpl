@-- Finds ranks among a tile's ordinals of O, in the same time on any of them: some are drawn as pivots, and each is then
@-- compared only with those between the same two pivots. Equal ones rank by their index.
@local BLOCK, TILE, sum = shape.BLOCK, shape.TILE, use("block/sum", { shape = shape })
@local MOST = 4
@while MOST < 256 and MOST * 16 < TILE do MOST = MOST * 2 end
@local EACH = (MOST + BLOCK - 1) // BLOCK
@need("counters") need("bits")
typedef struct {
    u32 index;
    $O ordinal;
} ${self}_item;

typedef struct {
    $O ordinal[${(TILE + 31) // 32 * 32}] __attribute__((aligned(16)));
    u16 grouped[$TILE]; // indices, in the order of their intervals
    u8 interval[$TILE];
    ${self}_item drawn[$MOST], pivot[$MOST];
    u32 border[${MOST + 1}];
    ${sum}_shared sum;
} ${self}_shared;

DEVICE ${self}_item ${self}_at(SHARED ${self}_shared *s, u32 index)
{
    const ${self}_item item = {index, s->ordinal[index]};
    return item;
}

DEVICE u32 ${self}_before(${self}_item a, ${self}_item b)
{
@if O.size == 4 then
        return ((u64)a.ordinal << 32 | a.index) < ((u64)b.ordinal << 32 | b.index);
@else
        return (a.ordinal < b.ordinal) | ((a.ordinal == b.ordinal) & (a.index < b.index));
@end
}

// Groups two or more ordinals by interval. It needs a barrier before it, and ends with one.
DEVICE void ${self}_group(SHARED ${self}_shared *s, int count, u32 seed)
{
    const int bits = (int)least(most(highest_bit((u32)count) - 4, 1), ${math.floor(math.log(MOST, 2) + 0.5)}), intervals = 1 << bits;
    ROLLED for (int k = fresh_thread_index(); k < intervals; k += $BLOCK) {
        const u32 mixed = (seed + (u32)k) * 0x9e3779b1u;
        s->drawn[k] = ${self}_at(s, (u32)(k * count >> bits) + multiply_high((mixed ^ mixed >> 15) * 0x85ebca6bu, (u32)count >> bits));
        s->border[k + 1] = 0;
    }
    if (thread_index() == 0)
        s->border[0] = 0;
    sync_block();
    ROLLED for (int k = fresh_thread_index(); k < intervals; k += $BLOCK) {
        u32 rank = 0;
        UNROLLED_BY_4 for (int other = 0; other < intervals; other++)
            rank += ${self}_before(s->drawn[other], s->drawn[k]);
        s->pivot[rank] = s->drawn[k];
    }
    sync_block();
    ROLLED for (int i = fresh_thread_index(); i < count; i += $BLOCK) {
        const ${self}_item own = ${self}_at(s, (u32)i);
        int interval = 0;
        ROLLED for (int step = intervals / 2; step; step /= 2)
            interval += ${self}_before(own, s->pivot[interval + step]) ? 0 : step;
        s->interval[i] = (u8)interval;
        add_shared(s->border + interval + 1, 1);
    }
    sync_block();

    // Each interval's count becomes its start, which grows to its end.
    const int first = fresh_thread_index() * $EACH, end = first + $EACH < intervals ? first + $EACH : intervals;
    u32 before = 0;
    ROLLED for (int k = first; k < end; k++)
        before += s->border[k + 1];
    before = ${sum}_post(&s->sum, before, intervals);
    sync_block();
    before = ${sum}_before(&s->sum, before);
    ROLLED for (int k = first; k < end; k++) {
        const u32 size = s->border[k + 1];
        s->border[k + 1] = before;
        before += size;
    }
    sync_block();
    ROLLED for (int i = fresh_thread_index(); i < count; i += $BLOCK)
        s->grouped[add_shared(s->border + s->interval[i] + 1, 1)] = (u16)i;
    sync_block();
}

// The ranks in an ordinal's interval are from `border[0]` to `border[1]`.
DEVICE SHARED const u32 *${self}_borders(SHARED ${self}_shared *s, u32 index) { return s->border + s->interval[index]; }

DEVICE u32 $self(SHARED ${self}_shared *s, u32 index)
{
    const ${self}_item own = ${self}_at(s, index);
    const u32 begin = ${self}_borders(s, index)[0], end = ${self}_borders(s, index)[1];
    u32 rank = begin;
    UNROLLED_BY_4 for (u32 other = begin; other < end; other++)
        rank += ${self}_before(${self}_at(s, s->grouped[other]), own);
    return rank;
}
