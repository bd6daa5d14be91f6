// first_call DEVICE PRIMITIVE COUNT: prints the microseconds that this process's first sum of floats takes.
#include "method.h"
#include "report.h"

#include <primgen.h>
#include <string.h>

int main(int argc, char **argv)
{
    int64_t n = argc == 4 ? strtoll(argv[3], NULL, 10) : 0;
    if (n < 1 || n > 1 << 24) // beyond that, a float cannot count the ones
        fail("usage: first_call DEVICE reduce|scan COUNT, with a count from 1 to 2^24");
    const char *primitive = argv[2];
    int64_t outputs = strcmp(primitive, "scan") == 0 ? n : 1;

    float *ones = malloc((size_t)n * sizeof *ones);
    if (!ones)
        fail("out of memory");
    for (int64_t i = 0; i < n; i++)
        ones[i] = 1;
    prim_queue *q;
    prim_array in, out;
    check_prim(prim_open(&q, argv[1]));
    check_prim(prim_alloc(q, &in, PRIM_F32, n));
    check_prim(prim_alloc(q, &out, PRIM_F32, outputs));
    check_prim(prim_upload(q, in, ones));
    free(ones);

    double start = now_us();
    check_prim(prim_run(q, primitive, &in, 1, &out, 1, NULL));
    check_prim(prim_finish(q));
    double us = now_us() - start;

    float total = 0;
    check_prim(prim_download(q, &total, prim_slice(out, outputs - 1, 1)));
    if (total != (float)n)
        fail("%s of %s ones gave %g", primitive, argv[3], total);
    prim_free(q, in);
    prim_free(q, out);
    prim_close(q);
    printf("%f\n", us);
    return EXIT_SUCCESS;
}
