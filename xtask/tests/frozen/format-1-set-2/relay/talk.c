#include <stdio.h>

int main(int argc, char **argv) {
    int n, said = 0;
    fscanf(fopen(argv[1], "r"), "%d", &n);
    printf("%d\n", n);
    fflush(stdout);
    scanf("%d", &said);
    fprintf(fopen(argv[2], "w"), "%d\n", said);
}
