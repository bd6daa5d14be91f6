@-- Each thread folds its run of a `tile`. `scan` is "inclusive" or "exclusive" to scan the run in place as well.
@local T, ITEMS, V, pack = tile.T, tile.ITEMS, shape.width, tile.pack(shape)
@local function step(item, first)
    @if scan == "exclusive" then
        const $T x = $item;
        $item = sum;
        sum = $first ? x : $op(sum, x);
    @else
        ${scan and item .. " = " or ""}sum = $first ? $item : $op(sum, $item);
    @end
@end
// Gives the total of this thread's run, in a tile of `count` items. A thread past the end gets a stand-in.
DEVICE $T $self(${tile.handle}s, int count)
{
    SHARED $T *run = ${tile}_item(s, thread_index() * $ITEMS, 0);
    const int length = (int)least($ITEMS, count - thread_index() * $ITEMS);
    ${use("thread/words", { T = T })} nothing = {{0}};
    $T sum = nothing.value;
    int at = 0;
    ROLLED for (; at + $V <= length; at += $V) {
        $pack packed = ${pack}_load(run + at);
        UNROLLED for (int k = 0; k < $V; k++) {
            @step("packed.item[k]", "k == 0 && at == 0")
        }
@if scan then
            ${pack}_store(run + at, packed);
@end
    }
@if V > 1 then
        ROLLED for (; at < length; at++) {
            @step("run[at]", "at == 0")
        }
@end
    return sum;
}
