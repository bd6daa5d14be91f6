// cc examples/segment_sums.c -Iruntime -Lbuild -lprimgen -Wl,-rpath,"$PWD/build" -o build/segment_sums
// An application's own primitive, made of primgen's pieces. docs/templates.md explains it.
#include <primgen.h>
#include <stdio.h>

static const char template[] =
    "@primitive {\n"
    "@    summary = 'Combines the items of each segment.',\n"
    "@    inputs = { { name = 'in', length = 'n' }, { name = 'offsets', length = 'ends', index = true } },\n"
    "@    outputs = { { name = 'out', length = 'm' } },\n"
    "@}\n"
    "@local items, offsets, out = request.inputs[1], request.inputs[2], request.outputs[1]\n"
    "@local op = use('thread/operator', { T = out.type, source = 'sum' }).op\n"
    "@local reduce = use('block/reduce', { op = op, BLOCK = 64 })\n"
    "@local main = kernel('segments', 64, { items, offsets, out, 'i64 n' }, function()\n"
    "    BLOCK_SHARED ${reduce}_shared s;\n"
    "    const i64 end = least(offsets[block_index() + 1], n);\n"
    "    ${out.type} total = ${op.identity};\n"
    "    for (i64 i = most(offsets[block_index()], 0) + thread_index(); i < end; i += 64)\n"
    "        total = $op(total, in[i]);\n"
    "    total = $reduce(&s, total, 64);\n"
    "    if (thread_index() == 0)\n"
    "        out[block_index()] = total;\n"
    "@end)\n"
    "@host(function()\n"
    "    require(m >= ends - 1, \"there must be an output for each segment\");\n"
    "    launch($main, ends - 1, in, offsets, out, n);\n"
    "@end)\n";

int main(void)
{
    const int items[] = {1, 2, 3, 4, 5, 6}, offsets[] = {0, 2, 2, 6};
    int sums[3];
    prim_queue *q;
    prim_array in[2], out;
    if (prim_open(&q, NULL) || prim_add_template(q, "device/segment_sums", template) ||
        prim_alloc(q, &in[0], PRIM_I32, 6) || prim_alloc(q, &in[1], PRIM_I32, 4) || prim_alloc(q, &out, PRIM_I32, 3) ||
        prim_upload(q, in[0], items) || prim_upload(q, in[1], offsets) ||
        prim_run(q, "segment_sums", in, 2, &out, 1, NULL) || prim_download(q, sums, out))
        return fprintf(stderr, "%s\n", prim_error()), 1;
    prim_free(q, in[0]);
    prim_free(q, in[1]);
    prim_free(q, out);
    prim_close(q);
    printf("%d %d %d\n", sums[0], sums[1], sums[2]);
    return sums[0] != 3 || sums[1] != 0 || sums[2] != 18;
}
