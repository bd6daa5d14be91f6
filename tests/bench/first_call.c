// first_call DEVICE PRIMITIVE COUNT: prints the microseconds that this process's first sum or sort of floats takes.
#include "method.h"
#include "report.h"

#include <primgen.h>
#include <string.h>

int main(int argc, char **argv)
{
    int64_t n = argc == 4 ? strtoll(argv[3], NULL, 10) : 0;
    if (n < 1 || n > 1 << 24) // beyond that, a float cannot count the ones
        fail("usage: first_call DEVICE reduce|scan|sort COUNT, with a count from 1 to 2^24");
    const char *primitive = argv[2];
    int64_t outputs = strcmp(primitive, "reduce") == 0 ? 1 : n;
    bool sorts = strcmp(primitive, "sort") == 0;

    float *items = malloc((size_t)n * sizeof *items);
    if (!items)
        fail("out of memory");
    // A prime stride shuffles 1 to n, so a sort gives what a scan of ones does.
    for (int64_t i = 0; i < n; i++)
        items[i] = sorts ? (float)(i * 2654435761 % n + 1) : 1;
    prim_queue *q;
    prim_array in, out;
    check_prim(prim_open(&q, argv[1]));
    check_prim(prim_alloc(q, &in, PRIM_F32, n));
    check_prim(prim_alloc(q, &out, PRIM_F32, outputs));
    check_prim(prim_upload(q, in, items));

    double start = now_us();
    check_prim(prim_run(q, primitive, &in, 1, &out, 1, NULL));
    check_prim(prim_finish(q));
    double us = now_us() - start;

    check_prim(prim_download(q, items, out));
    for (int64_t i = 0; i < outputs; i++) {
        if (items[i] != (float)(n - outputs + i + 1))
            fail("%s of %s items is wrong at item %lld", primitive, argv[3], (long long)i);
    }
    free(items);
    prim_free(q, in);
    prim_free(q, out);
    prim_close(q);
    printf("%f\n", us);
    return EXIT_SUCCESS;
}
