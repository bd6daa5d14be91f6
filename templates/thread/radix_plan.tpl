@local O = order.O
@self.PASSES = math.max(1, (order.bits + BITS - 1) // BITS)
// Which digits of $BITS bits a radix sort expects to vary, once `base` is taken from each ordinal. None stands for no radix sort.
typedef struct {
    $O base;
    u32 digits;
} radix_plan;

// A bit for each digit that is not zero.
DEVICE u32 radix_digits_in($O x)
{
    u32 digits = 0;
    UNROLLED for (int k = 0; k < ${self.PASSES}; k++)
        digits |= (u32)((x >> k * $BITS & ${(1 << BITS) - 1}) != 0) << k;
    return digits;
}
