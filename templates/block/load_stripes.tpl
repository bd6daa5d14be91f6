@-- Loads a striped tile of T. Each position's note says how far from it the item is, unless the items are `together`.
@local stripes, notes = use("block/stripes", { shape = shape }), use("block/notes", { shape = shape })
DEVICE void $self($T *item, GLOBAL const $T *from, $notes notes, int count)
{
    GLOBAL const $T *own = from + ${stripes}_first();
    PIN(own);
    (void)notes;
    @stripes.each(function(exists)
        @if together then
            const i64 note = 0;
        @else
            i64 note = ${notes}_at(notes, first, step);
            PIN(note);
        @end
        if ($exists)
            item[k] = (own + note)[step];
    @end)
}
