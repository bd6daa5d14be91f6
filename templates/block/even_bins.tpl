@-- Finds the bins of samples of type T among even ones, from the call's `low` to its `high`.
@-- One multiplication places a sample. Only if that is too close to an edge to be sure is the edge worked out.
@local below = use("thread/exact_less", { A = T, B = types.double })
@local range, operand = bundle("bounds", { low, high }), use("thread/operand")
@local function bound(one) return convert(operand.item(one, "bounds." .. one.name, "0"), one.type, types.double) end
@local fma = unit.dialect.math("fma", types.double)
@self.arguments, self.bytes = range, 0
typedef struct {
    double low, high, inverse, scale, offset;
    double width; // of a bin, if edge i is low + i * width with one rounding; or else 0
    u32 last; // the last edge's number
    u32 near; // a fraction below this may be on either side of an edge
    int quick;
} ${self}_t;

// x / bins. Correcting the quotient by its remainder rounds it as a division would, since bins is a short integer.
DEVICE double ${self}_divide(const ${self}_t *f, double x)
{
    const double quotient = x * f->inverse;
    return $fma($fma(-quotient, (double)f->last, x), f->inverse, quotient);
}

DEVICE ${self}_t ${self}_open(const $range bounds, const ${faults.bundle} faults, i64 bins)
{
    ${self}_t f;
    f.low = ${bound(low)}, f.high = ${bound(high)};
    f.last = (u32)bins;
    const double range = f.high - f.low, count = (double)bins;
    if (!(range > 0 && range * count <= 1.7976931348623157e308) && thread_index() == 0) {
        @faults.report("low must be less than high, and (high - low) * bins must be finite")
    }
    f.inverse = 1 / count, f.scale = count / range;
    // A range of 22 significant bits has exact multiples.
    const union { double range; u64 bits; } both = {range};
    f.width = ${self}_divide(&f, range);
    if (both.bits << 33 || $fma(f.width, count, -range) != 0 || f.low + range != f.high)
        f.width = 0;

    // Adding 2^32 leaves a place in the low bits, with 20 bits of fraction. `error` bounds all rounding, in their unit.
    const double largest = -f.low > f.high ? -f.low : f.high, error = largest * f.scale * (1.0 / (1 << 28));
    f.quick = range > 1e-200 && largest < 1e200 && error < 1 << 16;
    const u32 margin = f.quick ? (u32)error + 2 : 0;
    f.offset = 4294967296.0 + margin * (1.0 / (1 << 20));
    f.near = 2 * margin;
@if T.class == "integer" then

        // Between whole bounds, a whole sample is either exactly on an edge or at least 1 / `steps` of a bin from it.
        if (f.quick && largest * count < 1e15 && f.low == (double)(i64)f.low && f.high == (double)(i64)f.high) {
            const double steps = f.width != 0 && f.width == (double)(i64)f.width ? f.width : range;
            f.near = steps * f.near < 1 << 20 ? 0 : f.near;
        }
@end
    return f;
}

// Gives `bins` or more for a sample that is in none. It needs `quick`.
DEVICE void $self(const ${self}_t *f, int count, const $T *x, u32 *bin)
{
    int unsure = 0;
    UNROLLED for (int k = 0; k < count; k++) {
        const union { double place; u64 bits; } both = {$fma((double)x[k] - f->low, f->scale, f->offset)};
        const u32 above = (u32)(both.bits >> 32) - 0x41f00000u;
        bin[k] = (above < 0xfffff ? above : 0xfffff) << 12 | (u32)both.bits >> 20;
        unsure |= ((u32)both.bits & 0xfffff) < f->near;
    }
    if (unsure && f->width != 0) {
        UNROLLED for (int k = 0; k < count; k++) {
            // Conversions are slow, so the bin goes into the low bits of 2^52.
            const union { u64 bits; double x; } raised = {0x4330000000000000u | bin[k]};
            bin[k] -= (u32)$below(x[k], $fma(f->width, raised.x - 4503599627370496.0, f->low));
        }
    } else if (unsure) {
        UNROLLED for (int k = 0; k < count; k++)
            bin[k] -= (u32)$below(x[k], bin[k] == f->last ? f->high : f->low + ${self}_divide(f, (f->high - f->low) * bin[k]));
    }
}

// For bins that are hardly wider than a double's last place, or near the ends of its range.
DEVICE u32 ${self}_search(const ${self}_t *f, $T x)
{
    u32 from = 0, to = f->last + 1;
    ROLLED while (from < to) {
        const u32 middle = from + (to - from) / 2;
        if ($below(x, middle == f->last ? f->high : f->low + (f->high - f->low) * middle / f->last))
            to = middle;
        else
            from = middle + 1;
    }
    return from - 1;
}

DEVICE u32 ${self}_one(const ${self}_t *f, $T x)
{
    u32 bin;
    if (!f->quick)
        return ${self}_search(f, x);
    $self(f, 1, &x, &bin);
    return bin;
}
@self.quick = "finder.quick"
@-- Declares the `handle` in a kernel.
@self.handle = "&finder"
@function self.open()
    const ${self}_t finder = ${self}_open(bounds, faults, bins);
@end
