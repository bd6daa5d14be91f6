@-- What a block sorts in place of a key: its ordinal, or under a comparator the key itself. A `tagged` word adds the
@-- key's position in the tile, and a `segmented` one the position where its segment begins. Both are below 2^16.
@local K, O = order.T, order.O
@local W = shape.word(tagged)
@local packed, shift = not W.fields, (segmented or W.size == 4) and 16 or 32
@self.W, self.O, self.tagged = { name = self.name, size = W.size, class = W.class, fields = W.fields }, O, tagged
@function self.of(key, position, segment)
@    return ("%s_of(%s%s, %s, %s)"):format(self.name, self.takes_values and "primgen_values, " or "", order.of(key), position, segment)
@end
@if not tagged then
    typedef $O $self;
    DEVICE $self ${self}_of($O ordinal, int position, int segment) { (void)position, (void)segment; return ordinal; }
    DEVICE $O ${self}_ordinal($self word) { return word; }
@elseif packed then
    typedef $W $self;
    DEVICE $self ${self}_of($O ordinal, int position, int segment)
    {
        return ${segmented and "(u64)segment << 48 | " or "(void)segment, "}($W)ordinal << $shift | (u32)position;
    }
    DEVICE $O ${self}_ordinal($self word) { return ($O)(word >> $shift); }
    DEVICE int ${self}_position($self word) { return (int)(${shift == 16 and "word & 0xffff" or "(u32)word"}); }
    @if segmented then
        DEVICE int ${self}_segment($self word) { return (int)(word >> 48); }
    @end
@else
    @local halves = not order.compares
    typedef struct {
        ${halves and "u32 low, high" or K.name .. " key"};
        u32 tag;
    } $self;
    DEVICE $self ${self}_of($O ordinal, int position, int segment)
    {
        const $self word = {${halves and "(u32)ordinal, (u32)(ordinal >> 32)" or "ordinal"}, (u32)segment << 16 | (u32)position};
        return word;
    }
    DEVICE $O ${self}_ordinal($self word) { return ${halves and "(u64)word.high << 32 | word.low" or "word.key"}; }
    DEVICE int ${self}_position($self word) { return (int)(word.tag${segmented and " & 0xffff" or ""}); }
    DEVICE int ${self}_segment($self word) { return (int)(word.tag >> 16); }
@end
@local function segments_first()
    @if segmented then
        if (${self}_segment(a) != ${self}_segment(b))
            return a.tag < b.tag;
    @end
@end

@if order.compares then
    // Positions are left out: merging keeps their order.
    DEVICE int ${self}_before($self a, $self b)
    {
        @segments_first()
        return ${order}_before(${self}_ordinal(a), ${self}_ordinal(b));
    }
    @if tagged then

        // With positions. Keys that each go before the other, as under <=, count as equal.
        DEVICE int ${self}_precedes($self a, $self b)
        {
            const bool before = ${order}_before(a.key, b.key), after = ${order}_before(b.key, a.key), earlier = a.tag < b.tag;
            return (before & !after) | (before & earlier) | (!after & earlier);
        }
    @end
@else
    DEVICE int ${self}_before($self a, $self b)
    {
    @if packed then
            return a < b;
    @elseif segmented then
            const u64 x = (u64)(a.tag >> 16) << 32 | a.high, y = (u64)(b.tag >> 16) << 32 | b.high;
            return x < y + (((u64)a.low << 32 | a.tag) < ((u64)b.low << 32 | b.tag));
    @else
            const u64 x = ${self}_ordinal(a), y = ${self}_ordinal(b);
            return (x < y) | ((x == y) & (a.tag < b.tag));
    @end
    }
    DEVICE int ${self}_precedes($self a, $self b) { return ${self}_before(a, b); }
    DEVICE $self ${self}_last(void)
    {
        const $self word = ${packed and ("~(%s)0"):format(W.name) or "{~0u, ~0u, ~0u}"};
        return word;
    }
@end
