#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    while (scanf("%d", &n) == 1) {
        int a = 2;
        while (n % a) a++;
        if (a == n) puts("PRIME");
        else printf("Factors %d %d %.9f\n", a, n / a, 1.0 * n / a / a);
    }
}
