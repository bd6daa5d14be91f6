@-- Marks the items that begin a run of equal `keys`, which are the first column of a `tile`.
@local K = keys.type
@local equal, words = use("thread/equal", { T = K }), use("thread/words", { T = K })
@-- The lines before and after the tile is loaded.
@function self.prepare()
    $words previous = {{0}};
    if (begin > 0 && thread_index() == 0)
        previous.value = ${use("thread/item", { array = keys, bundle = "inputs" }).at("begin - 1")};
@end
@function self.mark()
    $self(&s->tile, &s->heads, held, previous.value, begin == 0 && thread_index() == 0);
@end
@local function step(items, place, note)
    const $K key = ${items[1]};
    @note(("(%s == 0 && very_first) || !%s"):format(place, call(equal, "previous", "key")))
    previous = key;
@end
DEVICE void $self(${tile.handle}tile, ${marks.handle}heads, int held, $K previous, int very_first)
{
    if (thread_index() > 0)
        previous = tile->c0[thread_index() * ${tile.ITEMS} - 1];
    @marks.fill({ "heads" }, { tile.fields[1] }, step)
}
