@-- Loads a striped tile of T: from the item `start` on, or if it is `scattered`, from where the positions' notes say.
@local stripes, notes = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape })
DEVICE void $self($T *item, GLOBAL const $T *from, $notes notes, int scattered, i64 start, int count)
{
    if (scattered) {
        GLOBAL const $T *own = from + ${stripes}_first();
        PIN_GLOBAL(own);
        @stripes.each(function(exists)
            i64 note = ${notes}_at(notes, first, step);
            PIN(note);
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
