// More than 2^32 items. The data has a period of 251, so an index that is cut to 32 bits gives another item, and every
// result has a closed form. Outputs are checked in windows on the host, and in whole by a count on the device.
#include "job.h"
#include "order.h"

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

static void release(void)
{
    prim_free(queue, whole);
    whole = PRIM_NONE;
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
}

static void clear_bytes(void)
{
    fill();
    OK(prim_transform(queue, NULL, 0, bytes, with("map=0")));
    // Poisoning the scratch would take most of the time.
    OK(prim_set_allocator(queue, NULL));
}

static void selects_indices(void)
{
    column *indices = poisoned(PRIM_I64, 3), *count = poisoned(PRIM_I64, 1);
    clear_bytes();
    set_item(9, 1);
    set_item(edge + 2, 1);
    OK(prim_select_indices(queue, prim_slice(bytes, 0, edge + 5), indices->array, count->array, DEFAULTS));
    put_list(indices, LIST(9, edge + 2));
    put(count, 0, 2);
    verify();
}

static uint64_t item_after_the_sixth(int64_t i)
{
    return item(i + (i >= 5));
}

// The second output takes all but one of the items.
static void partitions(void)
{
    column *first = poisoned(PRIM_U8, 1), *counts = poisoned(PRIM_I64, 2);
    clear_bytes();
    OK(prim_partition(queue, prim_counting(0, PRIM_I64, total + 1), first->array, bytes, counts->array,
                      with("where=x == 5 map=x %% 251 + 1")));
    put(first, 0, 6);
    put_list(counts, LIST(1, total));
    check_bytes(item_after_the_sixth, "(i + (i >= 5)) % 251 + 1");
}

static void finds_a_long_run(void)
{
    column *keys = poisoned(PRIM_U8, 3), *lengths = poisoned(PRIM_I64, 3), *count = poisoned(PRIM_I64, 1);
    clear_bytes();
    set_item(0, 1);
    set_item(total - 1, 2);
    OK(prim_run_length_encode(queue, bytes, keys->array, lengths->array, count->array, DEFAULTS));
    put_list(keys, LIST(1, 0, 2));
    put_list(lengths, LIST(1, total - 2, 1));
    put(count, 0, 3);
    verify();

    OK(prim_reduce_by_key(queue, bytes, prim_counting(0, PRIM_U32, total), PRIM_NONE, lengths->array, PRIM_NONE,
                          with("map=x >> 31")));
    put_list(lengths, LIST(0, 0x1p31, 0));
    verify();
}

static void finds_many_runs(void)
{
    column *count = poisoned(PRIM_I64, 1);
    clear_bytes();
    prim_array counting = prim_counting(0, PRIM_I64, total);
    OK(prim_reduce_by_key(queue, counting, counting, PRIM_NONE, bytes, count->array, with("map=x %% 251 + 1")));
    put(count, 0, total);
    check_bytes(item, "i % 251 + 1");
}

static uint64_t decoded(int64_t i)
{
    return i < 7 ? 1 : i < edge + 9 ? 2 : 4;
}

static void decodes(void)
{
    column *values = holding(PRIM_U8, LIST(1, 2, 3, 4)), *count = poisoned(PRIM_I64, 1);
    column *lengths = holding(PRIM_I64, LIST(7, edge + 2, 0, total - edge - 9));
    clear_bytes();
    OK(prim_run_length_decode(queue, values->array, lengths->array, bytes, count->array, DEFAULTS));
    put(count, 0, total);
    check_bytes(decoded, text("i < 7 ? 1 : i < %ld ? 2 : 4", edge + 9));
}

static void reduces_a_long_segment(void)
{
    column *offsets = holding(PRIM_I64, LIST(3, edge + 9, edge + 9, total)), *sums = poisoned(PRIM_U64, 3);
    fill();
    OK(prim_set_allocator(queue, NULL));
    OK(prim_segmented_reduce(queue, bytes, offsets->array, sums->array, DEFAULTS));
    put_list(sums, LIST(sum_through(edge + 8) - sum_through(2), 0, sum_through(total - 1) - sum_through(edge + 8)));
    verify();
    OK(prim_segmented_reduce(queue, prim_rows(bytes, edge + 1, edge + 1), PRIM_NONE, sums->array, DEFAULTS));
    put(sums, 0, sum_through(edge));
    verify();

    column *indices = poisoned(PRIM_I64, 3);
    set_item(edge + 5, 0);
    set_item(edge + 20, 0);
    OK(prim_segmented_argmin(queue, bytes, offsets->array, PRIM_NONE, indices->array, DEFAULTS));
    put_list(indices, LIST(edge + 2, -1, 11));
    verify();
}

// Each item is a row.
static void reduces_many_segments(void)
{
    clear_bytes();
    OK(prim_segmented_reduce(queue, prim_rows(prim_counting(0, PRIM_I64, total), 1, 1), PRIM_NONE, bytes,
                             with("map=x %% 251 + 1")));
    check_bytes(item, "i % 251 + 1");
}

// The second segment starts with a period.
static const int64_t restart = (edge / PERIOD + 1) * PERIOD;

static uint64_t sum_within_segment(int64_t i)
{
    return sum_through(i < restart ? i : i - restart);
}

