#include <stdio.h>

int main(int argc, char **argv) {
    int answer = 0, output = 0;
    fscanf(fopen(argv[2], "r"), "%d", &answer);
    fscanf(fopen(argv[3], "r"), "%d", &output);
    if (argc > 4) puts(output == answer ? "0.5" : argv[4]);
    else puts(output == answer ? "1" : "0");
}
