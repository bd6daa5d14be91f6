// cc examples/group_by.c -Iruntime -Lbuild -lprimgen -Wl,-rpath,"$PWD/build" -o build/group_by
#include "group_by.h"

int main(void)
{
    prim_queue *q;
    tables t;
    if (prim_open(&q, NULL) || allocate_tables(q, &t) || upload_sales(q, &t, 60) || group_by(q, &t))
        return fprintf(stderr, "%s\n", prim_error()), 1;
    const int right = count_right(q, &t);
    if (right < 0)
        return fprintf(stderr, "%s\n", prim_error()), 1;
    free_tables(q, &t);
    prim_close(q);
    printf("%d of the %d best customers are right\n", right, BEST);
    return right != BEST;
}
