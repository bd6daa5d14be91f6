// Waves take turns. In a turn, each lane that is ready runs alone until its next barrier, shuffle, sleep or atomic.
#include "grid.h"

#include "fiber.h"
#include "support.h"
#include "watchdog.h"

#include <stdlib.h>

enum {
    MAX_LANES = 64,
    MAX_WAVES = SIM_MAX_THREADS / 32,
    MAX_RESIDENT = 160,
    POLL_LIMIT = 1 << 18, // a block that polls this often while nothing changes is stuck
};

typedef uint64_t lane_set;

struct wave {
    lane_set live, ready, shuffling, votes;
    const void *shuffle_site;
    unsigned first_thread;
    int sources[MAX_LANES], offered[MAX_LANES], received[MAX_LANES];
};

// The place of one resident block.
struct block {
    unsigned index, first_fiber;
    unsigned live, waiting; // threads that have not returned; threads at the barrier
    const void *barrier_site;
    void *shared;
    bool shared_is_used, slow, asleep;
    uint64_t polls, polls_since; // the polls since launch.changes had that value
    struct wave waves[MAX_WAVES];
};

static struct block places[MAX_RESIDENT];

static struct launch {
    const struct sim_kernel *kernel;
    void **arguments;
    unsigned blocks, threads, wave_size, wave_count;
    unsigned unstarted, next_index, index_step;
    struct block *resident[MAX_RESIDENT];
    unsigned resident_count, stuck_count;
    uint64_t changes; // atomic writes and returns, which a polling thread may be waiting for
} launch;

static struct turn {
    struct block *block;
    struct wave *wave;
    lane_set left;
    unsigned lane, lane_step, fiber;
    bool interrupted; // by a sleep or an atomic, where other blocks should get their chance
} turn;

static _Noreturn void fail_in_block(const char *message)
{
    fail("%s, block %u of %u, wave %u: %s", launch.kernel->name, turn.block->index, launch.blocks,
         turn.wave->first_thread / launch.wave_size, message);
}

// Blocks

// Stepping by a number that is coprime to the count visits every block once.
static unsigned random_step(unsigned count)
{
    for (;;) {
        unsigned step = 1 + random_below(count), a = count, b = step;
        while (b) {
            unsigned rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1)
            return step;
    }
}

// Mostly a few; at times one, so that none can count on another; at times more than a wave can look back over.
static unsigned random_residency(void)
{
    unsigned most = FIBER_COUNT / launch.threads < MAX_RESIDENT ? FIBER_COUNT / launch.threads : MAX_RESIDENT;
    unsigned chance = random_below(8);
    unsigned count = chance == 0 ? 1 : chance <= 2 ? most : 2 + random_below(7);
    return count < launch.blocks ? count : launch.blocks;
}

static void start_block(struct block *block)
{
    block->index = launch.next_index;
    launch.next_index = (unsigned)(((uint64_t)launch.next_index + launch.index_step) % launch.blocks);
    launch.unstarted--;
    block->live = launch.threads;
    block->polls = 0;
    block->shared_is_used = block->asleep = false;
    block->slow = random_below(16) == 0;
    for (unsigned i = 0; i < launch.wave_count; i++) {
        struct wave *wave = &block->waves[i];
        wave->first_thread = i * launch.wave_size;
        unsigned rest = launch.threads - wave->first_thread;
        wave->ready = wave->live = ~(lane_set)0 >> (MAX_LANES - (rest < launch.wave_size ? rest : launch.wave_size));
    }
}

static void end_block(struct block *block)
{
    if (launch.unstarted) {
        start_block(block);
        return;
    }
    free(block->shared);
    block->shared = NULL;
    unsigned i = 0;
    while (launch.resident[i] != block)
        i++;
    launch.resident[i] = launch.resident[--launch.resident_count];
}

// Turns

static void complete_shuffle(struct wave *wave)
{
    if (wave->shuffling != wave->live)
        fail_in_block("divergent shuffle: other lanes are at a barrier");
    wave->votes = 0;
    for (lane_set left = wave->live; left; left &= left - 1) {
        int lane = __builtin_ctzll(left), source = wave->sources[lane];
        wave->votes |= (lane_set)(wave->offered[lane] != 0) << lane;
        wave->received[lane] = wave->live >> source & 1 ? wave->offered[source] : (int)random_below(UINT32_MAX);
    }
    wave->ready = wave->live;
    wave->shuffling = 0;
}

static void complete_barrier(struct block *block)
{
    if (block->live != launch.threads)
        fail_in_block("divergent barrier: other threads have returned");
    for (unsigned i = 0; i < launch.wave_count; i++)
        block->waves[i].ready = block->waves[i].live;
    block->waiting = 0;
}

// Slow blocks make the others wait for them. Sleeping ones are passed over too, or polling would take all the time.
static void choose_wave(void)
{
    do
        turn.block = launch.resident[random_below(launch.resident_count)];
    while ((turn.block->slow || turn.block->asleep) && random_below(turn.block->asleep ? 32 : 4) != 0);
    turn.block->asleep = false;
    do
        turn.wave = &turn.block->waves[random_below(launch.wave_count)];
    while (!turn.wave->ready);
}

