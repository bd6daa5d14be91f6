// Calls captured in CUDA and HIP graphs.
#include "../../examples/group_by.h"
#include "scratch.h"
#include "sorting.h"
#include "vendor.h"

static const job jobs[] = {
    {"scan", {PRIM_I32}, .out = {PRIM_I32}},
    {"reduce", {PRIM_I32}, .out = {PRIM_I32}},
    {"scan", {PRIM_U64 | COUNTED(PRIM_I32)}, {PRIM_U64}, .flags = "block=32 items=2 tuning=state_words:16"},
    {"argmin", {PRIM_F32}, .out = {PRIM_F32, PRIM_I64}},
    {"transform", {PRIM_F32 | COUNTED(PRIM_I32)}, .out = {PRIM_F32}},
    {"scan", {PRIM_I32 | ROWS}, {PRIM_F32 | IN_PLACE}, .flags = "without=progress"},
};

static int64_t usual_count(void)
{
    return target.small ? 19001 : target.gpu ? 1000003 : 100003;
}

static void *capture(prim_queue *q, void *stream, const call *calls, int count)
{
    int status = PRIM_OK;
    begin_capture(stream);
    for (int k = 0; k < count && !status; k++)
        status = prim_run(q, ARGUMENTS(&calls[k]));
    REQUIRE(!status, "%s", prim_error());
    return end_capture(stream);
}

static void check_replay(void *graph, void *stream, call *calls, int count)
{
    for (int k = 0; k < count; k++)
        refill_call(&calls[k]);
    replay(graph, stream);
    CHECK(wait_for_stream(stream) == 0);
    for (int k = 0; k < count; k++)
        expect_call(&calls[k]);
    verify();
}

static void captures_a_first_call(void)
{
    void *streams[] = {new_stream(false), new_stream(false)};
    for (int k = 0; k < COUNT(jobs); k++) {
        prim_queue *q;
        call c;
        OK(prim_attach(&q, target.native.backend, streams[0]));
        stage_call(&c, &jobs[k], k == 2 ? 19001 : usual_count(), k % 2);
        void *graph = capture(q, streams[0], &c, 1);
        // Capturing runs nothing.
        CHECK(wait_for_stream(streams[0]) == 0);
        verify();
        for (int run = 0; run < 4; run++)
            check_replay(graph, streams[run % 2], &c, 1);
        free_graph(graph);
        prim_close(q);
        drop_columns(0);
    }
    free_stream(streams[0]);
    free_stream(streams[1]);
}

// Two graphs of the same calls and the queue itself all run at once, after the queue has given its memory back.
static void replays_beside_other_calls(void)
{
    enum { LANES = 3, CALLS = 3 };
    void *streams[LANES], *graphs[LANES];
    call calls[LANES][CALLS];
    for (int lane = 0; lane < LANES; lane++)
        for (int k = 0; k < CALLS; k++)
            stage_call(&calls[lane][k], &jobs[k], k == 2 ? 9001 : usual_count() / 2, false);
    int before = scratch.allocations;
    streams[0] = target.native.stream;
    for (int lane = 1; lane < LANES; lane++) {
        streams[lane] = new_stream(false);
        graphs[lane] = capture(queue, streams[0], calls[lane], CALLS);
    }
    CHECK(scratch.allocations == before);
    OK(prim_trim(queue));

    for (int round = 0; round < 2; round++) {
        for (int k = 0; k < LANES * CALLS; k++)
            refill_call(&calls[k / CALLS][k % CALLS]);
        for (int run = 0; run < (target.gpu && !target.small ? 20 : 1) * CALLS; run++) {
            OK(prim_run(queue, ARGUMENTS(&calls[0][run % CALLS])));
            for (int lane = 1; lane < LANES; lane++)
                replay(graphs[lane], streams[lane]);
        }
        for (int lane = 0; lane < LANES; lane++)
            CHECK(wait_for_stream(streams[lane]) == 0);
        for (int k = 0; k < LANES * CALLS; k++)
            expect_call(&calls[k / CALLS][k % CALLS]);
        verify();
    }
    for (int lane = 1; lane < LANES; lane++) {
        free_graph(graphs[lane]);
        free_stream(streams[lane]);
    }
}

// The host takes no part in a replay, so the device must notice the wrap.
static void replays_past_the_epoch(void)
{
    static const job j = {
        "scan", {PRIM_U32}, {PRIM_U32}, "block=32 items=1 tuning=state_words:16,tag_bits:5", .op = AFFINE};
    call c;
    stage_call(&c, &j, 250, false);
    void *graph = capture(queue, target.native.stream, &c, 1);
    for (int run = 0; run < 70; run++)
        check_replay(graph, target.native.stream, &c, 1);
    free_graph(graph);
}

static void reads_arrays_afresh_and_keeps_constants(void)
{
    int32_t step = 100;
    column *in = holding(PRIM_I32, LIST(1, 2, 3)), *init = holding(PRIM_I32, LIST(0)), *out = poisoned(PRIM_I32, 1);
    prim_value values[] = {{"init", init->array}, {"step", prim_constant(&step, PRIM_I32, 1)}};
    prim_options o = {with("map=x + step")->flags, values, COUNT(values)};
    begin_capture(target.native.stream);
    OK(prim_reduce(queue, in->array, out->array, &o));
    void *graph = end_capture(target.native.stream);
    for (step = 1; step < 3; step++) {
        put(init, 0, 1000 * step);
        send_column(init);
        replay(graph, target.native.stream);
        put(out, 0, 1000 * step + 306);
        verify();
    }
    free_graph(graph);
}

