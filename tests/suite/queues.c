// Queues on an application's own streams, contexts and threads.
#include <pthread.h>
#include <string.h>

#include "job.h"
#include "scratch.h"
#include "six.h"
#include "vendor.h"

static const job scan = {"scan", {PRIM_I32}, .out = {PRIM_I32}}, reduce = {"reduce", {PRIM_I32}, .out = {PRIM_I32}};

static prim_queue *attach(void *stream)
{
    prim_queue *q;
    prim_native native;
    OK(prim_attach(&q, target.native.backend, stream));
    OK(prim_get_native(q, &native));
    CHECK(native.stream == stream && strcmp(native.backend, target.native.backend) == 0);
    return q;
}

static void require_six(prim_queue *q)
{
    int sum = sum_to_six(q, DEFAULTS->flags);
    REQUIRE(sum == 6, "%d: %s", sum, prim_error());
}

static void describes_its_device(void)
{
    prim_device devices[32];
    int count = prim_devices(devices, COUNT(devices)), found = 0;
    CHECK(count == prim_devices(NULL, 0) && count <= COUNT(devices));
    for (const prim_device *d = devices; d < devices + count; d++)
        if (strcmp(d->id, target.native.device.id) == 0)
            found += strcmp(d->name, target.native.device.name) == 0 && *d->name && *d->arch && d->processors > 0;
    CHECK(found == 1);
    CHECK(strcmp(prim_version(), PRIM_VERSION) == 0);
}

// Each call reads what the last one wrote, and only the vendor's own wait comes at the end.
static void check_a_chain(bool out_of_order)
{
    enum { N = 19001, LINKS = 6 };
    void *stream = new_stream(out_of_order);
    prim_queue *q = attach(stream);
    column *c = poisoned(PRIM_I32, N), *sums = poisoned(PRIM_I32, LINKS);
    prim_array wrapped = prim_slice(prim_wrap(c->whole.memory, PRIM_I32, c->whole.count), (c->items - c->image) / 4, N);
    // Compiling ahead leaves no pause in which a missing dependency would be met by luck.
    OK(prim_prepare(q, "scan", &wrapped, 1, &wrapped, 1, DEFAULTS));
    OK(prim_prepare(q, "reduce", &wrapped, 1, &sums->array, 1, DEFAULTS));
    for (int link = 0; link < LINKS; link++) {
        OK(prim_scan(q, wrapped, wrapped, DEFAULTS));
        OK(prim_reduce(q, wrapped, prim_slice(sums->array, link, 1), DEFAULTS));
    }
    CHECK(wait_for_stream(stream) == 0);
    for (int link = 0; link < LINKS; link++) {
        number sum = get(c, 0);
        for (int i = 1; i < N; i++) {
            put(c, i, get(c, i - 1) + get(c, i));
            sum += get(c, i);
        }
        put(sums, link, sum);
    }
    verify();
    require_six(q);
    prim_close(q);
    // The stream was only borrowed.
    CHECK(wait_for_stream(stream) == 0);
    free_stream(stream);
}

static void runs_on_a_borrowed_stream(void)
{
    check_a_chain(false);
}

static void runs_on_an_out_of_order_queue(void)
{
    check_a_chain(true);
}

static void runs_on_the_default_stream(void)
{
    prim_queue *q = attach(NULL);
    require_six(q);
    prim_close(q);
}

// The streams are not ordered, so the calls must not share state or scratch.
static void moves_between_streams(void)
{
    enum { CALLS = 8 };
    void *streams[] = {new_stream(false), new_stream(false)};
    prim_queue *q = attach(streams[0]);
    OK(guard_scratch(q));
    call calls[CALLS];
    for (int k = 0; k < CALLS; k++)
        stage_call(&calls[k], k % 4 < 2 ? &scan : &reduce, target.small ? 19001 : 200003, false);
    for (int k = 0; k < CALLS; k++) {
        prim_native native;
        OK(prim_set_stream(q, streams[k % 2]));
        OK(prim_run(q, ARGUMENTS(&calls[k])));
        OK(prim_get_native(q, &native));
        CHECK(native.stream == streams[k % 2]);
    }
    for (int k = 0; k < CALLS; k++)
        expect_call(&calls[k]);
    CHECK(wait_for_stream(streams[0]) == 0 && wait_for_stream(streams[1]) == 0);
    verify();
    prim_close(q);
    free_stream(streams[0]);
    free_stream(streams[1]);
}

