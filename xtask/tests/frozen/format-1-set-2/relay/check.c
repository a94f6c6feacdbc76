#include <stdio.h>

int main(int argc, char **argv) {
    int output = 0, answer = 0;
    fscanf(fopen(argv[2], "r"), "%d", &output);
    fscanf(fopen(argv[3], "r"), "%d", &answer);
    return output != answer;
}
