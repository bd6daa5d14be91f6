// An application's own templates: a scan by doubling, with a loop of passes between two blocks of scratch.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "job.h"
#include "process.h"
#include "scratch.h"

#define DECLARATION                                                                                                    \
    "@primitive {\n"                                                                                                   \
    "@    summary = 'Scans by doubling.',\n"                                                                           \
    "@    inputs = { { name = 'in', length = 'n' } },\n"                                                               \
    "@    outputs = { { name = 'out', length = 'n' } },\n"                                                             \
    "@    options = { { name = 'limit', kind = 'number', default = 100000, least = 1, most = 100000,\n"                \
    "@                  help = 'the most items' } },\n"                                                                \
    "@}\n"

static const char doubling[] =
    DECLARATION "@local T = request.inputs[1].type\n"
                "@local combine = use('thread/combine', { T = T })\n"
                "@local pass = kernel('pass', 64, { 'const ' .. T.name .. ' *from', T.name .. ' *to', 'i64 n', 'i64 "
                "gap' }, function()\n"
                "    for (i64 i = block_index() * 64 + thread_index(); i < n; i += block_count() * 64)\n"
                "        to[i] = i < gap ? from[i] : $combine(from[i - gap], from[i]);\n"
                "@end)\n"
                "@host(function()\n"
                "    require(n <= ${options.limit}, \"the input is too long to double\");\n"
                "    buffer from = in, to = scratch(n * ${T.size}), spare = scratch(n * ${T.size});\n"
                "    i64 blocks = least(div_up(n, 64), 2 * processors());\n"
                "    for (i64 gap = 1; gap < n; gap *= 2) {\n"
                "        launch($pass, blocks, from, to, n, gap);\n"
                "        from = to;\n"
                "        to = spare;\n"
                "        spare = from;\n"
                "    }\n"
                "    launch($pass, blocks, from, out, n, n);\n"
                "@end)\n";

static prim_queue *own;

// Templates stay with their queue, so each test has a new one.
static void start(const char *expression)
{
    OK(prim_attach(&own, target.native.backend, target.native.stream));
    OK(guard_scratch(own));
    OK(prim_add_template(own, "device/doubling", doubling));
    OK(prim_add_template(own, "thread/combine", text("DEVICE $T $self($T a, $T b) { return %s; }\n", expression)));
}

static void check_as_scan(const char *name, operation op, int64_t count)
{
    call c;
    stage_call(&c, &(job){"scan", {PRIM_U32}, {PRIM_U32}, .op = op}, count, true);
    OK(prim_run(own, name, c.in_arrays, 1, c.out_arrays, 1, DEFAULTS));
    expect_call(&c);
    verify();
    drop_columns(0);
}

static void runs_several_passes(void)
{
    static const int64_t counts[] = {0, 1, 2, 3, 64, 65, 1024, 1025, 5003};
    size_t bytes;
    prim_array a = prim_wrap(NULL, PRIM_U32, 1024);
    start("a + b");
    for (int k = 0; k < COUNT(counts); k++)
        check_as_scan("doubling", SUM, counts[k]);
    OK(prim_scratch_size(own, &bytes, "doubling", &a, 1, &a, 1, DEFAULTS));
    CHECK(bytes == 2 * sizeof(uint32_t) * 1024);
    prim_close(own);
}

static void replaces_templates_on_its_queue_alone(void)
{
    start("a + b");
    check_as_scan("doubling", SUM, 777);
    check_as_scan("scan", SUM, 777);
    OK(prim_add_template(own, "thread/combine", "DEVICE $T $self($T a, $T b) { return a ^ b; }\n"));
    OK(prim_add_template(own, "device/scan", doubling));
    check_as_scan("doubling", XOR, 777);
    check_as_scan("scan", XOR, 777);

    check_size(&(job){"scan", {PRIM_U32}, .out = {PRIM_U32}}, 777, false);
    prim_array in = poisoned(PRIM_U32, 1)->array, out = poisoned(PRIM_U32, 1)->array;
    REFUSED(prim_run(queue, "doubling", &in, 1, &out, 1, NULL), PRIM_ERROR_REQUEST, "doubling");
    prim_close(own);
}

