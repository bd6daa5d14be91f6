@-- Writes up to TILE items of `one` of the `outputs`, from `items` (a thread/either).
@local T, batches = one.type, use("block/batches", { BLOCK = BLOCK })
@local WIDEST = math.min(T.size & -T.size, 16)
@local function load_item(x, k)
    $x = $items(from[$k] >= split, i, j, from[$k]);
@end
@local function store_item(k, x)
    ${outputs.item(one, "first", k)} = $x;
@end
@-- A struct moves in words, so that neighbouring threads touch neighbouring bytes.
@local function in_words(size)
    @local unit, WORDS = types["u" .. 8 * math.min(size, 8)], T.size // size
    @local shape = { width = size // unit.size, align = size }
    @local word = use("thread/pack", { name = "word_of_" .. size, T = unit, space = "GLOBAL", shape = shape })
    @local function load(x, k)
        @local source, within = ("from[(u32)%s / %d]"):format(k, WORDS), ("(u32)%s %% %d * %d"):format(k, WORDS, shape.width)
        $x = ${word}_load((GLOBAL const $unit *)${items}_address($source >= split, i, j, $source) + $within);
    @end
    @local function store(k, x)
        @local rows = one.kind == "rows"
        @local item = outputs.item(one, "first", rows and ("(u32)(%s) / %d"):format(k, WORDS) or 0)
        ${word}_store((GLOBAL $unit *)&$item + (u32)($k)${rows and " % " .. WORDS or ""} * ${shape.width}, $x);
    @end
    @batches.loop("count * " .. WORDS, TILE * WORDS, { name = word.name, size = size }, load, store, { most = 12 })
@end
// Item `first + k` becomes item i + from[k] of the first array if from[k] < split, or else item j + from[k] of the second.
DEVICE void $self(${outputs.handle}outputs, i64 first, int count, SHARED const u16 *from, int split, i64 i, i64 j)
{
@if T.class ~= "struct" or not items.stored then
        @batches.loop("count", TILE, T, load_item, store_item)
@elseif WIDEST == T.align then
        @in_words(WIDEST)
@else
        if (((size_t)${items.first} | (size_t)${items.second} | (size_t)outputs.$one) % $WIDEST == 0) {
            @in_words(WIDEST)
        } else {
            @in_words(T.align)
        }
@end
}