static const sorting short_segments = {PRIM_F32, PRIM_I32, .offsets = PRIM_I32, SHORT_TILE};

// The keys decide which paths a sort takes, and a graph cannot ask the host.
static void replays_sorts_on_other_keys(void)
{
    static const distribution shapes[] = {UNIFORM, ZIPF, ALL_EQUAL, EXTREMES};
    const sorting sorts[] = {{.keys = PRIM_U32},
                             {PRIM_F32, PRIM_I32, SHORT_TILE},
                             short_segments,
                             {PRIM_I32, PRIM_I32, .block = 128, .items = 5, .tuning = "radix_passes:2"}};
    void *streams[] = {new_stream(false), new_stream(false)};
    for (int k = 0; k < COUNT(sorts); k++) {
        int64_t count = many_keys(&sorts[k]) / 3, offsets[] = {3, 50, count / 2, count};
        prim_queue *q;
        sort_call c;
        OK(prim_attach(&q, target.native.backend, streams[0]));
        stage_sort(&c, &sorts[k], (sort_shape){count, .offsets = offsets, .segments = 3, .keys_in_place = k == 1},
                   UNIFORM);
        void *graph = capture(q, streams[0], &c.call, 1);
        for (int run = 0; run < COUNT(shapes); run++) {
            refill_sort(&c, shapes[run]);
            if (c.offsets) {
                put(c.offsets, 2, 50 + random_below(count - 50));
                send_column(c.offsets);
            }
            replay(graph, streams[run % 2]);
            CHECK(wait_for_stream(streams[run % 2]) == 0);
            expect_sort(&c);
            verify();
        }
        free_graph(graph);
        prim_close(q);
        drop_columns(0);
    }
    free_stream(streams[0]);
    free_stream(streams[1]);
}

static void replays_many_short_segments(void)
{
    enum { SEGMENTS = 2000 };
    static const number pairs[][2] = {{2, 1}, {9, 4}};
    int64_t offsets[SEGMENTS + 1];
    for (int64_t k = 0; k <= SEGMENTS; k++)
        offsets[k] = 2 * k;
    sort_call c;
    stage_sort(&c, &short_segments, (sort_shape){offsets[SEGMENTS], .offsets = offsets, .segments = SEGMENTS}, UNIFORM);
    void *graph = capture(queue, target.native.stream, &c.call, 1);
    for (int run = 0; run < COUNT(pairs); run++) {
        for (int i = 0; i < 2 * SEGMENTS; i++) {
            put(c.keys, i, pairs[run][i % 2]);
            put(c.sorted_keys, i, pairs[run][1 - i % 2]);
            put(c.sorted_values, i, get(c.values, i ^ 1));
        }
        send_column(c.keys);
        replay(graph, target.native.stream);
        verify();
    }
    free_graph(graph);
}

static void reports_a_fault_in_a_replay(void)
{
    sort_call c;
    stage_sort(&c, &short_segments, (sort_shape){500, .offsets = (const int64_t[]){0, 40, 500}, .segments = 2},
               UNIFORM);
    void *graph = capture(queue, target.native.stream, &c.call, 1);
    for (int run = 0; run < 4; run++) {
        refill_sort(&c, UNIFORM);
        put(c.offsets, 2, run % 2 ? 500 : 39);
        send_column(c.offsets);
        replay(graph, target.native.stream);
        if (run % 2) {
            expect_sort(&c);
            verify();
        } else {
            REFUSED(prim_finish(queue), PRIM_ERROR_ARGUMENT, "segmented_sort_pairs: the offsets decrease");
        }
    }
    free_graph(graph);
}

// The counts that the example's calls hand on differ from replay to replay.
static void replays_a_group_by(void)
{
    static const int percents[] = {60, 1, 0, 100};
    tables t;
    OK(allocate_tables(queue, &t));
    begin_capture(target.native.stream);
    OK(group_by(queue, &t));
    void *graph = end_capture(target.native.stream);
    for (int k = 0; k < COUNT(percents); k++) {
        OK(upload_sales(queue, &t, percents[k]));
        replay(graph, target.native.stream);
        REQUIRE(count_right(queue, &t) == BEST, "with %d%% selected", percents[k]);
    }
    free_graph(graph);
    free_tables(queue, &t);
}

int main(void)
{
    static const test tests[] = {
        TEST(captures_a_first_call, GRAPHS),
        TEST(replays_beside_other_calls, GRAPHS),
        TEST(replays_past_the_epoch, GRAPHS),
        TEST(reads_arrays_afresh_and_keeps_constants, GRAPHS | ONCE),
        TEST(replays_sorts_on_other_keys, GRAPHS),
        TEST(replays_many_short_segments, GRAPHS),
        TEST(reports_a_fault_in_a_replay, GRAPHS | ONCE),
        TEST(replays_a_group_by, GRAPHS | ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
