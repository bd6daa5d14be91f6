// How a scan's tiles find their prefixes: tunings, many tiles, state that is used again, and repeatable bits.
#include <math.h>

#include "job.h"

// Any tile that is dropped, repeated or out of order changes this scan's result.
#define ORDERED(tuning, items)                                                                                         \
    {                                                                                                                  \
        "scan", {PRIM_U32}, {PRIM_U32}, tuning, .op = AFFINE, .tile = (items)                                          \
    }

static number one(prim_type type, int64_t i)
{
    (void)type, (void)i;
    return 1;
}

static void spans_130_tiles(void)
{
    job j = ORDERED("block=128 items=2", 256);
    check_job(&j);
    check_size(&j, 130 * j.tile, false);
    check_size(&j, 4500 * j.tile + 1, true);
    check_size(&(job){"scan", {PRIM_U8}, {PRIM_U32}, .data = one}, INT64_C(130) * 16384, false);
}

static void blocks(void)
{
    static const job jobs[] = {
        ORDERED("block=1 items=1", 1),
        ORDERED("block=40 items=3", 120),
        ORDERED("block=96 items=7", 672),
        ORDERED("block=64 items=2", 128),
        ORDERED("block=1024 items=4", 4096),
        {"scan", {PRIM_U16}, {PRIM_U16}, "block=1024 items=3", .tile = 3072},
        {"scan", {PRIM_U8}, {PRIM_U8}, "block=40 items=5", .exclusive = true, .tile = 200},
        {"scan", {PRIM_F64}, {PRIM_F64}, "block=96 items=3", .exclusive = true, .init = "3", .tile = 288},
    };
    CHECK_JOBS(jobs);
}

static void fallbacks(void)
{
    static const job jobs[] = {
        ORDERED("block=96 items=3 without=shuffles", 288),
        ORDERED("block=40 items=4 without=progress", 160),
        ORDERED("block=64 items=2 tuning=max_blocks:3 without=progress", 128),
        {"scan", {PRIM_I64}, {PRIM_I64}, "without=progress,shuffles,early_launch,prefetch", .exclusive = true},
    };
    CHECK_JOBS(jobs);
}

static void short_grids_windows_and_state(void)
{
    static const job jobs[] = {
        ORDERED("block=64 items=2 tuning=max_blocks:3", 128),
        ORDERED("block=64 items=1 tuning=window:4", 64),
        ORDERED("block=3 items=1 tuning=window:4 without=progress", 3),
        {"scan", {PRIM_U64}, {PRIM_U64}, "block=32 items=2 tuning=state_words:16,window:2,max_blocks:5", .tile = 64},
        {"scan", {PRIM_F32}, {PRIM_F32}, "block=64 items=1 tuning=window:1", .exclusive = true, .tile = 64},
    };
    CHECK_JOBS(jobs);
}

// A long call leaves tagged words that short calls do not touch. When the tag comes round again, the next long call
// must not believe them, so every distance up to two rounds is tried.
static void survives_the_epoch_wrapping(void)
{
    job j = ORDERED("block=32 items=1 tuning=state_words:16,tag_bits:5", 32);
    call longs[2], brief;
    stage_call(&longs[0], &j, 12 * j.tile, false);
    stage_call(&longs[1], &j, 8 * j.tile, false);
    stage_call(&brief, &j, 2 * j.tile, false);
    expect_call(&brief);
    for (int distance = 1; distance <= (target.small ? 34 : 66); distance++) {
        for (int k = 0; k < distance; k++)
            OK(prim_run(queue, ARGUMENTS(&brief)));
        for (int k = 0; k < 2; k++)
            refill_call(&longs[k]);
        call *c = &longs[distance % 3 == 0];
        note("a long scan after %d short ones", distance);
        OK(prim_run(queue, ARGUMENTS(c)));
        expect_call(c);
        verify();
    }
}

static void never_takes_the_last_calls_totals(void)
{
    int64_t n = target.gpu ? 1 << 22 : 1 << 16, runs = target.gpu ? 500 : 20;
    column *in = poisoned(PRIM_I64, n), *out = poisoned(PRIM_I64, n), *wrong = poisoned(PRIM_I64, runs);
    int64_t r, *sums = item_at(out, 0);
    prim_value value = {"r", prim_constant(&r, PRIM_I64, 1)};
    prim_array copies = prim_constant(&r, PRIM_I64, n);
    for (r = 1; r <= runs; r++) {
        OK(prim_transform(queue, &copies, 1, in->array, DEFAULTS));
        OK(prim_scan(queue, in->array, out->array, DEFAULTS));
        // Counting on the device keeps the calls back to back. The last is checked here as well.
        prim_options count = {with("map=x != r * (i + 1)")->flags, &value, 1};
        OK(prim_reduce(queue, out->array, prim_slice(wrong->array, r - 1, 1), &count));
        put(wrong, r - 1, 0);
    }
    for (int64_t i = 0; i < n; i++) {
        put(in, i, runs);
        sums[i] = runs * (i + 1);
    }
    verify();
}

static void float_scans_repeat(void)
{
    static const number cycle[] = {1e8, 0.3, -1e8, 0.7};
    int64_t n = target.gpu ? 1 << 22 : 1 << 19, runs = target.gpu ? 200 : 4;
    column *in = poisoned(PRIM_F32, n), *out = poisoned(PRIM_F32, n);
    // Every tile of the plain cycle has the same total, so the second round scales its items.
    for (int scaled = 0; scaled < 2; scaled++) {
        for (int64_t i = 0; i < n; i++)
            put(in, i, cycle[i % 4] * (scaled ? 1 + random_below(1000) : 1));
        send_column(in);
        for (int run = 0; run < (scaled ? 1 + runs / 2 : runs); run++) {
            note("run %d", run);
            OK(prim_scan(queue, in->array, out->array, DEFAULTS));
            if (run == 0)
                accept_items(out);
            else
                verify_column(out);
        }
        CHECK(get(out, 0) == get(in, 0) && isfinite(get(out, n - 1)));
    }
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(spans_130_tiles, ANYWHERE),
        TEST(blocks, ANYWHERE),
        TEST(fallbacks, ANYWHERE),
        TEST(short_grids_windows_and_state, ANYWHERE),
        TEST(survives_the_epoch_wrapping, GRAPHS),
        TEST(never_takes_the_last_calls_totals, LONG),
        TEST(float_scans_repeat, LONG),
    };
    return run_suite(tests, COUNT(tests));
}
