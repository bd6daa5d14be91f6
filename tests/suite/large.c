// More than 2^32 items. The data has a period of 251, so an index that is cut to 32 bits gives another item, and every
// result has a closed form. Outputs are checked in windows on the host, and in whole by a count on the device.
#include "job.h"

enum { PERIOD = 251, GUARD = 256, WINDOW = 1 << 16, POISON = 0xA5 };
static const int64_t edge = INT64_C(1) << 32, total = edge + 1000003;

static prim_array whole, bytes;

static uint64_t item(int64_t i)
{
    return i % PERIOD + 1;
}

static uint64_t sum_through(int64_t i)
{
    return i / PERIOD * (PERIOD * (PERIOD + 1) / 2) + item(i) * (item(i) + 1) / 2;
}

static void set_item(int64_t i, uint8_t value)
{
    OK(prim_upload(queue, prim_slice(bytes, i, 1), &value));
}

// The array is misaligned, and lies between guards.
static void fill(void)
{
    column *guard = poisoned(PRIM_U8, GUARD);
    if (!whole.memory)
        OK(prim_alloc(queue, &whole, PRIM_U8, total + 2 * (int64_t)GUARD));
    bytes = prim_slice(whole, GUARD - 1, total);
    OK(prim_upload(queue, prim_slice(whole, 0, GUARD), guard->items));
    OK(prim_upload(queue, prim_slice(whole, total + GUARD - 1, GUARD), guard->items));
    prim_array counting = prim_counting(0, PRIM_I64, total);
    OK(prim_transform(queue, &counting, 1, bytes, with("map=x %% %d + 1", PERIOD)));
}

static void check_reduce(prim_array in, const prim_options *o, number wanted)
{
    column *result = poisoned(PRIM_U64, 1);
    OK(prim_reduce(queue, in, result->array, o));
    put(result, 0, wanted);
    verify();
}

static void check_bytes(uint64_t (*wanted)(int64_t), const char *expression)
{
    static uint8_t window[WINDOW];
    int64_t last = whole.count - 1 - WINDOW, starts[] = {0, edge / 2 - WINDOW / 2, edge - WINDOW / 2, last};
    for (int k = 0; k < 50; k++) {
        int64_t start = k < COUNT(starts) ? starts[k] : random_below(last);
        OK(prim_download(queue, window, prim_slice(whole, start, WINDOW)));
        for (int64_t at = 0, i = start - (GUARD - 1); at < WINDOW; at++, i++)
            REQUIRE(window[at] == (i < 0 || i >= total ? POISON : (uint8_t)wanted(i)), "%d at %ld", window[at], i);
    }
    check_reduce(bytes, with("map=x == (u8)(%s)", expression), total);
}

static void transforms(void)
{
    fill();
    check_bytes(item, "i % 251 + 1");
}

static void reduces(void)
{
    fill();
    check_reduce(bytes, DEFAULTS, sum_through(total - 1));
    check_reduce(bytes, with("op=b init=0"), item(total - 1));
    check_reduce(prim_counted(bytes, holding(PRIM_I64, LIST(edge + 5))->array), DEFAULTS, sum_through(edge + 4));
    check_reduce(prim_counting(0, PRIM_U64, total), DEFAULTS, (number)total * (total - 1) / 2);
}

static void finds_extremes(void)
{
    fill();
    column *values = poisoned(PRIM_U8, 2), *indices = poisoned(PRIM_I64, 2);
    for (int k = 0; k < 4; k++)
        set_item(edge + 2 + k * INT64_C(300000), k % 2 ? 255 : 0);
    OK(prim_argmin(queue, bytes, prim_slice(values->array, 0, 1), prim_slice(indices->array, 0, 1), DEFAULTS));
    OK(prim_argmax(queue, bytes, prim_slice(values->array, 1, 1), prim_slice(indices->array, 1, 1), DEFAULTS));
    put_list(values, LIST(0, 255));
    put_list(indices, LIST(edge + 2, edge + 300002));
    verify();
}

static void scans(void)
{
    static const char *const flags[] = {"", "without=progress", "block=64 items=16"};
    for (int k = 0; k < COUNT(flags); k++) {
        note("\"%s\"", flags[k]);
        fill();
        OK(prim_scan(queue, bytes, bytes, with("%s", flags[k])));
        check_bytes(sum_through, "i / 251 * 31626 + (i % 251 + 1) * (i % 251 + 2) / 2");
    }
    prim_free(queue, whole);
    whole = PRIM_NONE;
}

int main(void)
{
    static const test tests[] = {
        TEST(transforms, LARGE),
        TEST(reduces, LARGE),
        TEST(finds_extremes, LARGE),
        TEST(scans, LARGE),
    };
    return run_suite(tests, COUNT(tests));
}
