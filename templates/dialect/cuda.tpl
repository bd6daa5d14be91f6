@-- CUDA's words, for NVRTC, nvcc and Clang.
@self.launcher, self.parts = "dialect/stream_launcher", {}
@self.opening = { target.early_launch and "follow_earlier_kernels();" or nil }
@-- Up to 256 threads fit whatever registers they take, and a bound would only tempt ptxas to spill for occupancy.
@function self.kernel(threads, resident)
@    local bound = threads > 256 and (" __launch_bounds__(%d)"):format(threads) or ""
@    if resident then
@        local possible = math.min(16, target.resident_threads // ((threads + 31) // 32 * 32))
@        bound = (" __launch_bounds__(%d, %d)"):format(threads, math.min(resident, possible))
@    end
@    return (unit.standalone and "" or 'extern "C" ') .. "__global__" .. bound
@end
@function self.dynamic_shared(type)
@    need("shared_base")
@    return { "extern __shared__ uint4 shared_memory[];", ("SHARED %s *const s = (%s *)kept(shared_memory);"):format(type, type) }
@end
@function self.parameter(_, declaration) return declaration end
@function self.closing() return {} end
@function self.math(name, T) return T == types.float and name .. "f" or name end
#define DEVICE static __device__ __forceinline__ __attribute__((unused))
#define CONSTANT static __device__ const
#define GLOBAL
#define SHARED
#define BLOCK_SHARED __shared__
#define WARP 32

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned int u32;
typedef long i64;
typedef unsigned long u64;

DEVICE int thread_index(void) { return threadIdx.x; }
DEVICE i64 block_index(void) { return blockIdx.x; }
DEVICE i64 block_count(void) { return gridDim.x; }
DEVICE void sync_block(void) { __syncthreads(); }
@if target.early_launch then

    #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 900
    #error Build this for ${target.arch} with CUDA 12 or later, or generate it with the flag without=early_launch,prefetch.
    #endif

    // A kernel is launched as the one before it ends, and waits here for that one's results. Launching it any sooner
    // would crowd its blocks onto the few multiprocessors that are idle.
    DEVICE void follow_earlier_kernels(void) { asm volatile("griddepcontrol.wait;" ::: "memory"); }
@end
@function self.parts.shuffle()
    DEVICE u32 shuffle_word(u32 x, int lane) { return __shfl_sync(~0u, x, lane); }

    // Lanes that left a loop one by one would each take a slow path through every shuffle.
    DEVICE void rejoin_warp(void) { __syncwarp(); }
@end
@function self.parts.atomics()
    // Relaxed, and seen by the whole device.
    DEVICE u64 add_word(u64 *word, u64 x) { return atomicAdd((unsigned long long *)word, x); }
    DEVICE u64 load_word(const u64 *word) { return *(const volatile u64 *)word; }
    DEVICE void store_word(u64 *word, u64 x) { *(volatile u64 *)word = x; }
    DEVICE void pause_polling(void) {}
@end
@function self.parts.fence()
    @need("atomics")
    // What the block wrote before its last barrier is seen by a block that sees a later word and then has its own fence.
    DEVICE void fence_device(void) { __threadfence(); }
    DEVICE void or_word(u64 *word, u64 x) { atomicOr((unsigned long long *)word, x); }
@end
@function self.parts.votes()
    @need("bits")
    typedef u32 lanes;
    DEVICE lanes vote(int yes) { return __ballot_sync(~0u, yes); }

    // Those whose x has `bit` as this lane's does. In C, it takes twice the instructions.
    DEVICE lanes lanes_alike(u32 x, u32 bit)
    {
        // Multiplying by a -1 that ptxas cannot see negates on the units that voting leaves idle.
        lanes set, all;
        asm("{ .reg .u32 a, b; mov.u32 a, %%lanemask_lt; mov.u32 b, %%lanemask_ge; or.b32 %0, a, b; }" : "=r"(all));
        asm volatile("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0; vote.sync.ballot.b32 %0, p, -1; @!p mad.lo.s32 %0, %0, %3, %3; }"
                     : "=r"(set) : "r"(x), "r"(bit), "r"(all));
        return set;
    }
    DEVICE int count_lanes(lanes set) { return __popc(set); }
    DEVICE int last_lane(lanes set) { return highest_bit(set); }
    DEVICE void sync_warp(void) { __syncwarp(); }
@end
@function self.parts.warp_totals()
    DEVICE u32 sum_of_lanes(u32 x) { return __reduce_add_sync(~0u, x); }
    DEVICE u32 least_of_lanes(u32 x) { return __reduce_min_sync(~0u, x); }
    DEVICE u32 most_of_lanes(u32 x) { return __reduce_max_sync(~0u, x); }
    DEVICE u32 union_of_lanes(u32 x) { return __reduce_or_sync(~0u, x); }

    DEVICE u32 add_earlier_lane(u32 x, int distance)
    {
        asm volatile("{ .reg .u32 y; .reg .pred p; shfl.sync.up.b32 y|p, %0, %1, 0, -1; @p add.u32 %0, %0, y; }" : "+r"(x) : "r"(distance));
        return x;
    }
@end
@function self.parts.shared_base()
    // After a shuffle the address stays in a register. ptxas would read it from a slow special one at each use.
    DEVICE void *kept(void *shared) { return __cvta_shared_to_generic(__shfl_sync(~0u, (u32)__cvta_generic_to_shared(shared), 0)); }
@end
@function self.parts.fresh_index()
    // Compilers would work out all that follows from the index ahead of a loop, and spill it. This one is new each time.
    DEVICE int fresh_thread_index(void)
    {
        int index;
        asm volatile("mov.u32 %0, %%tid.x;" : "=r"(index));
        return index;
    }

    // Has a variable of 64 or 32 bits worked out here, and not piecemeal where it is used.
    #define PIN(x) asm volatile("" : "+l"(x))
    #define PIN_WORD(x) asm volatile("" : "+r"(x))
    // The same for a pointer, which would lose its address space. NVRTC fails to assume it of a pointer to a struct.
    #define PIN_GLOBAL(p) do { char *raw = (char *)(p); PIN(raw); __builtin_assume(__isGlobal(raw)); p = (decltype(p))raw; } while (0)
@end
@function self.parts.bits()
    DEVICE int count_bits(u32 x) { return __popc(x); }
    DEVICE int highest_bit(u32 x)
    {
        int bit;
        asm("bfind.u32 %0, %1;" : "=r"(bit) : "r"(x));
        return bit;
    }
    DEVICE int leading_zeros_u32(u32 x) { return __clz(x); }
    DEVICE int leading_zeros_u64(u64 x) { return __clzll(x); }
    DEVICE u32 low_halves(u32 low, u32 high) { return __byte_perm(low, high, 0x5410); }
    DEVICE u32 multiply_high(u32 a, u32 b) { return __umulhi(a, b); }
@end
@function self.parts.counters()
    // Atomic and relaxed. Each gives the value before.
    DEVICE u32 add_shared(u32 *counter, u32 x) { return atomicAdd(counter, x); }
    DEVICE u32 or_shared(u32 *counter, u32 x) { return atomicOr(counter, x); }
    DEVICE u32 max_shared(u32 *counter, u32 x) { return atomicMax(counter, x); }
    DEVICE u32 add_global(u32 *counter, u32 x) { return atomicAdd(counter, x); }
@end
@function self.parts.claims()
    // Whether the word has x, which it gets if it had all ones.
    DEVICE int claim_shared(u32 *word, u32 x)
    {
        u32 owner = *(volatile u32 *)word;
        if (owner == ~0u)
            owner = atomicCAS(word, ~0u, x);
        return owner == ~0u || owner == x;
    }
@end
@function self.parts.global_barrier()
    // A barrier that also orders the block's accesses to global memory.
    DEVICE void sync_block_global(void) { __syncthreads(); }
@end
@function self.parts.word_pairs()
    // Two such words in one request. Each is atomic by itself.
    DEVICE void load_word_pair(const u64 *words, u64 *x, u64 *y)
    {
        asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];" : "=l"(*x), "=l"(*y) : "l"(words) : "memory");
    }

    DEVICE void store_word_pair(u64 *words, u64 x, u64 y)
    {
        asm volatile("st.volatile.global.v2.u64 [%0], {%1, %2};" ::"l"(words), "l"(x), "l"(y) : "memory");
    }
