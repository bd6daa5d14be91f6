// cc examples/add_ten.c -Iruntime -Lbuild -lprimgen -Wl,-rpath,"$PWD/build" -o build/add_ten
#include <primgen.h>
#include <stdio.h>

int main(void)
{
    float items[1024];
    for (int i = 0; i < 1024; i++)
        items[i] = (float)i;

    prim_queue *q;
    prim_array a;
    if (prim_open(&q, NULL) || prim_alloc(q, &a, PRIM_F32, 1024) || prim_upload(q, a, items) ||
        prim_transform(q, &a, 1, a, PRIM_OPTS("map=x + 10")) || prim_download(q, items, a))
        return fprintf(stderr, "%s\n", prim_error()), 1;
    prim_free(q, a);
    prim_close(q);

    int right = 0;
    for (int i = 0; i < 1024; i++)
        right += items[i] == (float)i + 10;
    printf("%d of 1024 items are right\n", right);
    return right != 1024;
}