// The last context may get the first one's address, and must not get its modules.
static void follows_contexts_a_b_and_a_new_a(void)
{
    context a = new_context(0), b = new_context(1);
    for (int step = 0; step < 3; step++) {
        if (step == 2) {
            free_context(a);
            a = new_context(0);
        }
        prim_queue *q = attach(step == 1 ? b.stream : a.stream);
        require_six(q);
        prim_close(q);
    }
    free_context(a);
    free_context(b);
}

static void leaves_the_current_context(void)
{
    context other = new_context(1);
    if (other.handle)
        VENDOR("cuCtxPushCurrent_v2", NULL, (void *), other.handle);
    long before = current_context();
    prim_queue *q;
    OK(prim_open(&q, NULL));
    CHECK(current_context() == before);
    require_six(q);
    CHECK(current_context() == before);
    check_size(&scan, 19001, false);
    prim_close(q);
    CHECK(current_context() == before);
    if (other.handle)
        VENDOR("cuCtxPopCurrent_v2", NULL, (void **), &other.handle);
    free_context(other);
}

enum { THREADS = 4 };
static pthread_barrier_t barrier;

typedef struct worker {
    pthread_t thread;
    void *stream;
    call call;
    int status, sum;
    char name[16];
    bool kept_its_message;
} worker;

static void *work(void *argument)
{
    worker *w = argument;
    prim_queue *q = NULL;
    pthread_barrier_wait(&barrier);
    w->status = prim_attach(&q, target.native.backend, w->stream);
    for (int run = 0; run < 10 && !w->status; run++)
        w->status = prim_run(q, ARGUMENTS(&w->call));
    w->sum = open_and_sum_to_six(NULL);
    prim_run(q, w->name, w->call.in_arrays, 1, w->call.out_arrays, 1, NULL);
    pthread_barrier_wait(&barrier);
    w->kept_its_message = strstr(prim_error(), w->name) != NULL;
    prim_close(q);
    return NULL;
}

// The request is one that nothing has compiled, so the threads race to make it.
static void threads_run_at_once(void)
{
    static const job fresh = {"scan", {PRIM_I32}, {PRIM_I32}, .init = "424242"};
    worker workers[THREADS];
    for (int k = 0; k < THREADS; k++) {
        workers[k] = (worker){.stream = new_stream(false), .name = {'n', 'o', 'n', 'e', (char)('0' + k)}};
        stage_call(&workers[k].call, &fresh, 30011 + k, k % 2);
        expect_call(&workers[k].call);
    }
    CHECK(pthread_barrier_init(&barrier, NULL, THREADS) == 0);
    for (int k = 0; k < THREADS; k++)
        CHECK(pthread_create(&workers[k].thread, NULL, work, &workers[k]) == 0);
    for (int k = 0; k < THREADS; k++)
        CHECK(pthread_join(workers[k].thread, NULL) == 0);
    pthread_barrier_destroy(&barrier);
    for (const worker *w = workers; w < workers + THREADS; w++) {
        REQUIRE(w->status == PRIM_OK && w->sum == 6, "status %d, sum %d", w->status, w->sum);
        CHECK(w->kept_its_message);
        free_stream(w->stream);
    }
    verify();
}

int main(void)
{
    static const test tests[] = {
        TEST(describes_its_device, ONCE),
        TEST(runs_on_a_borrowed_stream, ANYWHERE),
        TEST(runs_on_an_out_of_order_queue, OPENCL),
        TEST(runs_on_the_default_stream, GRAPHS | ONCE),
        TEST(moves_between_streams, ANYWHERE),
        TEST(follows_contexts_a_b_and_a_new_a, ONCE),
        TEST(leaves_the_current_context, GRAPHS | ONCE),
        TEST(threads_run_at_once, ONCE | LONG),
    };
    return run_suite(tests, COUNT(tests));
}
