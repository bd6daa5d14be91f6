@-- Cuts long segments into slices of about `span` items, each with a slot of its own, with no pass over the offsets.
@-- The segments are given by `offsets`, or are `rows` of `longest` items, or there is one. Keys and offsets may be counted.
@local length, counted, counted_offsets = use("thread/length"), use("thread/counted", { size = "n" }), use("thread/counted", { size = "borders" })
@local faults, check = offsets and use("device/faults"), offsets and use("thread/wrong_segment")
@self.LONGEST_SPAN = 1 << 29
@local function given(i) return use("thread/item", { array = offsets, bundle = "segments" }).at(i) end
@local function offset(i, n) return ("%s(%s, %s)"):format(use("thread/clamped", { T = offsets.type }).name, given(i), n) end
@local own = bundle("segments", concat({ "i64 m", "i64 longest", "i64 span", "i64 slots" }, offsets and { offsets, faults.bundle } or {}))
@-- Fewer keys get shorter slices, so that as many blocks share them.
@local shrinks, shrinking = counted.any and not rows, {}
@if counted_offsets.any then shrinking = { "m = " .. counted_offsets.cut_segments("m") .. ";", "slots = m ? slots : 0;" } end
@shrinking[#shrinking + 1] = shrinks and "span = slots ? least(span, div_up(most(div_up(n, slots), shortest), grain) * grain) : span;" or nil
@local limits = map(shrinks and { "shortest", "grain" } or {}, function(name) return { name = name, kind = "number", type = types.i64 } end)
@self.fields, self.opening = concat(length.fields, counted_offsets.fields, limits, own.fields), concat(length.opening, shrinking, own.opening)
@self.handle = "const " .. own.name .. " "
// A segment. All of its slices but the last have `each` items, and their slots follow `slot`.
typedef struct {
    i64 index, begin, length, each, slot;
    int slices;
} ${self}_segment;

DEVICE ${self}_segment $self(${self.handle}segments, i64 n, i64 index)
{
    ${self}_segment one = {index, 0, n, segments.span, 0, 1};
@if offsets then
        const ${faults.bundle} faults = {segments.${arguments(faults.bundle)}};
        if ($check((u64)${given("index")}, (u64)${given("index + 1")}, n))
            @faults.report(check.FAULT)
        one.begin = ${offset("index", "n")};
        one.length = most(one.begin, ${offset("index + 1", "n")}) - one.begin;
        if (one.length > segments.span) {
            // A segment has the slots s for which it holds item s * span.
            one.slot = div_up(one.begin, segments.span);
            one.each = div_up(one.length, div_up(one.begin + one.length, segments.span) - one.slot);
            one.slices = (int)div_up(one.length, one.each);
        }
@else
    @if rows then
            one.begin = least(n, index * segments.longest);
            one.length = least(n - one.begin, segments.longest);
    @end
        if (one.length > segments.span) {
    @if rows then
                one.slot = index * div_up(segments.longest, segments.span);
    @end
            one.slices = (int)div_up(one.length, segments.span);
        }
@end
    return one;
}

// The only segment that can have a slice in this slot.
DEVICE i64 ${self}_owner(${self.handle}segments, i64 slot)
{
@if offsets then
        i64 low = 0;
        ROLLED for (i64 left = segments.m; left > 1; left -= left / 2)
            if (${offset("low + left / 2", "(i64)1 << 62")} <= slot * segments.span)
                low += left / 2;
        return low;
@elseif rows then
        return slot / div_up(segments.longest, segments.span);
@else
        (void)segments, (void)slot;
        return 0;
@end
}

DEVICE int ${self}_has(${self}_segment one, i64 slot) { return one.slices > 1 && slot >= one.slot && slot < one.slot + one.slices; }
DEVICE int ${self}_items(${self}_segment one, i64 slice) { return (int)(one.slices > 1 ? least(one.each, one.length - slice * one.each) : one.length); }
@-- A number for each segment of several slices, and how many numbers there are.
@function self.number(one) return offsets and one .. ".slot / 2" or one .. ".index" end
@function self.numbers(slots) return (offsets or rows) and ("(%s / 2 + 1)"):format(slots) or "1" end
@self.rows, self.offsets = rows, offsets
@
@-- A bound for the slots that never falls as n grows.
@function self.most_slots(blocks, tile)
@    local items = rows and "2 * n" or "n"
@    return ("(least(%s, div_up(%s, %d)) + %s / %d)"):format(blocks, items, tile, items, self.LONGEST_SPAN)
@end
@
@-- Sets `span`, a multiple of `tile` and at least the caller's `shortest`, to give about `blocks` slices, and sets `slots`.
@function self.host(blocks, tile)
    i64 span = ${offsets and "div_up(n, " .. blocks .. ")" or ("div_up(longest, most(1, %s / m))"):format(blocks)};
    i64 grain = $tile;
    @if offsets then faults.host() end
    span = div_up(least(most(span, shortest), ${self.LONGEST_SPAN}), grain) * grain;
    i64 slots = longest > span ? ${offsets and "div_up(n, span)" or "m * div_up(longest, span)"} : 0;
@end
