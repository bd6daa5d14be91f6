@-- Gives each position of a tile the note of the run that it is in. A bit marks where a run begins; the note is kept
@-- there, and again at each multiple of 32, so that one word of bits always finds it. A lone thread writes them all.
@local BLOCK, TILE = shape.BLOCK, shape.TILE
@self.WORDS = (TILE + 31) // 32
@need("bits") need("counters")
typedef struct {
    SHARED u32 *heads;
    SHARED i64 *note;
} $self;

// Makes the whole tile one run. Put a barrier between this and marking or reading.
DEVICE void ${self}_fill($self notes, i64 note)
{
@if BLOCK == 1 then
        for (int i = 0; i < $TILE; i++)
            notes.note[i] = note;
@else
        ROLLED for (int word = fresh_thread_index(); word < ${self.WORDS}; word += $BLOCK)
            notes.heads[word] = 0, notes.note[word * 32] = note;
@end
}

DEVICE void ${self}_mark($self notes, int begin, int end, i64 note)
{
@if BLOCK == 1 then
        for (int i = begin; i < end; i++)
            notes.note[i] = note;
@else
        or_shared(notes.heads + (u32)begin / 32, 1u << (u32)begin % 32);
        ROLLED for (int i = begin; i < end; i = (i | 31) + 1)
            notes.note[i] = note;
@end
}

// The note at a position of block/stripes. It may be anything where no run is marked.
DEVICE i64 ${self}_at($self notes, int first, int step)
{
@if BLOCK == 1 then
        return notes.note[first + step];
@else
    @if not shape.votes then
            first += step, step = 0;
    @end
        const int word = first >> 5;
        const u32 heads = notes.heads[word + step / 32] & ((2u << (first & 31)) - 1);
        return notes.note[word * 32 + highest_bit(heads | 1) + step];
@end
}
