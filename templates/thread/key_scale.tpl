@-- Cuts the keys between two ordinals into at most 2^15 even cells. A later key never has an earlier cell.
@-- Floats are cut by value, where they are usually spread more evenly than by their bits.
@local K, O = order.T, order.O
@if order.numeric then
    @local f, LARGEST, TINY = table.unpack(K.size == 4 and { "f", "3.4e38f", "1.2e-38f" } or { "", "1.79e308", "2.3e-308" })
    @local function clamp(name, T, source)
    @    return use("thread/expression", {
    @        name = name, label = name, source = source, T = T, arguments = { "x", "low", "high" }, built_in = true,
    @    })
    @end
    @-- Arithmetic makes a NaN quiet, and it then counts as the highest key.
    @local key_clamp = clamp("key_clamp", K, "fmax(fmin(x, high), low)")
    @local cell_clamp = clamp("cell_clamp", types.float, order.descending and "fmin(fmax(x, low), high)" or "fmax(fmin(x, high), low)")
    typedef struct {
        $K origin, factor;
        float last_cell;
    } $self;

    DEVICE $self ${self}_of($O first, $O last, int cells)
    {
        const $K low = $key_clamp(${order}_key(${order.descending and "last" or "first"}) + 0, -$LARGEST, $LARGEST);
        const $K high = $key_clamp(${order}_key(${order.descending and "first" or "last"}) + 0, -$LARGEST, $LARGEST);
        // Halves cannot overflow.
        const $K factor = $key_clamp(($K)cells * 0.5$f / (high * 0.5$f - low * 0.5$f), $TINY, $LARGEST);
        const $self scale = {${order.descending and "high, -factor" or "low, factor"}, (float)(cells - 1)};
        return scale;
    }

    DEVICE int ${self}_cell($self scale, $K key)
    {
        return (int)$cell_clamp((float)((key - scale.origin) * scale.factor), 0, scale.last_cell);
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
