@-- A tagged thread/sort_word in 32 bits, for a tile whose ordinals are less than SPREAD above the least.
@local POSITION_BITS = 14
@self.W, self.SPREAD = { name = self.name, size = 4, class = "integer" }, 1 << 32 - POSITION_BITS
typedef u32 $self;
DEVICE $self ${self}_of(u32 above_least, int position) { return (above_least << $POSITION_BITS) + (u32)position; }
DEVICE $word ${self}_widen($self word, ${word.O} least)
{
    return ${word}_of(least + (word >> $POSITION_BITS), (int)(word & ${(1 << POSITION_BITS) - 1}), 0);
}
DEVICE int ${self}_before($self a, $self b) { return a < b; }
DEVICE $self ${self}_last(void) { return ~0u; }
