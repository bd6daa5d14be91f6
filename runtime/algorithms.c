#include "runtime/primgen.h"

int prim_transform(prim_queue *q, const prim_array *in, int inputs, prim_array out, const prim_options *o)
{
    return prim_run(q, "transform", in, inputs, &out, out.kind != PRIM_KIND_NONE, o);
}

int prim_reduce(prim_queue *q, prim_array in, prim_array result, const prim_options *o)
{
    return prim_run(q, "reduce", &in, 1, &result, 1, o);
}

int prim_argmin(prim_queue *q, prim_array in, prim_array value, prim_array index, const prim_options *o)
{
    return prim_run(q, "argmin", &in, 1, (prim_array[]){value, index}, 2, o);
}

int prim_argmax(prim_queue *q, prim_array in, prim_array value, prim_array index, const prim_options *o)
{
    return prim_run(q, "argmax", &in, 1, (prim_array[]){value, index}, 2, o);
}

int prim_scan(prim_queue *q, prim_array in, prim_array out, const prim_options *o)
{
    return prim_run(q, "scan", &in, 1, &out, 1, o);
}
