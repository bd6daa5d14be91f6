@-- OpenCL C 1.2's words. No sub-groups, no 64-bit atomics and no half arithmetic are needed.
@self.launcher, self.parts, self.opening = "dialect/opencl_launcher", {}, {}
@function self.kernel(threads)
@    return ("__kernel __attribute__((reqd_work_group_size(%d, 1, 1)))"):format(threads)
@end
@-- A cl_mem cannot point into its buffer, so an offset comes with it.
@function self.parameter(field, declaration)
@    if field.kind ~= "buffer" then return declaration end
@    return ("GLOBAL char *memory_of_%s, i64 offset_of_%s"):format(field.name, field.name),
@        ("%s = (%s)(memory_of_%s + offset_of_%s);"):format(declaration, declaration:match(".*%*"), field.name, field.name)
@end
@-- Where a block may return before a barrier, PoCL lets all threads follow thread 0 at the branches after the last one.
@function self.closing(body) return { body:find("return;.*sync_block%(%)") and "sync_block();" or nil } end
@function self.math(name) return name end
@-- PoCL takes minutes over barriers in nested loops, even where a block is one thread.
@function self.preface(kernels)
@    local alone = #map(kernels, function(kernel) return kernel.threads > 1 end) == 0
@    return "// Whether every block is one thread, which has no other to wait for.\n#define PRIMGEN_ALONE " .. (alone and 1 or 0)
@end
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define DEVICE static inline __attribute__((always_inline, unused))
#define CONSTANT __constant
#define GLOBAL __global
#define SHARED __local
#define BLOCK_SHARED __local

typedef char i8;
typedef uchar u8;
typedef short i16;
typedef ushort u16;
typedef int i32;
typedef uint u32;
typedef long i64;
typedef ulong u64;

DEVICE int thread_index(void) { return (int)get_local_id(0); }
DEVICE i64 block_index(void) { return (i64)get_group_id(0); }
DEVICE i64 block_count(void) { return (i64)get_num_groups(0); }
DEVICE void sync_block(void) { if (!PRIMGEN_ALONE) barrier(CLK_LOCAL_MEM_FENCE); }
@function self.parts.fresh_index()
    DEVICE int fresh_thread_index(void) { return thread_index(); }
    #define PIN(x) (void)(x)
    #define PIN_WORD(x) (void)(x)
    #define PIN_GLOBAL(p) (void)(p)
@end
@function self.parts.bits()
    DEVICE int count_bits(u32 x) { return (int)popcount(x); }
    DEVICE int highest_bit(u32 x) { return 31 - (int)clz(x); }
    DEVICE int leading_zeros_u32(u32 x) { return (int)clz(x); }
    DEVICE int leading_zeros_u64(u64 x) { return (int)clz(x); }
    DEVICE u32 low_halves(u32 low, u32 high) { return (low & 0xffff) | high << 16; }
    DEVICE u32 multiply_high(u32 a, u32 b) { return mul_hi(a, b); }
@end
@function self.parts.counters()
    // Atomic and relaxed. Each gives the value before.
    DEVICE u32 add_shared(SHARED u32 *counter, u32 x) { return atomic_add(counter, x); }
    DEVICE u32 or_shared(SHARED u32 *counter, u32 x) { return atomic_or(counter, x); }
    DEVICE u32 max_shared(SHARED u32 *counter, u32 x) { return atomic_max(counter, x); }
    DEVICE u32 add_global(GLOBAL u32 *counter, u32 x) { return atomic_add(counter, x); }
@end
@function self.parts.claims()
    // Whether the word has x, which it gets if it had all ones.
    DEVICE int claim_shared(SHARED u32 *word, u32 x)
    {
        u32 owner = *(volatile SHARED u32 *)word;
        if (owner == ~0u)
            owner = atomic_cmpxchg(word, ~0u, x);
        return owner == ~0u || owner == x;
    }
@end
@function self.parts.global_barrier()
    // A barrier that also orders the block's accesses to global memory.
    DEVICE void sync_block_global(void) { if (!PRIMGEN_ALONE) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
@end
@function self.parts.vectors()
    typedef uint2 u32x2;
    typedef uint4 u32x4;
    typedef ulong2 u64x2;
@end
@function self.parts.f16_bits()
    DEVICE float widen_f16(u16 bits) { return vload_half(0, (const half *)&bits); }
    DEVICE u16 round_f16(float x) { u16 bits; vstore_half_rte(x, 0, (half *)&bits); return bits; }
@end
