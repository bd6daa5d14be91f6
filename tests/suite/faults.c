// Faults that only the device sees, from a template that rejects negative items and odd ones.
#include "column.h"
#include "harness.h"
#include "scratch.h"
#include "vendor.h"

static const char source[] = "@primitive {\n"
                             "@    summary = 'Checks items.',\n"
                             "@    inputs = { { name = 'in', length = 'n' } }, outputs = {}, options = {},\n"
                             "@}\n"
                             "@local faults = use('device/faults')\n"
                             "@local check = kernel('check', 2, { 'const i32 *in', faults.bundle }, function()\n"
                             "    if (in[thread_index()] < 0)\n"
                             "        @faults.report('an item is negative')\n"
                             "    else if (in[thread_index()] % 2)\n"
                             "        @faults.report('an item is odd')\n"
                             "@end)\n"
                             "@host(function()\n"
                             "    @faults.host()\n"
                             "    launch($check, 3, in, ${arguments(faults.bundle)});\n"
                             "@end)\n";

static prim_queue *own;
static void *stream;
static column *good, *negative, *odd;

static void start(void)
{
    good = holding(PRIM_I32, LIST(2, 4));
    negative = holding(PRIM_I32, LIST(-2, -4));
    odd = holding(PRIM_I32, LIST(2, 3));
    stream = new_stream(is_backend("opencl"));
    OK(prim_attach(&own, target.native.backend, stream));
    OK(guard_scratch(own));
    OK(prim_add_template(own, "device/check", source));
    OK(prim_add_template(own, "device/inspect", source));
}

static void stop(void)
{
    OK(prim_finish(own));
    prim_close(own);
    free_stream(stream);
}

static void run(const char *name, const column *in)
{
    OK(prim_run(own, name, &in->array, 1, NULL, 0, DEFAULTS));
}

static void is_reported_once(const char *message)
{
    REFUSED(prim_finish(own), PRIM_ERROR_ARGUMENT, message);
    OK(prim_finish(own));
}

static void reports_the_first_fault_once(void)
{
    start();
    run("check", good);
    OK(prim_finish(own));
    run("check", negative);
    run("check", good);
    is_reported_once("check: an item is negative");
    run("inspect", odd);
    run("check", negative);
    is_reported_once("inspect: an item is odd");
    run("check", good);
    stop();
}

static void copies_and_then_reports(void)
{
    int32_t items[] = {6, 8};
    start();
    run("check", odd);
    REFUSED(prim_upload(own, good->array, items), PRIM_ERROR_ARGUMENT, "check: an item is odd");
    put_list(good, LIST(6, 8));
    verify();
    run("check", odd);
    REFUSED(prim_download(own, items, negative->array), PRIM_ERROR_ARGUMENT, "check: an item is odd");
    CHECK(items[0] == -2 && items[1] == -4);
    stop();
}

static void belongs_to_one_queue(void)
{
    start();
    OK(prim_add_template(queue, "device/check", source));
    OK(prim_run(queue, "check", &good->array, 1, NULL, 0, DEFAULTS));
    run("check", odd);
    CHECK(wait_for_stream(stream) == 0);
    OK(prim_finish(queue));
    is_reported_once("odd");
    stop();
}

static void outlasts_the_queues_memory(void)
{
    prim_array spare;
    start();
    OK(prim_alloc(own, &spare, PRIM_I32, 1));
    run("check", odd);
    OK(prim_trim(own));
    OK(prim_set_allocator(own, NULL));
    prim_free(own, spare);
    run("check", good);
    is_reported_once("odd");
    stop();
}

static void follows_the_queue_to_another_stream(void)
{
    start();
    void *other = new_stream(false);
    run("check", odd);
    OK(prim_set_stream(own, other));
    CHECK(wait_for_stream(stream) == 0);
    is_reported_once("odd");
    stop();
    free_stream(other);
}

// The call is the queue's first, and waits in between do not end the watch.
static void comes_from_each_replay(void)
{
    start();
    void *other = new_stream(false);
    begin_capture(stream);
    run("check", good);
    void *graph = end_capture(stream);
    for (int round = 0; round < 4; round++) {
        OK(prim_finish(own));
        put(good, 1, round);
        send_column(good);
        replay(graph, round < 2 ? stream : other);
        CHECK(wait_for_stream(other) == 0);
        if (round % 2)
            is_reported_once("check: an item is odd");
    }
    free_graph(graph);
    stop();
    free_stream(other);
}

int main(void)
{
    static const test tests[] = {
        TEST(reports_the_first_fault_once, ONCE),
        TEST(copies_and_then_reports, ONCE),
        TEST(belongs_to_one_queue, ONCE),
        TEST(outlasts_the_queues_memory, ONCE),
        TEST(follows_the_queue_to_another_stream, ONCE),
        TEST(comes_from_each_replay, GRAPHS | ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
