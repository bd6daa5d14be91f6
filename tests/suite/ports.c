// What a template can declare of its arrays, seen through one that writes down what its host logic is given.
#include "column.h"
#include "harness.h"
#include "scratch.h"

static const char witness[] = "@primitive {\n"
                              "@    summary = 'Writes down its sizes.',\n"
                              "@    inputs = {\n"
                              "@        { name = 'keys', length = 'n', rows = true },\n"
                              "@        { name = 'values', length = 'm', like = 'keys' },\n"
                              "@        { name = 'offsets', length = 'offset_count', index = true, optional = true },\n"
                              "@    },\n"
                              "@    outputs = {\n"
                              "@        { name = 'notes', length = 4 },\n"
                              "@        { name = 'both', length = 'n + m', like = 'keys', in_place = true },\n"
                              "@        { name = 'top', length = 'k', optional = true, rows = true },\n"
                              "@        { name = 'indices', length = 'k', optional = true, index = true },\n"
                              "@    },\n"
                              "@}\n"
                              "@local put = kernel('put', 1, { 'i64 *to', 'i64 place', 'i64 x' }, function()\n"
                              "    to[place] = x;\n"
                              "@end)\n"
                              "@host(function()\n"
                              "    buffer unused = scratch(256 * keys_row_length);\n"
                              "    launch($put, 1, notes, 0, keys_row_length);\n"
                              "    launch($put, 1, notes, 1, offset_count);\n"
                              "    launch($put, 1, notes, 2, k);\n"
                              "    launch($put, 1, notes, 3, top_row_length);\n"
                              "@end)\n";

enum { KEYS, VALUES, OFFSETS, INPUTS };
enum { NOTES, BOTH, TOP, INDICES, OUTPUTS };

static prim_queue *own;
static prim_array in[INPUTS], out[OUTPUTS];
static column *notes;

static prim_array floats(int64_t count)
{
    return poisoned(PRIM_F32, count)->array;
}

static void start(void)
{
    OK(prim_attach(&own, target.native.backend, target.native.stream));
    OK(guard_scratch(own));
    OK(prim_add_template(own, "device/witness", witness));
    notes = poisoned(PRIM_I64, 4);
    in[KEYS] = floats(12);
    in[VALUES] = floats(5);
    out[NOTES] = notes->array;
    out[BOTH] = floats(17);
    in[OFFSETS] = out[TOP] = out[INDICES] = PRIM_NONE;
}

static int run(void)
{
    return prim_run(own, "witness", in, INPUTS, out, OUTPUTS, DEFAULTS);
}

static void expect(int row_length, int offset_count, int k, int top_row_length)
{
    OK(run());
    put_list(notes, LIST(row_length, offset_count, k, top_row_length));
    verify();
}

static void gives_row_lengths_with_and_without_gaps(void)
{
    start();
    const prim_array keys = in[KEYS];
    expect(0, 0, 0, 0);
    in[KEYS] = prim_rows(keys, 4, 4);
    expect(4, 0, 0, 0);
    in[KEYS] = prim_rows(keys, 3, 4);
    out[TOP] = prim_rows(floats(6), 2, 2);
    expect(3, 0, 6, 2);
    in[KEYS] = prim_rows(prim_counting(0, PRIM_F32, 12), 6, 6);
    expect(6, 0, 6, 2);

    size_t bytes;
    in[KEYS] = prim_rows(prim_wrap(NULL, PRIM_F32, 10), 5, 5);
    OK(prim_scratch_size(own, &bytes, "witness", in, INPUTS, out, OUTPUTS, DEFAULTS));
    CHECK(bytes == 5 * (size_t)256);
    prim_close(own);
}

static void takes_sizes_from_the_arrays_that_are_there(void)
{
    start();
    in[OFFSETS] = poisoned(PRIM_U32, 9)->array;
    out[INDICES] = poisoned(PRIM_I32, 7)->array;
    expect(0, 9, 7, 0);
    out[TOP] = floats(3);
    expect(0, 9, 3, 0);
    out[TOP] = floats(8);
    REFUSED(run(), PRIM_ERROR_ARGUMENT, "'indices' is too short");
    prim_close(own);
}

static void holds_outputs_to_a_sum_of_sizes(void)
{
    start();
    out[BOTH] = floats(100);
    expect(0, 0, 0, 0);
    out[BOTH] = floats(16);
    REFUSED(run(), PRIM_ERROR_ARGUMENT, "has 16 items and needs 17");
    prim_close(own);
}

static void works_in_place_on_the_like_input_alone(void)
{
    start();
    const prim_array keys = in[KEYS];
    in[KEYS] = prim_slice(out[BOTH], 0, 12);
    expect(0, 0, 0, 0);
    in[KEYS] = keys;
    in[VALUES] = prim_slice(out[BOTH], 0, 5);
    REFUSED(run(), PRIM_ERROR_ARGUMENT, "'both' overlaps 'values'");
    prim_close(own);
}

static void works_in_place_on_indices_of_its_own_length(void)
{
    static const char look_up[] = "@primitive {\n"
                                  "@    summary = 'Does nothing.',\n"
                                  "@    inputs = { { name = 'places', length = 'n', index = true },\n"
                                  "@               { name = 'offsets', length = 'm', index = true } },\n"
                                  "@    outputs = { { name = 'out', length = 'n', in_place = true } },\n"
                                  "@}\n"
                                  "@host(function()\n"
                                  "    return;\n"
                                  "@end)\n";
    const prim_array both[] = {poisoned(PRIM_I32, 4)->array, poisoned(PRIM_I32, 4)->array};
    start();
    OK(prim_add_template(own, "device/look_up", look_up));
    OK(prim_run(own, "look_up", both, 2, &both[0], 1, DEFAULTS));
    REFUSED(prim_run(own, "look_up", both, 2, &both[1], 1, DEFAULTS), PRIM_ERROR_ARGUMENT, "'out' overlaps 'offsets'");
    prim_close(own);
}

static void refuses_unlike_types_and_unread_counts(void)
{
    start();
    const prim_array keys = in[KEYS], values = in[VALUES];
    in[VALUES] = poisoned(PRIM_I32, 5)->array;
    REFUSED(run(), PRIM_ERROR_REQUEST, "'values' must have the type of 'keys', which is float, not int32");
    in[VALUES] = values;
    in[KEYS] = prim_counted(keys, poisoned(PRIM_I32, 1)->array);
    REFUSED(run(), PRIM_ERROR_REQUEST, "cannot read the length of 'keys'");
    in[KEYS] = keys;
    in[OFFSETS] = floats(2);
    REFUSED(run(), PRIM_ERROR_REQUEST, "'offsets' takes 32- or 64-bit integers");
    verify();
    prim_close(own);
}

int main(void)
{
    static const test tests[] = {
        TEST(gives_row_lengths_with_and_without_gaps, ONCE), TEST(takes_sizes_from_the_arrays_that_are_there, ONCE),
        TEST(holds_outputs_to_a_sum_of_sizes, ONCE),         TEST(works_in_place_on_the_like_input_alone, ONCE),
        TEST(refuses_unlike_types_and_unread_counts, ONCE),  TEST(works_in_place_on_indices_of_its_own_length, ONCE),
    };
    return run_suite(tests, COUNT(tests));
}
