@-- Gives each position of a tile the note of the run that it is in. A bit marks where a run begins; the note is kept
@-- there, and again at each multiple of 32, so that one word of bits always finds it. A lone thread writes them all.
@-- A note has LOW_BITS, and 8 more in an array of their own, which only very long inputs need.
@local BLOCK, TILE = shape.BLOCK, shape.TILE
@self.WORDS, self.LOW_BITS = (TILE + 31) // 32, shape.tuning.note_bits
@need("bits") need("counters")
typedef struct {
    u32 low[$TILE];
    u8 high[$TILE];
} ${self}_shared;

typedef struct {
    SHARED u32 *heads;
    SHARED ${self}_shared *note;
} $self;

// Put a barrier between this and marking.
DEVICE void ${self}_clear($self notes)
{
    ROLLED for (int word = fresh_thread_index(); word < ${BLOCK == 1 and 0 or self.WORDS}; word += $BLOCK)
        notes.heads[word] = 0;
}

// Makes the whole tile one run. Put a barrier between this and reading.
DEVICE void ${self}_fill($self notes, u32 note)
{
    ${self}_clear(notes);
    ROLLED for (int i = fresh_thread_index() * 32; i < $TILE; i += ${BLOCK == 1 and 1 or 32 * BLOCK})
        notes.note->low[i] = note;
}

// Without `wide`, all 32 bits of the note are low ones.
DEVICE void ${self}_mark($self notes, int begin, int end, u64 note, int wide)
{
    const u32 high = wide ? (u32)(note >> ${self.LOW_BITS}) : 0, low = (u32)(note - ((u64)high << ${self.LOW_BITS}));
@if BLOCK > 1 then
        or_shared(notes.heads + (u32)begin / 32, 1u << (u32)begin % 32);
@end
    ${BLOCK > 1 and "ROLLED " or ""}for (int i = begin; i < end; i = ${BLOCK > 1 and "(i | 31)" or "i"} + 1) {
        notes.note->low[i] = low;
        if (wide)
            notes.note->high[i] = (u8)high;
    }
}

// Where the note of a position of block/stripes is kept, less `step`. It may be any place where no run is marked.
DEVICE int ${self}_place($self notes, int first, int step)
{
@if BLOCK == 1 then
        (void)notes, (void)step;
        return first;
@else
    @if not shape.votes then
            const int back = step;
            first += step, step = 0;
    @end
        const int word = (int)((u32)first / 32);
        const u32 heads = notes.heads[word + step / 32] & ((2u << (first & 31)) - 1);
        return highest_bit(heads | 1) + word * 32${shape.votes and "" or " - back"};
@end
}

DEVICE u32 ${self}_at($self notes, int first, int step) { return (notes.note->low + step)[${self}_place(notes, first, step)]; }