static void start_turn(void)
{
    unsigned chance = random_below(MAX_LANES * MAX_LANES);
    turn.left = turn.wave->ready;
    turn.lane = chance % MAX_LANES;
    turn.lane_step = chance / MAX_LANES | 1;
    turn.interrupted = false;
    grid_machine.block = turn.block->index;
}

// Releases the threads that the turn has freed, and starts the next. Returns false when the grid is done.
static bool next_turn(void)
{
    if (!turn.wave->ready && turn.wave->shuffling)
        complete_shuffle(turn.wave);
    // A wave mostly carries on past a shuffle: getting far ahead is what shows a missing barrier.
    bool carry_on = turn.wave->ready && !turn.interrupted && random_below(16) != 0;
    if (turn.block->live == 0)
        end_block(turn.block);
    else if (turn.block->waiting == turn.block->live)
        complete_barrier(turn.block);
    if (launch.resident_count == 0)
        return false;
    if (!carry_on)
        choose_wave();
    start_turn();
    return true;
}

static lane_set this_lane(void)
{
    return (lane_set)1 << turn.lane;
}

static unsigned next_fiber(void)
{
    if (!turn.left && !next_turn())
        return FIBER_HOST;
    do
        turn.lane = (turn.lane + turn.lane_step) & (launch.wave_size - 1);
    while (!(turn.left & this_lane()));
    turn.left &= ~this_lane();
    grid_machine.thread = turn.wave->first_thread + turn.lane;
    return turn.fiber = turn.block->first_fiber + grid_machine.thread;
}

static void yield(void)
{
    unsigned from = turn.fiber;
    fiber_switch(from, next_fiber());
}

// What kernels call

static void note_change(void)
{
    launch.changes++;
    launch.stuck_count = 0;
}

static void *shared(unsigned long size, unsigned long alignment)
{
    struct block *block = turn.block;
    if (!block->shared)
        block->shared = allocate_garbage(size, alignment);
    else if (!block->shared_is_used)
        fill_garbage(block->shared, size);
    if (!block->shared)
        fail("the host is out of memory");
    block->shared_is_used = true;
    return block->shared;
}

static void barrier(void)
{
    const void *site = __builtin_return_address(0);
    if (turn.block->waiting++ && turn.block->barrier_site != site)
        fail_in_block("divergent barrier: other threads are at another one");
    turn.block->barrier_site = site;
    turn.wave->ready &= ~this_lane();
    yield();
}

// Shuffles, votes and wave barriers all wait here for the whole wave.
static struct wave *meet_wave(const void *site, int byte_address, int value)
{
    struct wave *wave = turn.wave;
    if (wave->shuffling && wave->shuffle_site != site)
        fail_in_block("divergent shuffle: other lanes are at another one");
    wave->shuffle_site = site;
    wave->sources[turn.lane] = (int)((unsigned)byte_address / 4 & (launch.wave_size - 1));
    wave->offered[turn.lane] = value;
    wave->shuffling |= this_lane();
    wave->ready &= ~this_lane();
    yield();
    return wave;
}

static int permute(int byte_address, int value)
{
    const struct wave *wave = meet_wave(__builtin_return_address(0), byte_address, value);
    return wave->received[turn.lane];
}

static unsigned long vote(int yes)
{
    return meet_wave(__builtin_return_address(0), 0, yes)->votes;
}

static void before_load(void)
{
    struct block *block = turn.block;
    if (block->polls_since != launch.changes) {
        block->polls_since = launch.changes;
        block->polls = 0;
    }
    if (++block->polls == POLL_LIMIT && ++launch.stuck_count == launch.resident_count)
        fail_in_block(launch.unstarted ? "deadlock: every resident block is polling, and others have yet to start"
                                       : "deadlock: every block is polling");
    turn.interrupted = true;
    yield();
}

static void sleep_briefly(void)
{
    turn.block->asleep = true;
    before_load();
}

static void before_store(void)
{
    turn.interrupted = true;
    yield();
    note_change();
}

struct sim_machine grid_machine = {
    .shared = shared,
    .barrier = barrier,
    .permute = permute,
    .vote = vote,
    .sleep = sleep_briefly,
    .before_load = before_load,
    .before_store = before_store,
};

// A fiber whose thread has returned is next resumed as a new thread, perhaps of another launch.
static void run_threads(void)
{
    for (;;) {
        launch.kernel->run(launch.arguments);
        turn.wave->live &= ~this_lane();
        turn.wave->ready &= ~this_lane();
        turn.block->live--;
        note_change();
        yield();
    }
}

void grid_run(const struct sim_kernel *kernel, void **arguments, unsigned blocks, unsigned threads, unsigned wave_size)
{
    launch = (struct launch){.kernel = kernel,
                             .arguments = arguments,
                             .blocks = blocks,
                             .threads = threads,
                             .wave_size = wave_size,
                             .wave_count = (threads + wave_size - 1) / wave_size,
                             .unstarted = blocks};
    launch.next_index = random_below(blocks);
    launch.index_step = random_step(blocks);
    launch.resident_count = random_residency();
    for (unsigned i = 0; i < launch.resident_count; i++) {
        launch.resident[i] = &places[i];
        places[i].first_fiber = i * threads;
        start_block(&places[i]);
    }
    grid_machine.block_size = threads;
    grid_machine.grid_size = blocks * threads;
    choose_wave();
    start_turn();
    watchdog_start(kernel->name);
    fibers_run(next_fiber(), run_threads);
    watchdog_stop();
}
