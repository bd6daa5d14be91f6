// A sort's scratch: its size, preparing ahead, running out and what it may hold.
#include "scratch.h"
#include "sorting.h"

// Those that other programs compile too.
static const sorting sorts[] = {
    {.keys = PRIM_U32},
    {PRIM_F32, PRIM_I32, SHORT_TILE},
    {PRIM_F32, PRIM_I32, .offsets = PRIM_I32, SHORT_TILE},
};

// A long segment, then three short ones.
static sort_shape shape_of(int64_t count)
{
    static int64_t offsets[5];
    for (int k = 1; k < COUNT(offsets); k++)
        offsets[k] = count - (4 - k) * (count / 100);
    sort_shape shape = any_shape(count);
    shape.offsets = offsets;
    shape.segments = COUNT(offsets) - 1;
    return shape;
}

// Follows the half that grows less, which leads to any step down where the method changes.
static void require_no_step_down(const sorting *s, int64_t low, int64_t high)
{
    size_t least = sort_scratch_size(s, low, 100), most = sort_scratch_size(s, high, 100);
    while (least <= most && high - low > 1) {
        int64_t middle = (low + high) / 2;
        size_t bytes = sort_scratch_size(s, middle, 100);
        if (2 * bytes < least + most)
            high = middle, most = bytes;
        else
            low = middle, least = bytes;
    }
    REQUIRE(least <= most, "%zu bytes for %ld keys, but %zu for %ld", most, high, least, low);
}

static void require_growth(const sorting *s)
{
    int64_t most = s->block ? 1 << 27 : INT64_C(1) << 34;
    for (int64_t low = 0, high = 1; high < most; low = high, high += 1 + random_below(1 + high / 50))
        require_no_step_down(s, low, high);
}

// A generated launcher's workspace relies on it.
static void never_shrinks_as_the_count_grows(void)
{
    const sorting others[] = {
        {.keys = PRIM_U8},
        {.keys = PRIM_F16},
        {PRIM_U64, .indices = PRIM_I64},
        {PRIM_I32, .values = type_of_size(24)},
        {PRIM_U32, .offsets = PRIM_I64},
        {PRIM_U32, .tuning = "compare_all:5120,radix_passes:2"},
        {PRIM_U32, .order = {BITS(0, 8)}, .tuning = "compare_all:5120,radix_passes:2"},
        {PRIM_U32, .tuning = "halve:1", .flags = "less=a < b"},
        {PRIM_U8, .offsets = PRIM_I32},
        {PRIM_U32, .by_rows = true, .tuning = "compare_all:5120"},
        {PRIM_U32, .offsets = PRIM_I64, .tuning = "compare_all:5120,halve:1"},
    };
    for (int k = 0; k < COUNT(sorts); k++)
        require_growth(&sorts[k]);
    for (int k = 0; k < COUNT(others); k++)
        require_growth(&others[k]);
    size_t before = 0;
    for (int64_t segments = 0; segments < 1 << 28; segments += 1 + segments / 8) {
        size_t bytes = sort_scratch_size(&sorts[2], 1 << 20, segments);
        REQUIRE(bytes >= before, "%zu bytes, but %zu for fewer segments", bytes, before);
        before = bytes;
    }
}

// CUB's radix sorts take at least a second copy of the keys and values. A CPU has shorter tiles, and more records.
static void is_about_one_copy_of_the_data(void)
{
    static const sorting rows[] = {
        {.keys = PRIM_U8},
        {.keys = PRIM_F16},
        {.keys = PRIM_U32},
        {.keys = PRIM_U64},
        {PRIM_F32, .values = PRIM_I32},
        {PRIM_U64, .values = PRIM_U64},
        {PRIM_U32, .offsets = PRIM_I64},
    };
    for (int k = 0; k < COUNT(rows); k++) {
        size_t item = size_of(rows[k].keys) + (rows[k].values ? size_of(rows[k].values) : 0);
        for (int64_t count = 1; count < INT64_C(1) << 33; count += 1 + count / 3) {
            size_t bytes = sort_scratch_size(&rows[k], count, 1 + count / 1000);
            REQUIRE(bytes <= count * item + count * item / 10 + (1 << 20), "%zu bytes for %zu of data", bytes,
                    count * item);
        }
    }
}

static void takes_what_it_said(void)
{
    for (int k = 0; k < COUNT(sorts); k++) {
        sort_call c;
        size_t said;
        stage_sort(&c, &sorts[k], shape_of(many_keys(&sorts[k]) / 2), NORMAL);
        OK(prim_scratch_size(queue, &said, ARGUMENTS(&c.call)));
        run_sort(&c);
        REQUIRE(scratch.bytes > 0 && scratch.bytes <= said, "said %zu bytes, took %zu", said, scratch.bytes);
        OK(prim_trim(queue));
        check_scratch();
        drop_columns(0);
    }
}

static void prepare_covers_smaller_counts(void)
{
    for (int k = 0; k < COUNT(sorts); k++) {
        int64_t most = many_keys(&sorts[k]) / 2;
        OK(prim_trim(queue));
        prepare_sort(&sorts[k], most, shape_of(most).segments);
        int before = scratch.allocations;
        for (int64_t count = most; count > 0; count = count * 2 / 5) {
            sort_call c;
            stage_sort(&c, &sorts[k], shape_of(count), random_below(DISTRIBUTIONS));
            run_sort(&c);
            CHECK(scratch.allocations == before);
            drop_columns(0);
        }
    }
}

static void writes_nothing_when_memory_runs_out(void)
{
    sort_call c;
    stage_sort(&c, &sorts[1], shape_of(5000), UNIFORM);
    scratch.exhausted = true;
    REFUSED(prim_run(queue, ARGUMENTS(&c.call)), PRIM_ERROR_MEMORY, "alloc");
    verify();
    scratch.exhausted = false;
    run_sort(&c);
}

// All ones, the usual poison, would pass for the greatest key, and a count of -1 may do no harm.
static void may_hold_anything(void)
{
    for (int k = 0; k < COUNT(sorts); k++) {
        for (int round = 0; round < 4; round++) {
            sort_call c;
            stage_sort(&c, &sorts[k], shape_of(many_keys(&sorts[k]) / (3 + 4 * round)), round % 2 ? ZIPF : UNIFORM);
            OK(prim_trim(queue));
            scratch.garbage_mask = round < 2 ? UINT32_MAX : 0x3F;
            run_sort(&c);
            drop_columns(0);
        }
    }
}

int main(void)
{
    static const test tests[] = {
        TEST(never_shrinks_as_the_count_grows, ANYWHERE),
        TEST(is_about_one_copy_of_the_data, GRAPHS),
        TEST(takes_what_it_said, ONCE),
        TEST(prepare_covers_smaller_counts, ONCE),
        TEST(writes_nothing_when_memory_runs_out, ONCE),
        TEST(may_hold_anything, ANYWHERE),
    };
    return run_suite(tests, COUNT(tests));
}