@end
@function self.parts.prefetch()
    // Asks the L2 cache for the aligned part of a range.
    DEVICE void prefetch_range(const void *from, const void *to)
    {
        const u64 first = ((u64)from + 15) & ~15ul, last = (u64)to & ~15ul;
        if (first < last)
            asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(first), "r"((u32)(last - first)));
    }
@end
@function self.parts.bulk_copies()
    // One thread has the copy engine fill shared memory, once for each `arrival`. Addresses and sizes are multiples of 16.
    DEVICE void expect_bulk(u64 *arrival, int bytes)
    {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1; fence.proxy.async.shared::cta; mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                     ::"r"((u32)__cvta_generic_to_shared(arrival)), "r"(bytes) : "memory");
    }

    DEVICE void copy_bulk(void *to, const void *from, int bytes, u64 *arrival)
    {
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
                     ::"r"((u32)__cvta_generic_to_shared(to)), "l"(from), "r"(bytes), "r"((u32)__cvta_generic_to_shared(arrival)) : "memory");
    }

    // Any thread can have single words copied, and waits for its own.
    @for _, W in ipairs({ types.u32, types.u64 }) do
        DEVICE void copy_word_$W($W *to, const $W *from)
        {
            asm volatile("cp.async.ca.shared.global [%0], [%1], ${W.size};" ::"r"((u32)__cvta_generic_to_shared(to)), "l"(from) : "memory");
        }
    @end
    DEVICE void await_words(void) { asm volatile("cp.async.wait_all;" ::: "memory"); }

    DEVICE void await_bulk(u64 *arrival)
    {
        for (u32 done = 0; !done;)
            asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                         : "=r"(done) : "r"((u32)__cvta_generic_to_shared(arrival)) : "memory");
    }
@end
@function self.parts.vectors()
    typedef uint2 u32x2;
    typedef uint4 u32x4;
    typedef ulong2 u64x2;
@end
@function self.parts.f16_bits()
    DEVICE float widen_f16(u16 bits) { float x; asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits)); return x; }
    DEVICE u16 round_f16(float x) { u16 bits; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x)); return bits; }
@end
@-- An explicit rounding mode is never contracted, whatever the compiler's flags.
@function self.rounded(operation, T)
@    local register, form = T.size == 4 and "f" or "d", ("%s.rn.f%d"):format(operation:sub(1, 3), T.size * 8)
        $T result;
        asm("$form %0, %1, %2;" : "=$register"(result) : "$register"(a), "$register"(b));
        return result;
@end
