#include <stdio.h>

int main(int argc, char **argv) {
    long long output = -1, answer = -1;
    fscanf(fopen(argv[2], "r"), "%lld", &output);
    fscanf(fopen(argv[3], "r"), "%lld", &answer);
    return output != answer;
}
