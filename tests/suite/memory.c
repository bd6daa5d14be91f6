// State and scratch: an application's allocator, sizes, preparing ahead and giving back.
#include <string.h>

#include "job.h"
#include "scratch.h"

static const job jobs[] = {
    {"scan", {PRIM_I32}, .out = {PRIM_I32}},
    {"reduce", {PRIM_I32}, .out = {PRIM_I32}},
    {"scan", {PRIM_U64}, {PRIM_U64}, .flags = "block=32 items=2 tuning=state_words:16,window:2,max_blocks:5"},
};

static size_t scratch_size(const char *name, prim_type type, int64_t count)
{
    size_t bytes;
    bool finds_index = strcmp(name, "argmin") == 0;
    prim_array in = prim_wrap(NULL, type, count), out[] = {in, prim_wrap(NULL, PRIM_I64, 1)};
    note("%s of %ld %s", name, count, name_of(type));
    OK(prim_scratch_size(queue, &bytes, name, &in, 1, out, 1 + finds_index, DEFAULTS));
    return bytes;
}

static void scratch_is_under_a_hundredth(void)
{
    static const char *const names[] = {"scan", "reduce", "argmin"};
    static const int64_t counts[] = {1 << 24, (1 << 24) + 1, INT32_MAX, INT64_C(5) << 32};
    int before = scratch.allocations;
    for (int type = 1; type <= SCALARS; type++) {
        for (int p = 0; p < COUNT(names) && (target.stress || type == PRIM_I32 || type == PRIM_U8); p++) {
            for (int n = 0; n < COUNT(counts); n++) {
                size_t bytes = scratch_size(names[p], type, counts[n]);
                REQUIRE(bytes < counts[n] * size_of(type) / 100, "%zu bytes", bytes);
            }
        }
    }
    CHECK(scratch_size("transform", PRIM_I32, INT32_MAX) == 0);
    CHECK(scratch.allocations == before);
}

// At most a few words for each tile of at least 1024 items, with no overflow on the way to 2^31.
static void scan_scratch_goes_with_the_tiles(void)
{
    size_t half = scratch_size("scan", PRIM_I32, 1 << 30), whole = scratch_size("scan", PRIM_I32, INT32_MAX);
    REQUIRE(half > 0 && whole >= half && whole <= 2 * half + 4096 && whole < INT32_MAX / 1024 * 32,
            "%zu, then %zu bytes", half, whole);
}

static void takes_what_it_said_and_gives_it_back(void)
{
    for (int k = 0; k < COUNT(jobs); k++) {
        call c;
        size_t said;
        stage_call(&c, &jobs[k], k < 2 ? 300007 : 19001, false);
        OK(prim_scratch_size(queue, &said, ARGUMENTS(&c)));
        scratch.last_stream = NULL;
        OK(prim_run(queue, ARGUMENTS(&c)));
        REQUIRE(scratch.bytes > 0 && scratch.bytes <= said, "said %zu bytes, took %zu", said, scratch.bytes);
        CHECK(scratch.last_stream == target.native.stream);
        OK(prim_trim(queue));
        check_scratch();
        expect_call(&c);
        verify();
    }
}

static void prepare_covers_smaller_counts(void)
{
    for (int k = 0; k < COUNT(jobs); k++) {
        int64_t most = k < 2 ? 300007 : 19001;
        call c;
        stage_call(&c, &jobs[k], 0, false);
        prim_array in = prim_wrap(NULL, jobs[k].in[0], most);
        OK(prim_trim(queue));
        OK(prim_prepare(queue, jobs[k].name, &in, 1, &in, 1, &c.options));
        int before = scratch.allocations;
        for (int64_t count = most; count > 0; count /= 3) {
            stage_call(&c, &jobs[k], count, count % 2);
            OK(prim_run(queue, ARGUMENTS(&c)));
            CHECK(scratch.allocations == before);
            expect_call(&c);
            verify();
            drop_columns(0);
        }
    }
}

static void survives_running_out(void)
{
    call c;
    stage_call(&c, &jobs[0], 300007, false);
    scratch.exhausted = true;
    REFUSED(prim_run(queue, ARGUMENTS(&c)), PRIM_ERROR_MEMORY, "alloc");
    verify();
    scratch.exhausted = false;
    OK(prim_run(queue, ARGUMENTS(&c)));
    expect_call(&c);
    verify();
}

// Blocks go back to the allocator that they came from.
static void goes_back_to_the_default_allocator(void)
{
    call c;
    stage_call(&c, &jobs[2], 19001, false);
    OK(prim_run(queue, ARGUMENTS(&c)));
    OK(prim_set_allocator(queue, NULL));
    expect_call(&c);
    int before = scratch.allocations;
    for (int64_t count = 100; count < 100000; count *= 7)
        check_size(&jobs[2], count, false);
    CHECK(scratch.allocations == before);
}

static void gives_its_source(void)
{
    const char *first, *second;
    prim_array in = prim_wrap(NULL, PRIM_F16, 3), out = prim_wrap(NULL, PRIM_F16, 1);
    OK(prim_source(queue, &first, "reduce", &in, 1, &out, 1, PRIM_OPTS("map=x * 271828")));
    OK(prim_source(queue, &second, "reduce", &in, 1, &out, 1, PRIM_OPTS("map=x * 314159")));
    CHECK(strstr(first, "271828") && strstr(second, "314159") && !strstr(second, "271828"));
    // So a half sum compiles on a machine with no include folder.
    CHECK(!strstr(first, "#include"));
}

int main(void)
{
    static const test tests[] = {
        TEST(scratch_is_under_a_hundredth, ANYWHERE),
        TEST(scan_scratch_goes_with_the_tiles, ANYWHERE),
        TEST(takes_what_it_said_and_gives_it_back, ONCE | LONG),
        TEST(prepare_covers_smaller_counts, ONCE | LONG),
        TEST(survives_running_out, ONCE | LONG),
        TEST(goes_back_to_the_default_allocator, ONCE),
        TEST(gives_its_source, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
