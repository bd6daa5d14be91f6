#define UNROLLED _Pragma("unroll")
#define UNROLLED_BY_4 _Pragma("unroll 4")
#define ROLLED _Pragma("unroll 1")

DEVICE i64 least(i64 a, i64 b) { return a < b ? a : b; }
DEVICE i64 most(i64 a, i64 b) { return a > b ? a : b; }
DEVICE i64 div_up(i64 a, i64 b) { return (i64)((u64)(a + b - 1) / (u64)b); }
DEVICE float float_from_bits(u32 bits) { union { u32 bits; float x; } both = {bits}; return both.x; }
DEVICE u32 bits_of_float(float x) { union { float x; u32 bits; } both = {x}; return both.bits; }
