#include <stdio.h>

int main(void) {
    fputs("1\n", fopen("first", "w"));
}
