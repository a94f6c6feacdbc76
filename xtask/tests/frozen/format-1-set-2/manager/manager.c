#include <stdio.h>

int main(int argc, char **argv) {
    int n, said = 0;
    scanf("%d", &n);
    FILE *to = fopen(argv[2], "w");
    FILE *from = fopen(argv[1], "r");
    fprintf(to, "%d\n", n);
    fflush(to);
    fscanf(from, "%d", &said);
    printf("%d\n", said == n);
}