static void checks_calls_against_the_declaration(void)
{
    prim_array in = poisoned(PRIM_U32, 100)->array, out = poisoned(PRIM_U32, 100)->array;
    prim_array shorter = prim_slice(out, 0, 99);
    start("a + b");
    REFUSED(prim_run(own, "doubling", &in, 1, &out, 1, PRIM_OPTS("limit=99")), PRIM_ERROR_ARGUMENT,
            "too long to double");
    REFUSED(prim_run(own, "doubling", &in, 1, &out, 1, PRIM_OPTS("limit=0")), PRIM_ERROR_REQUEST, "limit");
    REFUSED(prim_run(own, "doubling", &in, 1, &out, 1, PRIM_OPTS("limt=5")), PRIM_ERROR_REQUEST, "limit");
    REFUSED(prim_run(own, "doubling", &in, 1, &shorter, 1, NULL), PRIM_ERROR_ARGUMENT, "99");
    REFUSED(prim_run(own, "doubling", &in, 1, &in, 1, NULL), PRIM_ERROR_ARGUMENT, "overlap");
    REFUSED(prim_add_template(own, "doubling", doubling), PRIM_ERROR_ARGUMENT, "device/NAME");
    prim_close(own);
    verify();
}

static void run_on(const char *name, column *in, column *out, const prim_options *options)
{
    OK(prim_run(own, name, &in->array, 1, &out->array, 1, options));
}

// It stands in for the C library's, so that a test can make it fail.
int getentropy(void *bytes, size_t count)
{
    if (!getenv("NO_ENTROPY"))
        return getrandom(bytes, count, 0) == (ssize_t)count ? 0 : -1;
    errno = ENOSYS;
    return -1;
}

static void add_draw(void)
{
    start("a + b");
    OK(prim_add_template(own, "device/draw",
                         DECLARATION "@local put = kernel('put', 1, { 'i64 *to', 'i64 x' }, function()\n"
                                     "    *to = x;\n"
                                     "@end)\n"
                                     "@host(function()\n"
                                     "    launch($put, 1, out, entropy());\n"
                                     "@end)\n"));
}

static int64_t draw_entropy(void)
{
    column *in = poisoned(PRIM_I64, 1), *out = poisoned(PRIM_I64, 1);
    add_draw();
    run_on("draw", in, out, DEFAULTS);
    prim_close(own);
    return (int64_t)get(fetch_column(out), 0);
}

// It runs itself again, to see another process's number.
static void draws_entropy_once_in_a_process(void)
{
    const int64_t first = draw_entropy();
    CHECK(first >= 0 && first < INT64_C(1) << 62 && draw_entropy() == first);
    if (getenv("TELL_ENTROPY")) {
        printf("# drew %jd\n", (intmax_t)first);
        return;
    }
    const long other = shell(
        text("TELL_ENTROPY=1 PRIMGEN_TEST_ONLY=draws_entropy /proc/%d/exe | sed -n 's/^# drew //p'", (int)getpid()));
    CHECK(other > 0 && other != first);
}

// It runs itself again, because a process draws once.
static void fails_without_entropy(void)
{
    if (!getenv("NO_ENTROPY")) {
        CHECK(shell(text("NO_ENTROPY=1 PRIMGEN_TEST_ONLY=without_entropy /proc/%d/exe | grep -c '^# refused'",
                         (int)getpid())) == 1);
        return;
    }
    column *in = poisoned(PRIM_I64, 1), *out = poisoned(PRIM_I64, 1);
    add_draw();
    REFUSED(prim_run(own, "draw", &in->array, 1, &out->array, 1, DEFAULTS), PRIM_ERROR_MISSING, "getentropy");
    prim_close(own);
    verify();
    puts("# refused");
}

// Reverses the input through the far end of as much shared memory as the target allows.
static void uses_all_shared_memory(void)
{
    static const char reverse[] =
        DECLARATION "@local WORDS = target.most_shared_bytes // 4\n"
                    "typedef struct { u32 word[$WORDS]; } room;\n"
                    "@local flip = kernel('flip', 64, { 'const u32 *from', 'u32 *to' }, function()\n"
                    "    s->word[$WORDS - 64 + thread_index()] = from[thread_index()];\n"
                    "    sync_block();\n"
                    "    to[thread_index()] = s->word[$WORDS - 1 - thread_index()];\n"
                    "@end, { shared = { type = 'room', bytes = WORDS * 4 }, resident = 2 })\n"
                    "@host(function()\n"
                    "    launch($flip, 1, in, out);\n"
                    "@end)\n";
    column *in = poisoned(PRIM_U32, 64), *out = poisoned(PRIM_U32, 64);
    for (int i = 0; i < 64; i++)
        put(in, i, i);
    send_column(in);
    start("a + b");
    OK(prim_add_template(own, "device/reverse", reverse));
    run_on("reverse", in, out, DEFAULTS);
    for (int i = 0; i < 64; i++)
        put(out, i, 63 - i);
    verify();
    prim_close(own);
}

