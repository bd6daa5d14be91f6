// The job of sort_pairs.c and sort_pairs.cu: float keys, with zeros and NaNs of both signs, and their places as values.
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { N = 100000 };

static float key_at(int i)
{
    const float special[] = {0.0f, NAN, -0.0f, INFINITY, -NAN, -INFINITY};
    return i % 10 < 6 ? special[i % 10] : (float)(i * 7919 % 2001 - 1000) / 8;
}

static void make_pairs(float *keys, int *values)
{
    for (int i = 0; i < N; i++) {
        keys[i] = key_at(i);
        values[i] = i;
    }
}

// -0 equals +0, and NaNs equal each other above infinity.
static int is_before(float a, float b)
{
    return a < b || (!isnan(a) && isnan(b));
}

// Gives the exit status. Keys must ascend and keep their bits, and equal ones their order.
static int check_pairs(const float *keys, const int *values)
{
    int right = 0;
    for (int i = 0; i < N; i++) {
        if (values[i] < 0 || values[i] >= N)
            continue;
        const float key = key_at(values[i]);
        unsigned wanted, found;
        memcpy(&wanted, &key, sizeof key);
        memcpy(&found, &keys[i], sizeof key);
        right += found == wanted &&
                 (i == 0 || is_before(keys[i - 1], key) || (!is_before(key, keys[i - 1]) && values[i - 1] < values[i]));
    }
    printf("%d of %d pairs are right, from (%g, %d) to (%g, %d)\n", right, N, keys[0], values[0], keys[N - 1],
           values[N - 1]);
    return right != N;
}
