@-- Cuts the keys between two ordinals into at most 2^15 even cells. A later key never has an earlier cell.
@-- Floats are cut by value, where they are usually spread more evenly than by their bits.
@local K, O = order.T, order.O
@if order.numeric then
    @local f = K.size == 4 and "f" or ""
    @local LARGEST = K.size == 4 and "1.7e38f" or "8.9e307"
    @local clamp = use("thread/expression", {
    @    name = "key_clamp", label = "key_clamp", source = "fmax(fmin(x, high), low)", T = K, arguments = { "x", "low", "high" }, built_in = true,
    @})
    typedef struct {
        $K low, high, origin, factor;
    } $self;

    // It works on halves, which cannot overflow. Halving also makes a NaN quiet, and it then counts as high.
    DEVICE $self ${self}_of($O first, $O last, int cells)
    {
        const $K low = $clamp(${order}_key(${order.descending and "last" or "first"}) * 0.5$f, -$LARGEST, $LARGEST);
        const $K high = $clamp(${order}_key(${order.descending and "first" or "last"}) * 0.5$f, -$LARGEST, $LARGEST);
        // The margin keeps rounding from reaching past the last cell.
        const $K factor = $clamp(($K)cells * 0.999999$f / (high - low), 0, ${K.size == 4 and "1e30f" or "1e300"});
        const $self scale = {low, high, ${order.descending and "high, -factor" or "low, factor"}};
        return scale;
    }

    DEVICE int ${self}_cell($self scale, $K key)
    {
        return (int)(($clamp(key * 0.5$f, scale.low, scale.high) - scale.origin) * scale.factor);
    }
    DEVICE int ${self}_inner_cell($self scale, $K key) { return ${self}_cell(scale, key); }
@else
    @need("bits")
    typedef struct {
        $O low, high;
        int shift;
        float factor;
    } $self;

    DEVICE $self ${self}_of($O first, $O last, int cells)
    {
        const int shift = ${O.size == 8 and "32 - leading_zeros_u32((u32)((last - first) >> 32))" or "0"};
        // The last ordinal is as wide as the others, and the margin keeps rounding from reaching past the last cell.
        const $self scale = {first, last, shift, (float)cells * 0.999999f / ((float)(u32)((last - first) >> shift) + 1)};
        return scale;
    }

    DEVICE int ${self}_at($self scale, $O ordinal)
    {
        return (int)((float)(u32)((ordinal - scale.low)${O.size == 8 and " >> scale.shift" or ""}) * scale.factor);
    }

    DEVICE int ${self}_cell($self scale, $K key)
    {
        const $O ordinal = $order(key), capped = ordinal < scale.high ? ordinal : scale.high;
        return ${self}_at(scale, capped > scale.low ? capped : scale.low);
    }

    // For a key that is known to lie between the two.
    DEVICE int ${self}_inner_cell($self scale, $K key) { return ${self}_at(scale, $order(key)); }
@end
