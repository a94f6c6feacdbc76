#include <stdlib.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n + atoi(argv[1]));
}
