@-- Loads a striped tile of T: from the item `start` on, or if it is `scattered`, from where block/runs has noted.
@local stripes, notes = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape })
@use("thread/bucket")
DEVICE void $self($T *item, GLOBAL const $T *from, $notes notes, int scattered, i64 start, int count)
{
    if (scattered) {
        GLOBAL const $T *own = from + ${stripes}_first() - ${shape.TILE};
        PIN_GLOBAL(own);
        @stripes.each(function(exists)
            const int place = ${notes}_place(notes, first, step);
            u64 note = (notes.note->low + step)[place];
            if (scattered == FAR_RUNS)
                note |= (u64)(notes.note->high + step)[place] << ${notes.LOW_BITS};
            if ($exists)
                item[k] = (own + note)[step];
        @end)
    } else {
        @stripes.each(function(exists)
            if ($exists)
                item[k] = (from + start + first)[step];
        @end)
    }
}
