#include <stdio.h>

int main(int argc, char **argv) {
    int n, said = 0;
    char path[4096];
    fscanf(fopen(argv[1], "r"), "%d", &n);
    if (scanf("%d", &said) != 1 || said != n) return 43;
    sprintf(path, "%snextpass.in", argv[3]);
    if (n < 10) fprintf(fopen(path, "w"), "%d\n", 10 * n);
    return 42;
}
