#include "harness.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "column.h"
#include "scratch.h"

enum { SMALL_LIMIT = 20000, TEXT_BYTES = 4096, TEXTS = 16, MESSAGE_LINES = 8, MESSAGE_BYTES = 800 };

struct target target;
prim_queue *queue;

static uint64_t seed, random_state;
static int turn, turns = 3; // the CPU device has turn 0, and the simulators take the others in turn
static char last_note[TEXT_BYTES];

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

bool is_backend(const char *name)
{
    return strcmp(target.native.backend, name) == 0;
}

bool my_turn(int row)
{
    int place = (int)((row + seed) % turns);
    return target.gpu || target.stress || turn == (place ? 2 - place % 2 : 0);
}

void favour_simulators(void)
{
    turns = 7;
}

bool whole_product(void)
{
    return (target.gpu || target.stress) && !target.small;
}

bool affordable(int64_t count)
{
    return !target.small || count <= SMALL_LIMIT;
}

void seed_random(uint64_t state)
{
    random_state = state;
}

// SplitMix64.
uint64_t random_bits(void)
{
    uint64_t z = random_state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

int64_t random_below(int64_t limit)
{
    return (int64_t)(random_bits() % (uint64_t)limit);
}

static char *format_text(const char *format, va_list arguments)
{
    static char texts[TEXTS][TEXT_BYTES];
    static unsigned next;
    char *result = texts[next++ % TEXTS];
    int length = vsnprintf(result, TEXT_BYTES, format, arguments);
    if (length < 0 || length >= TEXT_BYTES)
        abort();
    return result;
}

// Declares `result` as the formatted arguments of the calling function.
#define FORMAT(result, format)                                                                                         \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    char *(result) = format_text(format, arguments);                                                                   \
    va_end(arguments)

char *text(const char *format, ...)
{
    FORMAT(result, format);
    return result;
}

prim_options *with(const char *format, ...)
{
    static prim_options options[TEXTS];
    static unsigned next;
    FORMAT(flags, format);
    const char *off = setting("PRIMGEN_TEST_WITHOUT"), *list = strstr(flags, "without=");
    if (*off && list) {
        list += strlen("without=");
        flags = text("%.*s%s,%s", (int)(list - flags), flags, off, list);
    } else if (*off) {
        flags = text("without=%s %s", off, flags);
    }
    prim_options *result = &options[next++ % TEXTS];
    *result = (prim_options){.flags = flags};
    return result;
}

void note(const char *format, ...)
{
    FORMAT(result, format);
    snprintf(last_note, sizeof last_note, "%s", result);
}

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "# %s:%d: on %s (%s), PRIMGEN_TEST_SEED=%llu: %s\n#   ", file, line, target.native.device.id,
            target.native.device.arch, (unsigned long long)seed, last_note);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _fail(file, line);
    abort();
}

void refused_at(const char *file, int line, int status, int code, const char *cause)
{
    const char *message = status ? prim_error() : "";
    int lines = 1;
    for (const char *c = message; *c; c++)
        lines += *c == '\n';
    if (status != code || !strstr(message, cause))
        fail_at(file, line, "expected code %d and \"%s\", got %d: %s", code, cause, status, message);
    if (lines > MESSAGE_LINES || strlen(message) > MESSAGE_BYTES)
        fail_at(file, line, "the message is too long: %s", message);
}

static void run_one(void **state)
{
    const test *t = *state;
    seed_random(seed);
    note("%s", t->name);
    OK(guard_scratch(queue));
    t->run();
    OK(prim_finish(queue));
    OK(prim_trim(queue));
    check_scratch();
}

static int clean_up(void **state)
{
    (void)state;
    // A test that failed may have left a fault to report.
    prim_finish(queue);
    drop_columns(0);
    return 0;
}

static void describe_target(void)
{
    const char *simulated = is_backend("hip") ? setting("SIM_ARCH") : "";
    turn = !*simulated ? 0 : strncmp(simulated, "gfx9", 4) != 0 ? 1 : 2;
    target.gpu = !*simulated && target.native.device.rank > 0;
    target.small = strcmp(setting("PRIMGEN_TEST_SMALL"), "1") == 0;
    target.stress = strcmp(setting("PRIMGEN_TEST_STRESS"), "1") == 0;
    bool variant = turn == 2 || *setting("PRIMGEN_TEST_WITHOUT");
    target.has = (*simulated ? SIMULATOR : 0) | (is_backend("opencl") ? OPENCL : GRAPHS) | (target.small ? 0 : LONG) |
                 (variant ? 0 : ONCE);
}

static bool has_room(int64_t gibibytes)
{
    prim_array a;
    if (!target.gpu || target.small || prim_alloc(queue, &a, PRIM_U8, gibibytes << 30))
        return false;
    prim_free(queue, a);
    return true;
}

static const char *first_need(int needs)
{
    static const char *const reasons[] = {
        "needs a GPU with 5 GiB free", "needs the simulator",         "needs CUDA or HIP", "needs OpenCL", "too long",
        "covered by another target",   "needs a GPU with 40 GiB free"};
    return reasons[__builtin_ctz((unsigned)needs)];
}

int run_suite(const test *tests, int count)
{
    seed = strtoull(setting("PRIMGEN_TEST_SEED"), NULL, 0);
    if (prim_open(&queue, NULL) || prim_get_native(queue, &target.native) || open_scratch()) {
        printf("1..1\nnot ok 1 - the device opens\n");
        fprintf(stderr, "# %s\n", prim_error());
        return 1;
    }
    describe_target();

    // cmocka 1.1.5 prints a skip as "not ok", so it is given only the tests that can run.
    struct CMUnitTest chosen[count];
    size_t total = 0;
    const char *reason = "not chosen";
    for (const test *t = tests; t < tests + count; t++) {
        if (t->needs & ~target.has & LARGE && has_room(5))
            target.has |= LARGE;
        if (t->needs & ~target.has & VAST && has_room(40))
            target.has |= VAST;
        int missing = t->needs & ~target.has;
        if (missing)
            printf("# skipped %s: %s\n", t->name, reason = first_need(missing));
        else if (strstr(t->name, setting("PRIMGEN_TEST_ONLY")))
            chosen[total++] = (struct CMUnitTest){t->name, run_one, NULL, clean_up, (void *)t};
    }
    int failures = 0;
    cmocka_set_message_output(CM_OUTPUT_TAP);
    if (total)
        failures = _cmocka_run_group_tests(target.native.device.id, chosen, total, NULL, NULL);
    else
        printf("1..0 # SKIP %s\n", reason);
    prim_trim(queue);
    close_scratch();
    prim_close(queue);
    return failures != 0;
}
