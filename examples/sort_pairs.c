// cc examples/sort_pairs.c -Iruntime -Lbuild -lprimgen -Wl,-rpath,"$PWD/build" -o build/sort_pairs
#include <primgen.h>

#include "sort_pairs.h"

int main(void)
{
    static float host_keys[N];
    static int host_values[N];
    make_pairs(host_keys, host_values);

    prim_queue *q;
    prim_array keys, values;
    if (prim_open(&q, NULL) || prim_alloc(q, &keys, PRIM_F32, N) || prim_alloc(q, &values, PRIM_I32, N) ||
        prim_upload(q, keys, host_keys) || prim_upload(q, values, host_values) ||
        prim_sort_pairs(q, keys, values, keys, values, NULL) || prim_download(q, host_keys, keys) ||
        prim_download(q, host_values, values))
        return fprintf(stderr, "%s\n", prim_error()), 1;
    prim_free(q, keys);
    prim_free(q, values);
    prim_close(q);
    return check_pairs(host_keys, host_values);
}
