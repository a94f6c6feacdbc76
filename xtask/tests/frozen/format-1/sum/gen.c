#include <stdio.h>

int main(int argc, char **argv) { printf("1\n%.8s\n", argv[2]); }
