@need("f16_bits")
typedef struct { u16 bits; } f16;
DEVICE float f16_to_float(f16 x) { return widen_f16(x.bits); }
DEVICE f16 float_to_f16(float x) { f16 y = {round_f16(x)}; return y; }
