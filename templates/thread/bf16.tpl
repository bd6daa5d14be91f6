typedef struct { u16 bits; } bf16;
DEVICE float bf16_to_float(bf16 x) { return float_from_bits((u32)x.bits << 16); }

// Rounds to the nearest, and ties to even. A NaN stays one.
DEVICE bf16 float_to_bf16(float x)
{
    const u32 bits = bits_of_float(x);
    bf16 y = {(u16)((x != x ? bits | 0x400000u : bits + 0x7fffu + (bits >> 16 & 1)) >> 16)};
    return y;
}