static void scans_a_long_segment(void)
{
    column *offsets = holding(PRIM_I64, LIST(0, restart, total));
    for (int by_key = 0; by_key < 2; by_key++) {
        fill();
        OK(prim_set_allocator(queue, NULL));
        if (by_key)
            OK(prim_scan_by_key(queue, prim_counting(0, PRIM_I64, total), bytes, bytes,
                                with("equal=b != %ld", restart)));
        else
            OK(prim_segmented_scan(queue, bytes, offsets->array, bytes, DEFAULTS));
        check_bytes(
            sum_within_segment,
            text("(i < %ld ? i : i - %ld) / 251 * 31626 + (i %% 251 + 1) * (i %% 251 + 2) / 2", restart, restart));
    }
}

// The first total % PERIOD values come once more than the others.
static uint64_t sorted_item(int64_t i)
{
    int64_t each = total / PERIOD, longer = total % PERIOD;
    return i < longer * (each + 1) ? i / (each + 1) + 1 : (i - longer) / each + 1;
}

static void sorts_bytes(void)
{
    int64_t each = total / PERIOD, longer = total % PERIOD;
    fill();
    OK(prim_sort(queue, bytes, bytes, DEFAULTS));
    check_bytes(sorted_item,
                text("(i < %ld ? i / %ld : (i - %ld) / %ld) + 1", longer * (each + 1), each + 1, longer, each));

    // A count of 32 bits has no room for one more.
    prim_array sevens = prim_slice(bytes, 0, edge - 1), seven = prim_constant(&(uint8_t){7}, PRIM_U8, edge - 1);
    OK(prim_transform(queue, &seven, 1, sevens, DEFAULTS));
    set_item(edge - 2, 3);
    OK(prim_sort(queue, sevens, sevens, DEFAULTS));
    check_reduce(sevens, with("map=x == (i ? 7 : 3)"), edge - 1);
    release();
}

static void sorts_segments_round_the_edge(void)
{
    enum { SPAN = 400000 };
    const int64_t first = edge - SPAN / 2, bounds[] = {0, 1000, SPAN * 3 / 4, SPAN * 3 / 4 + 7, SPAN};
    column *offsets = poisoned(PRIM_I64, COUNT(bounds)), *span = poisoned(PRIM_U8, SPAN);
    fill();
    for (int64_t i = 0; i < SPAN; i++)
        put(span, i, item(first + i));
    for (int k = 0; k < COUNT(bounds); k++) {
        put(offsets, k, first + bounds[k]);
        if (k)
            sort_image(span, bounds[k - 1], bounds[k] - bounds[k - 1], (ordering){0});
    }
    send_column(offsets);
    // Poisoning gigabytes of scratch would take most of the time.
    OK(prim_set_allocator(queue, NULL));
    OK(prim_segmented_sort(queue, bytes, offsets->array, bytes, DEFAULTS));
    prim_array sorted = prim_slice(bytes, first, SPAN);
    OK(prim_transform(queue, &sorted, 1, span->array, DEFAULTS));
    check_reduce(bytes, with("map=x == i %% 251 + 1 || (i >= %ld && i < %ld)", first, first + SPAN), total);
    release();
}

// The first 2^32 keys are each word once, shuffled, and the rest repeat the least of them.
static void sorts_words(void)
{
    prim_array words, counting = prim_counting(0, PRIM_I64, total);
    OK(prim_set_allocator(queue, NULL));
    OK(prim_alloc(queue, &words, PRIM_U32, total));
    OK(prim_transform(queue, &counting, 1, words,
                      with("map=x >> 32 ? (u32)x : mix(mix((u32)x)) "
                           "prelude=unsigned mix(unsigned v) { v *= 2654435761u; return v ^ v >> 15; }")));
    OK(prim_sort(queue, words, words, DEFAULTS));
    check_reduce(words, with("map=x == (i < %ld ? i / 2 : i - %ld)", 2 * (total - edge), total - edge), total);

    // A stable sort by the lowest byte, which takes radix passes where there are any.
    OK(prim_transform(queue, &counting, 1, words, with("map=(u32)(x / 251) << 8 | x %% 251")));
    OK(prim_sort(queue, words, words, with("bits=0:8")));
    int64_t each = total / PERIOD, longer = total % PERIOD, border = longer * (each + 1);
    check_reduce(
        words,
        with("map=x == (i < %ld ? (u32)(i %% %ld) << 8 | i / %ld : (u32)((i - %ld) %% %ld) << 8 | (i - %ld) / %ld)",
             border, each + 1, each + 1, border, each, longer, each),
        total);
    prim_free(queue, words);
}

int main(void)
{
    static const test tests[] = {
        TEST(transforms, LARGE),
        TEST(reduces, LARGE),
        TEST(finds_extremes, LARGE),
        TEST(scans, LARGE),
        TEST(selects_indices, LARGE),
        TEST(partitions, LARGE),
        TEST(finds_a_long_run, LARGE),
        TEST(finds_many_runs, LARGE),
        TEST(decodes, LARGE),
        TEST(reduces_a_long_segment, LARGE),
        TEST(reduces_many_segments, LARGE),
        TEST(scans_a_long_segment, LARGE),
        TEST(sorts_bytes, LARGE),
        TEST(sorts_segments_round_the_edge, VAST),
        TEST(sorts_words, VAST),
    };
    return run_suite(tests, COUNT(tests));
}
