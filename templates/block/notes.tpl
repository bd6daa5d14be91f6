@-- Gives each position of a tile the note of the run that it is in. A bit marks where a run begins; the note is kept
@-- there, and again at each multiple of 32, so that one word of bits always finds it. A lone thread writes them all.
@local BLOCK, TILE = shape.BLOCK, shape.TILE
@self.WORDS = (TILE + 31) // 32
@need("bits") need("counters")
typedef struct {
    SHARED u32 *heads;
    SHARED i64 *note;
} $self;

// Put a barrier between this and marking.
DEVICE void ${self}_clear($self notes)
{
    ROLLED for (int word = fresh_thread_index(); word < ${BLOCK == 1 and 0 or self.WORDS}; word += $BLOCK)
        notes.heads[word] = 0;
}

// Makes the whole tile one run. Put a barrier between this and reading.
DEVICE void ${self}_fill($self notes, i64 note)
{
    ${self}_clear(notes);
    ROLLED for (int i = fresh_thread_index() * 32; i < $TILE; i += ${BLOCK == 1 and 1 or 32 * BLOCK})
        notes.note[i] = note;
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
        const int word = (int)((u32)first / 32);
        const u32 heads = notes.heads[word + step / 32] & ((2u << (first & 31)) - 1);
        return *(SHARED i64 *)((SHARED char *)(notes.note + step) + (highest_bit(heads | 1) * 8 + word * 256));
@end
}