// The piece in between knows nothing of the array, and the kernel has another of the same name.
static void passes_ambient_operands_through_pieces(void)
{
    static const char gather[] =
        DECLARATION "@local fetch = use('thread/fetch', { array = ambient(request.inputs[1]) })\n"
                    "@local twice = use('thread/twice', { step = fetch })\n"
                    "@local hop = kernel('hop', 4, { 'u32 *in' }, function()\n"
                    "    in[thread_index()] = $twice();\n"
                    "@end)\n"
                    "@host(function()\n"
                    "    launch($hop, 1, out);\n"
                    "@end)\n";
    column *in = holding(PRIM_U32, LIST(2, 0, 3, 1)), *out = poisoned(PRIM_U32, 4);
    const prim_value unread = {"t", prim_constant(&(int){7}, PRIM_I32, 1)};
    start("a + b");
    OK(prim_add_template(own, "device/gather", gather));
    OK(prim_add_template(own, "thread/fetch", "DEVICE u32 $self(u32 i) { return $array[i]; }\n"));
    OK(prim_add_template(own, "thread/twice",
                         "DEVICE u32 $self(void) { return $step($step((u32)thread_index())); }\n"));
    for (int values = 0; values < 2; values++) {
        poison(out);
        send_column(out);
        run_on("gather", in, out, &(prim_options){DEFAULTS->flags, &unread, values});
        put_list(out, LIST(3, 2, 1, 0));
        verify();
    }
    prim_close(own);
}

#define SHARING(bytes)                                                                                                 \
    "@local k = kernel('k', 1, {}, function() end, { shared = { type = 'u64', bytes = " bytes " } })\n"
#define KERNEL "@local k = kernel('k', 1, { 'u32 *to' }, function()\n    to[0] = 1;\n@end)\n"
#define HOST(lines) KERNEL "@host(function()\n" lines "\n@end)\n"

static void names_mistakes(void)
{
    // The declaration has seven lines.
    static const struct {
        const char *body, *cause;
        int code;
    } rows[] = {
        {"$misspelt\n", "misspelt", PRIM_ERROR_REQUEST},
        {"\n$misspelt\n", "device/broken:9", PRIM_ERROR_REQUEST},
        {"@local = 1\n", "device/broken:8", PRIM_ERROR_REQUEST},
        {"${options.absent}\n", "options.absent", PRIM_ERROR_REQUEST},
        {"${3 / 2}\n", "3 / 2", PRIM_ERROR_REQUEST},
        {"@use('block/scna')\n", "block/scan", PRIM_ERROR_REQUEST},
        {"@refuse('no %s today', request.type.name)\n", "no u32 today", PRIM_ERROR_REQUEST},
        {"@kernel('k', 1, { 'float x' }, function() end)\n", "float x", PRIM_ERROR_REQUEST},
        {KERNEL, "host logic", PRIM_ERROR_REQUEST},
        {KERNEL "@ambient(request.inputs[1])\n", "before any kernel", PRIM_ERROR_REQUEST},
        {SHARING("1 << 20"), "1048576 bytes of shared memory", PRIM_ERROR_REQUEST},
        {SHARING("7") "@host(function()\nlaunch($k, 1);\n@end)\n", "fits_its_shared_memory", PRIM_ERROR_COMPILE},
        {HOST("lanch($k, 1, out);"), "launch", PRIM_ERROR_REQUEST},
        {HOST("launch($k, 1);"), "arguments", PRIM_ERROR_REQUEST},
        {HOST("launch($k, 1, n);"), "buffer", PRIM_ERROR_REQUEST},
        {HOST("launch($k, blocks, out);"), "blocks", PRIM_ERROR_REQUEST},
        {HOST("launch($k, 1, out); launch($k, 1 / (n - n), out);"), "divides by 0", PRIM_ERROR_ARGUMENT},
        {"DEVICE int f(void) { return mistyped; }\n" HOST("launch($k, 1, out);"), "mistyped", PRIM_ERROR_COMPILE},
    };
    prim_array in = poisoned(PRIM_U32, 1)->array, out = poisoned(PRIM_U32, 1)->array;
    start("a + b");
    for (int k = 0; k < COUNT(rows); k++) {
        note("%s", rows[k].body);
        OK(prim_add_template(own, "device/broken", text(DECLARATION "%s", rows[k].body)));
        REFUSED(prim_run(own, "broken", &in, 1, &out, 1, NULL), rows[k].code, rows[k].cause);
    }
    verify();
    // A broken template spoils no other.
    check_as_scan("doubling", SUM, 100);
    prim_close(own);
}

int main(void)
{
    static const test tests[] = {
        TEST(runs_several_passes, ANYWHERE),
        TEST(replaces_templates_on_its_queue_alone, ONCE),
        TEST(checks_calls_against_the_declaration, ONCE),
        TEST(draws_entropy_once_in_a_process, ONCE),
        TEST(fails_without_entropy, ONCE),
        TEST(uses_all_shared_memory, ANYWHERE),
        TEST(passes_ambient_operands_through_pieces, ONCE),
        TEST(names_mistakes, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
