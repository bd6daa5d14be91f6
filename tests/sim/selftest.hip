// The kernels of selftest.c. Each takes zeroed words and a number; most of them are wrong on purpose.
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define LOAD(p) __hip_atomic_load(p, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT)
#define STORE(p, x) __hip_atomic_store(p, x, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT)
#define ADD(p, x) __hip_atomic_fetch_add(p, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)

// Thread t gets the value of thread t ^ mask.
extern "C" __global__ __launch_bounds__(128) void exchange(int *words, int mask)
{
    __shared__ int values[128];
    values[THREAD] = BLOCK + THREAD;
    __builtin_amdgcn_s_barrier();
    words[128 * BLOCK + THREAD] = values[THREAD ^ mask] - BLOCK;
}

// The shuffle keeps a wave together, but not the block.
extern "C" __global__ __launch_bounds__(128) void exchange_without_barrier(int *words, int mask)
{
    __shared__ int values[128];
    values[THREAD] = THREAD;
    if (mask >= 64)
        __builtin_amdgcn_ds_bpermute(0, 0);
    words[128 * BLOCK + THREAD] = values[THREAD ^ mask];
}

extern "C" __global__ __launch_bounds__(1024) void read_lane(int *words, int lane)
{
    words[THREAD] = __builtin_amdgcn_ds_bpermute(4 * lane, THREAD);
}

// The threads whose index is a multiple of `step` vote yes. Each keeps one half of the result.
extern "C" __global__ __launch_bounds__(128) void vote(int *words, int step)
{
    words[THREAD] = (int)(__builtin_amdgcn_uicmp(THREAD % step == 0, 0, 33) >> THREAD % 2 * 32);
}

// Each thread draws a number from a counter in shared memory.
extern "C" __global__ __launch_bounds__(32) void draw(int *words, int)
{
    __shared__ int counter;
    counter = 0;
    __builtin_amdgcn_wave_barrier();
    words[THREAD] = __hip_atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
}

static __device__ void mark_rarely(int *word)
{
    *word = 1;
}

extern "C" __global__ __launch_bounds__(32) void branch(int *words, int step)
{
    if (THREAD % step == 0)
        mark_rarely(words + THREAD);
}

// Each block waits for the one before it, by ticket or by index. words[1 + i] ends as i + 1.
extern "C" __global__ __launch_bounds__(1) void chain(int *words, int by_ticket)
{
    int place = by_ticket ? ADD(words, 1) : BLOCK, before = 0;
    while (place > 0 && (before = LOAD(words + place)) == 0)
        __builtin_amdgcn_s_sleep(1);
    STORE(words + place + 1, before + 1);
}

// words[1] gets the most blocks that were running at once.
extern "C" __global__ __launch_bounds__(1) void count_residents(int *words, int)
{
    int running = ADD(words, 1) + 1;
    if (running > words[1])
        words[1] = running;
    for (int i = 0; i < 8; i++)
        LOAD(words);
    ADD(words, -1);
}

extern "C" __global__ __launch_bounds__(128) void diverge(int *, int how)
{
    if (THREAD % 2 && how < 3)
        __builtin_amdgcn_s_barrier();
    else if (THREAD % 2)
        __builtin_amdgcn_ds_bpermute(0, 0);
    else if (how == 1)
        __builtin_amdgcn_s_barrier();
    else if (how > 1)
        __builtin_amdgcn_ds_bpermute(0, 0);
}

// Through a pointer, so that the bound is the allocation's and not the array's.
extern "C" __global__ __launch_bounds__(1) void read_shared(int *words, int index)
{
    __shared__ int values[4];
    const int *p = values;
    words[0] = p[index];
}

extern "C" __global__ __launch_bounds__(1) void read_local(int *words, int index)
{
    int values[4] = {1, 2, 3, 4};
    const int *volatile p = values;
    __builtin_amdgcn_s_barrier();
    words[0] = p[index];
}

extern "C" __global__ __launch_bounds__(1) void add(int *words, int x)
{
    words[0] += x + 1;
}

extern "C" __global__ __launch_bounds__(1) void spin(int *words, int)
{
    while (*(volatile int *)words == 0) {
    }
}
