// HIP's words and Clang's AMD builtins for the host's g++. It follows abi.h, and includes nothing: that compiles
// quickly.
#define SIM_EXPORT extern "C" __attribute__((visibility("default")))
#define SIM_INLINE static inline __attribute__((always_inline))

SIM_EXPORT const char sim_arch[] = SIM_ARCH;
SIM_EXPORT const sim_machine *sim_host;
const sim_machine *sim_host;

typedef __SIZE_TYPE__ size_t;

#define __global__
#define __device__
#define __launch_bounds__(...)

#define __builtin_amdgcn_workitem_id_x() (+sim_host->thread)
#define __builtin_amdgcn_workgroup_id_x() (+sim_host->block)
#define __builtin_amdgcn_workgroup_size_x() ((unsigned short)sim_host->block_size)
#define __builtin_amdgcn_grid_size_x() (+sim_host->grid_size)
#define __builtin_amdgcn_fence(order, scope) ((void)0)
#define __builtin_amdgcn_s_barrier() sim_host->barrier()
#define __builtin_amdgcn_ds_bpermute(address, value) sim_host->permute(address, value)
#define __builtin_amdgcn_uicmp(a, b, condition) sim_host->vote(sim_compare<condition>(a, b))
#define __builtin_amdgcn_wave_barrier() ((void)sim_host->vote(0))
#define __builtin_amdgcn_s_sleep(cycles) sim_host->sleep()

template <int condition> SIM_INLINE bool sim_compare(unsigned a, unsigned b)
{
    static_assert(condition == 33, "only 'not equal' is simulated");
    return a != b;
}

#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4

// One thread runs at a time, so plain accesses are atomic; unlike __atomic ones, UBSan checks their alignment.
template <class T> SIM_INLINE T __hip_atomic_load(const T *p, int, int)
{
    sim_host->before_load();
    return *p;
}

template <class T, class V> SIM_INLINE void __hip_atomic_store(T *p, V value, int, int)
{
    sim_host->before_store();
    *p = value;
}

template <class T, class V> SIM_INLINE T __hip_atomic_fetch_add(T *p, V value, int, int)
{
    sim_host->before_store();
    T old = *p;
    __builtin_add_overflow(old, (T)value, p);
    return old;
}

template <class T, class V> SIM_INLINE T __hip_atomic_fetch_or(T *p, V value, int, int)
{
    sim_host->before_store();
    T old = *p;
    *p = old | (T)value;
    return old;
}

template <class T, class V> SIM_INLINE T __hip_atomic_fetch_max(T *p, V value, int, int)
{
    sim_host->before_store();
    T old = *p;
    *p = old > (T)value ? old : (T)value;
    return old;
}

template <class T> SIM_INLINE bool __hip_atomic_compare_exchange_strong(T *p, T *expected, T value, int, int, int)
{
    sim_host->before_store();
    const T old = *p;
    const bool same = old == *expected;
    *p = same ? value : old, *expected = old;
    return same;
}

// Each resident block has its own copy, on the heap, where ASan guards both ends.
#define SIM_SHARED(name, ...)                                                                                          \
    struct sim_shared {                                                                                                \
        __VA_ARGS__;                                                                                                   \
    };                                                                                                                 \
    static_assert(sizeof(sim_shared) <= SIM_MAX_SHARED, "shared memory exceeds 64 KB");                                \
    auto &name = ((sim_shared *)sim_host->shared(sizeof(sim_shared), alignof(sim_shared)))->name

template <auto kernel> struct sim_entry;
template <class... A, void (*kernel)(A...)> struct sim_entry<kernel> {
    static_assert((sizeof(A) + ... + 0) <= SIM_MAX_ARGUMENT_BYTES, "kernel arguments exceed 4096 bytes");

    // The simulator has copied and aligned the arguments, so checks here would only slow every thread's start.
    template <unsigned long... i> __attribute__((no_sanitize("address", "undefined"))) static void run(void **arguments)
    {
        kernel(*(A *)arguments[i]...);
    }

    static constexpr sim_kernel describe(const char *name, unsigned max_threads)
    {
        return {name, run<__integer_pack(sizeof...(A))...>, max_threads, {sizeof(A)...}};
    }
};

#define SIM_KERNEL(name, ...)                                                                                          \
    static_assert((__VA_ARGS__) >= 1 && (__VA_ARGS__) <= SIM_MAX_THREADS, "launch bounds are not in 1..1024");         \
    SIM_EXPORT constexpr sim_kernel sim_kernel_##name = sim_entry<name>::describe(#name, __VA_ARGS__)

// hiprtc declares the functions of math.h unasked, with overloads for float.
#define SIM_MATH(name, parameters, ...)                                                                                \
    extern "C" float name##f parameters(float) noexcept;                                                               \
    extern "C" double name parameters(double) noexcept;                                                                \
    template <class = void> SIM_INLINE float name parameters(float)                                                    \
    {                                                                                                                  \
        return name##f(__VA_ARGS__);                                                                                   \
    }
#define SIM_ONE(T) (T x)
#define SIM_TWO(T) (T x, T y)
#define SIM_THREE(T) (T x, T y, T z)
#define SIM_SCALE(T) (T x, int y)
#define SIM_UNARY(name) SIM_MATH(name, SIM_ONE, x)
#define SIM_BINARY(name) SIM_MATH(name, SIM_TWO, x, y)
#define SIM_TEST(name)                                                                                                 \
    template <class T> SIM_INLINE bool name(T x)                                                                       \
    {                                                                                                                  \
        return __builtin_##name(x);                                                                                    \
    }

// clang-format off
SIM_UNARY(acos) SIM_UNARY(acosh) SIM_UNARY(asin) SIM_UNARY(asinh) SIM_UNARY(atan) SIM_UNARY(atanh) SIM_UNARY(cbrt)
SIM_UNARY(ceil) SIM_UNARY(cos) SIM_UNARY(cosh) SIM_UNARY(erf) SIM_UNARY(erfc) SIM_UNARY(exp) SIM_UNARY(exp10)
SIM_UNARY(exp2) SIM_UNARY(expm1) SIM_UNARY(fabs) SIM_UNARY(floor) SIM_UNARY(lgamma) SIM_UNARY(log) SIM_UNARY(log10)
SIM_UNARY(log1p) SIM_UNARY(log2) SIM_UNARY(logb) SIM_UNARY(nearbyint) SIM_UNARY(rint) SIM_UNARY(round) SIM_UNARY(sin)
SIM_UNARY(sinh) SIM_UNARY(sqrt) SIM_UNARY(tan) SIM_UNARY(tanh) SIM_UNARY(tgamma) SIM_UNARY(trunc)
SIM_BINARY(atan2) SIM_BINARY(copysign) SIM_BINARY(fdim) SIM_BINARY(fmax) SIM_BINARY(fmin) SIM_BINARY(fmod)
SIM_BINARY(hypot) SIM_BINARY(nextafter) SIM_BINARY(pow) SIM_BINARY(remainder)
SIM_MATH(fma, SIM_THREE, x, y, z) SIM_MATH(ldexp, SIM_SCALE, x, y)
SIM_TEST(isfinite) SIM_TEST(isinf) SIM_TEST(isnan) SIM_TEST(signbit)
