#include <stdio.h>

/* The sum of the input's first `most` numbers. */
static long long sum(int most) {
    long long total = 0, a;
    scanf("%*d");
    while (most-- && scanf("%lld", &a) == 1) total += a;
    return total;
}
