@-- HIP's words, for hiprtc and hipcc. They are Clang's builtins, which every ROCm release has.
@self.launcher, self.parts, self.opening = "dialect/stream_launcher", {}, {}
@function self.kernel(threads)
@    return ("%s__global__ __launch_bounds__(%d)"):format(unit.standalone and "" or 'extern "C" ', threads)
@end
@function self.parameter(_, declaration) return declaration end
@function self.closing() return {} end
@function self.math(name, T) return T == types.float and name .. "f" or name end
#pragma clang fp contract(off)

#define DEVICE static __device__ inline __attribute__((always_inline, unused))
#define CONSTANT static __device__ const
#define GLOBAL
#define SHARED
#define BLOCK_SHARED __shared__
@if target.warp then
    #define WARP ${target.warp}
@else
    #if defined(__AMDGCN_WAVEFRONT_SIZE)
    #define WARP __AMDGCN_WAVEFRONT_SIZE
    #elif defined(__GFX8__) || defined(__GFX9__)
    #define WARP 64
    #else
    #define WARP 32
    #endif
@end

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned int u32;
typedef long i64;
typedef unsigned long u64;

DEVICE int thread_index(void) { return __builtin_amdgcn_workitem_id_x(); }
DEVICE i64 block_index(void) { return __builtin_amdgcn_workgroup_id_x(); }
DEVICE i64 block_count(void) { return (u32)__builtin_amdgcn_grid_size_x() / __builtin_amdgcn_workgroup_size_x(); }

DEVICE void sync_block(void)
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
@function self.parts.shuffle()
    DEVICE u32 shuffle_word(u32 x, int lane) { return __builtin_amdgcn_ds_bpermute((lane & (WARP - 1)) * 4, x); }
    DEVICE void rejoin_warp(void) {}
@end
@function self.parts.atomics()
    // Relaxed, and seen by the whole device: a fence would flush the L2 cache on some GPUs.
    DEVICE u64 add_word(u64 *word, u64 x) { return __hip_atomic_fetch_add(word, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }
    DEVICE u64 load_word(u64 *word) { return __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }
    DEVICE void store_word(u64 *word, u64 x) { __hip_atomic_store(word, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }
    DEVICE void pause_polling(void) { __builtin_amdgcn_s_sleep(1); }
@end
@function self.parts.fence()
    @need("atomics")
    // What the block wrote before its last barrier is seen by a block that sees a later word and then has its own fence.
    DEVICE void fence_device(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
    DEVICE void or_word(u64 *word, u64 x) { __hip_atomic_fetch_or(word, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }
@end
@function self.parts.votes()
    #if WARP == 64
    typedef u64 lanes;
    #else
    typedef u32 lanes;
    #endif
    DEVICE lanes vote(int yes) { return (lanes)__builtin_amdgcn_uicmp(yes, 0, 33); } // 33 is "not equal"
    DEVICE lanes lanes_alike(u32 x, u32 bit) { return vote((x & bit) != 0) ^ (x & bit ? 0 : ~(lanes)0); }
    DEVICE int count_lanes(lanes set) { return __builtin_popcountl(set); }
    DEVICE int last_lane(lanes set) { return 63 - __builtin_clzl(set); }

    DEVICE void sync_warp(void)
    {
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
        __builtin_amdgcn_wave_barrier();
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
    }
@end
@function self.parts.fresh_index()
    // Compilers would work out all that follows from the index ahead of a loop, and spill it. This one is new each time.
    DEVICE int fresh_thread_index(void)
    {
        int index = thread_index();
        asm volatile("" : "+v"(index));
        return index;
    }
    #define PIN(x) (void)(x)
    #define PIN_WORD(x) (void)(x)
    #define PIN_GLOBAL(p) (void)(p)
@end
@function self.parts.bits()
    DEVICE int count_bits(u32 x) { return __builtin_popcount(x); }
    DEVICE int highest_bit(u32 x) { return 31 - __builtin_clz(x); }
    DEVICE int leading_zeros_u32(u32 x) { return x ? __builtin_clz(x) : 32; }
    DEVICE int leading_zeros_u64(u64 x) { return x ? __builtin_clzl(x) : 64; }
    DEVICE u32 low_halves(u32 low, u32 high) { return (low & 0xffff) | high << 16; }
    DEVICE u32 multiply_high(u32 a, u32 b) { return (u32)((u64)a * b >> 32); }
@end
@function self.parts.counters()
    // Atomic and relaxed. Each gives the value before.
    DEVICE u32 add_shared(u32 *counter, u32 x) { return __hip_atomic_fetch_add(counter, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP); }
    DEVICE u32 or_shared(u32 *counter, u32 x) { return __hip_atomic_fetch_or(counter, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP); }
    DEVICE u32 max_shared(u32 *counter, u32 x) { return __hip_atomic_fetch_max(counter, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP); }
    DEVICE u32 add_global(u32 *counter, u32 x) { return __hip_atomic_fetch_add(counter, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }
@end
@function self.parts.claims()
    // Whether the word has x, which it gets if it had all ones.
    DEVICE int claim_shared(u32 *word, u32 x)
    {
        u32 owner = ~0u;
        __hip_atomic_compare_exchange_strong(word, &owner, x, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
        return owner == ~0u || owner == x;
    }
@end
@function self.parts.global_barrier()
    // A barrier that also orders the block's accesses to global memory.
    DEVICE void sync_block_global(void) { sync_block(); }
@end
@function self.parts.vectors()
    // Not vector types: ROCm 5 keeps a union of those and of narrow items in scratch memory.
    typedef struct __attribute__((aligned(8))) { u32 x, y; } u32x2;
    typedef struct __attribute__((aligned(16))) { u32 x, y, z, w; } u32x4;
    typedef struct __attribute__((aligned(16))) { u64 x, y; } u64x2;
@end
@function self.parts.f16_bits()
    DEVICE float widen_f16(u16 bits) { _Float16 x; __builtin_memcpy(&x, &bits, 2); return x; }
    DEVICE u16 round_f16(float x) { _Float16 y = (_Float16)x; u16 bits; __builtin_memcpy(&bits, &y, 2); return bits; }
@end
