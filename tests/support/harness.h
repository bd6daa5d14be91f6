// What every suite program shares: the queue under test, seeded numbers, checks and the choice of cases.
#ifndef HARNESS_H
#define HARNESS_H

#include <stdbool.h>
#include <stdint.h>

#include "primgen.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

// What a test needs of the target. One that cannot run there is left out, with a TAP comment.
enum {
    ANYWHERE = 0,
    LARGE = 1, // a GPU with room for more than 2^32 bytes
    SIMULATOR = 2,
    GRAPHS = 4, // CUDA or HIP
    OPENCL = 8,
    LONG = 16, // too slow for PRIMGEN_TEST_SMALL
    ONCE = 32, // independent of the wave width and the sm_90 paths, so run once for each back end
    VAST = 64, // a GPU with room for two copies of more than 2^32 words
};

typedef struct test {
    const char *name;
    void (*run)(void);
    int needs;
} test;

// clang-format off
#define TEST(function, needs) {#function, function, needs}
// clang-format on

// Runs the tests whose names contain PRIMGEN_TEST_ONLY, each from the same seed, and prints TAP.
int run_suite(const test *tests, int count);

extern struct target {
    prim_native native;
    bool gpu, small, stress;
    int has; // the needs that it meets
} target;

// Takes its state and scratch from the allocator of scratch.h.
extern prim_queue *queue;

bool is_backend(const char *name);

// Compiling is slow without a GPU, so the CPU device and the two simulators each take a third of a table's rows.
bool my_turn(int row);
// Leaves the CPU device a seventh, for a program whose kernels take it three times as long to compile.
void favour_simulators(void);
// Whether to cover whole products, such as types by operators, rather than pairs.
bool whole_product(void);
// Whether to run at this size.
bool affordable(int64_t count);

void seed_random(uint64_t state);
uint64_t random_bits(void);
int64_t random_below(int64_t limit);

// Flags with the capabilities that this target turns off. The result lasts for several further calls.
prim_options *with(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define DEFAULTS with("%s", "")
// Formats a string that lasts as long.
char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Says what is being tried, for the message of a failure.
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void fail_at(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
void refused_at(const char *file, int line, int status, int code, const char *cause);

#define REQUIRE(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) REQUIRE(condition, "%s", #condition)
#define OK(call) REQUIRE((call) == PRIM_OK, "%s: %s", #call, prim_error())
// The call gives this code, and a message of a few lines that contains `cause`.
#define REFUSED(call, code, cause) refused_at(__FILE__, __LINE__, call, code, cause)

#endif
